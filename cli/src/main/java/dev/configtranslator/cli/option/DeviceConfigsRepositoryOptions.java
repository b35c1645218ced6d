package dev.configtranslator.cli.option;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.model.file.FileTree;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that locate the device-configs repository, its branch and its manifest directory. */
public final class DeviceConfigsRepositoryOptions {
    @Option(
            names = "--out-repo-path",
            paramLabel = "REPO",
            description = "The device-configs repository: a URL, a bare repository or a clone. [$OUT_REPO_PATH]")
    @Nullable
    String location;

    @Option(
            names = "--out-branch",
            paramLabel = "BRANCH",
            description = "Default: the remote's default branch. [$OUT_BRANCH]")
    @Nullable
    String branch;

    @Option(
            names = "--out-subpath",
            paramLabel = "PATH",
            description = "The directory of the manifests. Default: configurations. [$OUT_SUBPATH]")
    String manifestDirectory = RepositoryLayout.DEFAULT.outputDirectory();

    @Mixin
    GitOptions gitOptions = new GitOptions();

    public Remote createRemote(CommandContext context) {
        return gitOptions.createRemote("OUT", location, context);
    }

    GitOptions getGitOptions() {
        return gitOptions;
    }

    public @Nullable String getBranch() {
        return branch;
    }

    public String getManifestDirectory() {
        return FileTree.normalizeDirectory("OUT_SUBPATH", manifestDirectory);
    }

    /**
     * Returns a key that is equal in all processes that are configured with the same repository, branch and manifest
     * directory.
     */
    String computeIdentity(CommandContext context) {
        String address =
                CharMatcher.is('/').trimTrailingFrom(createRemote(context).uri().toString());
        return address.replaceFirst("\\.git$", "") + " " + Strings.nullToEmpty(branch) + " " + getManifestDirectory();
    }
}
