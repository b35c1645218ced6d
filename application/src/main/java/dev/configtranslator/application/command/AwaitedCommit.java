package dev.configtranslator.application.command;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.CommitTrailers;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The source commit at which a service must be ready. Without one, the status from before a push would count as its
 * result.
 */
public sealed interface AwaitedCommit {

    /** Returns the hash, which may be abbreviated. */
    String resolveHash();

    record Fixed(String hash) implements AwaitedCommit {
        @Override
        public String resolveHash() {
            return hash;
        }
    }

    /** The tip of a branch of the services repository. Null {@code branchName} is the default branch. */
    record BranchTip(
            Supplier<Mirror> mirrorFactory, @Nullable String branchName) implements AwaitedCommit {
        @Override
        public String resolveHash() {
            try (Mirror mirror = mirrorFactory.get()) {
                Mirror.Branch branch =
                        Mirror.runWithCacheRecovery(List.of(mirror), () -> mirror.fetchBranch(branchName));
                if (!branch.tip().exists()) {
                    throw new SettingException(mirror.getRemote() + " has no branch " + branch.name());
                }
                // If one branch contains both the services and the manifests, its tip may be a translation commit,
                // whose trailer names the source commit.
                CommitMetadata tip = Mirror.readMetadata(branch.tip());
                return tip.isGeneratedWithTrailer(CommitTrailers.SOURCE_COMMIT)
                        ? requireNonNull(tip.findTrailer(CommitTrailers.SOURCE_COMMIT))
                        : tip.id();
            }
        }
    }
}
