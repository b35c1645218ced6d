package dev.configtranslator.cli.option;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for local directories: the cache and the YANG modules. */
public final class CacheOptions {
    @Option(
            names = "--cache-dir",
            paramLabel = "DIR",
            description = "Safe to delete and to share. Default: the user's cache directory. [$CACHE_DIR]")
    @Nullable
    Path cacheDirectory;

    @Option(names = "--yang", paramLabel = "DIR", description = "A directory of YANG modules. [$YANG_PATH]")
    @Nullable
    Path yangDirectory;

    private final CommandContext context;

    public CacheOptions(CommandContext context) {
        this.context = context;
    }

    public Path getCacheDirectory() {
        if (cacheDirectory != null) {
            return cacheDirectory;
        }
        String xdgCacheHome = context.getVariable("XDG_CACHE_HOME");
        String homeDirectory = context.environment().getOrDefault("HOME", System.getProperty("user.home"));
        return (xdgCacheHome.isEmpty() ? Path.of(homeDirectory, ".cache") : Path.of(xdgCacheHome))
                .resolve("config-translator");
    }
}
