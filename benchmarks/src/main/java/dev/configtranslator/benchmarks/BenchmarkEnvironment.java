package dev.configtranslator.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The resources shared by all suites: a temporary directory, the Git server and the launcher path. */
final class BenchmarkEnvironment implements AutoCloseable {
    static final int REPEAT_COUNT = Integer.parseInt(System.getenv().getOrDefault("REPEATS", "5"));

    private final Path launcherPath;
    private final Path directory;
    private final GitServer gitServer;
    private int nameCount;

    BenchmarkEnvironment(Path launcherPath) throws IOException, InterruptedException {
        this.launcherPath = launcherPath;
        directory = Files.createTempDirectory("config-translator-benchmark");
        gitServer = new GitServer(directory.resolve("server"));
    }

    Path getLauncherPath() {
        return launcherPath;
    }

    GitServer getGitServer() {
        return gitServer;
    }

    String createUniqueName(String prefix) {
        return prefix + "-" + ++nameCount;
    }

    Path createDirectory(String prefix) throws IOException {
        return Files.createDirectories(directory.resolve(createUniqueName(prefix)));
    }

    @Override
    public void close() throws IOException {
        gitServer.close();
        if (System.getenv("KEEP") == null) {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        } else {
            System.err.println("kept " + directory);
        }
    }
}
