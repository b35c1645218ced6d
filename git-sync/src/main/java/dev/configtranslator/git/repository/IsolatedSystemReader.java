package dev.configtranslator.git.repository;

import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.WindowCacheConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/** Isolates JGit from the user and system Git configuration, so that signing, autocrlf and hooks have no effect. */
final class IsolatedSystemReader extends SystemReader.Delegate {
    private IsolatedSystemReader(SystemReader delegate) {
        super(delegate);
    }

    static synchronized void install() {
        if (!(SystemReader.getInstance() instanceof IsolatedSystemReader)) {
            // The JDK's SHA-1 is hardware-accelerated. Collision detection is unnecessary, because every object is
            // created by this program or comes from a server that performs it.
            System.setProperty("org.eclipse.jgit.util.sha1.implementation", "jdkNative");
            SystemReader.setInstance(new IsolatedSystemReader(SystemReader.getInstance()));
            var windowCacheConfig = new WindowCacheConfig();
            windowCacheConfig.setPackedGitLimit(
                    Math.clamp(Runtime.getRuntime().maxMemory() / 16, 10L << 20, 128L << 20));
            windowCacheConfig.setExposeStatsViaJmx(false);
            windowCacheConfig.install();
        }
    }

    /** Hides GIT_ variables, such as a CI job's GIT_DIR or GIT_SSH, which are intended for the git executable. */
    @Override
    public @Nullable String getenv(String variable) {
        return variable.startsWith("GIT_") ? null : super.getenv(variable);
    }

    @Override
    public FileBasedConfig openUserConfig(@Nullable Config parent, FS fs) {
        return new FixedConfig(fs);
    }

    @Override
    public FileBasedConfig openSystemConfig(@Nullable Config parent, FS fs) {
        return new FixedConfig(fs);
    }

    @Override
    public FileBasedConfig openJGitConfig(@Nullable Config parent, FS fs) {
        return new FixedConfig(fs);
    }

    private static final class FixedConfig extends FileBasedConfig {
        FixedConfig(FS fs) {
            super(null, null, fs);
            // Delta search adds more time to a push than the smaller pack saves.
            setBoolean("pack", null, "deltacompression", false);
            setInt("core", null, "compression", 1);
            setBoolean("receive", null, "autogc", false);
        }

        /**
         * Supplies the timestamp resolution, which JGit otherwise measures for seconds in each new home directory. A
         * fine resolution avoids rereading each pack after each write. It is safe because a cache is used by one
         * process, and other repositories are opened for a single operation.
         */
        @Override
        public @Nullable String getString(String section, @Nullable String subsection, String name) {
            return section.equals("filesystem") ? "1 milliseconds" : super.getString(section, subsection, name);
        }

        @Override
        public void load() {}

        @Override
        public void save() {}

        @Override
        public boolean isOutdated() {
            return false;
        }
    }
}
