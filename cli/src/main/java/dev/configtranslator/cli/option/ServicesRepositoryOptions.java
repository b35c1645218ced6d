package dev.configtranslator.cli.option;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that locate the services repository and its branch. */
public final class ServicesRepositoryOptions {
    @Option(
            names = "--in-repo-path",
            paramLabel = "REPO",
            description = "The services repository: a URL, a bare repository or a clone. [$IN_REPO_PATH]")
    @Nullable
    String location;

    @Option(
            names = "--in-branch",
            paramLabel = "BRANCH",
            description = "Default: the remote's default branch. [$IN_BRANCH]")
    @Nullable
    String branch;

    public boolean isSet() {
        return location != null && !location.isBlank();
    }

    public @Nullable String getBranch() {
        return branch;
    }
}
