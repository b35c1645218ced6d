package dev.configtranslator.application.command;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.pipeline.SourceSnapshot;
import dev.configtranslator.core.pipeline.Translation;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.SourceCommit;
import dev.configtranslator.core.state.TranslationCheckpoint;
import dev.configtranslator.git.repository.CommitHistory;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.PendingCommit;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.git.repository.WorkTreeRepository;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.file.DirectoryTree;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.yang.SchemaCache;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Files of the services repository that are not deployed yet.
 *
 * @param head the commit that contains the files, or on which they are based; null outside Git, as is {@code history}
 * @param hasFullHistory whether {@code history} contains all ancestors of {@code head}
 */
public record ProposedChange(
        FileTree files, @Nullable Snapshot head, @Nullable CommitHistory history, boolean hasFullHistory) {
    /** Matches no commit, so every problem that the files introduce counts as new. */
    private static final String UNCOMMITTED_HASH = "0".repeat(40);

    /**
     * The result of a dry run on these files.
     *
     * @param after a commit that exists only in the cache
     * @param behind whether the files lack deployed commits, and so would revert them
     */
    public record Outcome(TranslationResult result, String branch, Snapshot before, Snapshot after, boolean behind) {}

    /** Fetches {@code ref}, which is a branch, tag, full ref name or commit hash of {@code services}. */
    public static ProposedChange of(Mirror services, String ref) {
        boolean isFullRefOrHash = ref.startsWith("refs/") || ObjectId.isId(ref);
        Snapshot branch = isFullRefOrHash ? null : services.fetchBranch(ref).tip();
        if (branch != null && branch.exists()) {
            return new ProposedChange(branch, branch, services, true);
        }
        try {
            Snapshot commit = services.fetchWithoutHistory(isFullRefOrHash ? ref : Constants.R_TAGS + ref);
            return new ProposedChange(commit, commit, null, false);
        } catch (SettingException _) {
            throw new SettingException(
                    services.getRemote() + " has no branch, tag or ref " + MessageFormatter.quoteText(ref)
                            + "; specify a commit by its full hash, and for an unpushed commit pass the local directory as DIR");
        }
    }

    /** Uses the files in {@code directory}, or those of {@code revision} in its repository if that is not null. */
    public static ProposedChange of(Path directory, @Nullable WorkTreeRepository workTree, @Nullable String revision) {
        Snapshot head = workTree == null
                ? null
                : workTree.resolveRevision(revision != null ? revision : Constants.HEAD)
                        .orElse(null);
        if (revision != null && head == null) {
            throw new SettingException(directory
                    + (workTree == null
                            ? " is not the root of a Git repository"
                            : " has no commit " + MessageFormatter.quoteText(revision)));
        }
        return new ProposedChange(
                revision != null ? requireNonNull(head) : new DirectoryTree(directory),
                head,
                workTree == null ? null : workTree.getHistory(),
                workTree != null && !workTree.isShallow());
    }

    /**
     * Translates the files as the tip of {@code sourceBranch}, or of the previous run's branch if that is null, without
     * pushing.
     */
    public Outcome translateWithoutPush(
            Mirror outputMirror,
            @Nullable String outputBranch,
            @Nullable String sourceBranch,
            SchemaCache schemaCache,
            TranslationOptions options) {
        Mirror.Branch output = outputMirror.fetchBranch(outputBranch);
        TranslationCheckpoint checkpoint = TranslationCheckpoint.read(output.tip(), options.layout());
        Optional<Snapshot> lastTranslated =
                checkpoint == null || history == null ? Optional.empty() : history.findSnapshot(checkpoint.commit());
        boolean descendsFromLastTranslated = head != null
                && lastTranslated
                        .filter(older -> requireNonNull(history).isAncestor(older, head))
                        .isPresent();
        List<CommitMetadata> commits = head == null
                ? List.of()
                : lastTranslated
                        .map(older -> requireNonNull(history).getCommitsBetween(older, head))
                        .orElse(List.of(Mirror.readMetadata(head)));
        var source = new SourceSnapshot(
                files,
                files instanceof Snapshot commit
                        ? new SourceCommit(commit.getId(), commit.getDate().toString())
                        : new SourceCommit(UNCOMMITTED_HASH, ""),
                sourceBranch != null ? sourceBranch : checkpoint == null ? "" : checkpoint.getBranch(),
                files instanceof Snapshot commit
                        ? lastTranslated.map(commit::getPathsChangedSince).orElse(null)
                        : null,
                RepositoryTranslator.parseMassDeleteConfirmations(commits));
        try (PendingCommit pendingCommit = outputMirror.beginCommit(output.tip())) {
            new CompiledSchemaStore(schemaCache, options.layout()).registerAsFallback(output.tip());
            TranslationResult result = Translation.run(source, pendingCommit.getEdits(), options);
            boolean behind = checkpoint != null
                    && head != null
                    && !descendsFromLastTranslated
                    && (hasFullHistory || lastTranslated.isPresent());
            return new Outcome(
                    result,
                    output.name(),
                    output.tip(),
                    pendingCommit.createCommit(CommitMessage.of(result, commits)),
                    behind);
        }
    }
}
