package dev.configtranslator.application.command;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import dev.configtranslator.application.store.SourceCommitRecord;
import dev.configtranslator.core.pipeline.SourceSnapshot;
import dev.configtranslator.core.pipeline.Translation;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.SourceCommit;
import dev.configtranslator.core.state.TranslationCheckpoint;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.PendingCommit;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.CommitTrailers;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.yang.SchemaCache;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Translates the tip of the services branch into one commit on the device-configs branch.
 *
 * @param sourceBranch null for the remote's default branch
 * @param outputBranch null for the remote's default branch
 */
public record RepositoryTranslator(
        Mirror sourceMirror,
        @Nullable String sourceBranch,
        Mirror outputMirror,
        @Nullable String outputBranch,
        SchemaCache schemaCache) {
    public static final String ALLOW_MASS_DELETE_TRAILER = "Allow-Mass-Delete";

    /**
     * The outcome of a run.
     *
     * @param before the device-configs branch before the run; {@code after} is the same if nothing changed
     */
    public record Report(TranslationResult result, Snapshot source, String branch, Snapshot before, Snapshot after) {
        public boolean wasPushed() {
            return !before.getId().equals(after.getId());
        }
    }

    public Report run(TranslationOptions options) {
        return Mirror.runWithCacheRecovery(
                List.of(sourceMirror, outputMirror),
                () -> outputMirror.retryUntilPushed(() -> tryTranslateAndPush(options)));
    }

    /** Returns the tip hash of the services branch. It costs one ref lookup if the branch is unchanged. */
    public String fetchSourceTip() {
        return Mirror.runWithCacheRecovery(
                List.of(sourceMirror),
                () -> sourceMirror.fetchBranch(sourceBranch).tip().getId());
    }

    /** Describes the removals that the mass-delete guard blocks, and how to confirm them. */
    public static String formatMassDeleteMessage(TranslationResult result) {
        List<String> names = result.problems().stream()
                .filter(problem -> problem.kind() == Problem.Kind.AWAITING_CONFIRMATION)
                .map(problem -> new ResourceId(problem.subject()).toString())
                .toList();
        return "blocked the removals of %s that would lose a Config (%s). To confirm, push a commit with the trailer \"%s: %4$d\", or run immediate --allow-mass-delete %4$d"
                .formatted(
                        MessageFormatter.formatCount(result.heldCount(), "service"),
                        MessageFormatter.formatTruncatedList(names),
                        ALLOW_MASS_DELETE_TRAILER,
                        result.heldCount());
    }

    /** The fetched device-configs and services branches. */
    public record FetchedBranches(Mirror.Branch output, Mirror.Branch source) {}

    /**
     * Fetches both branches concurrently. The source must not be older than the commit that the output was translated
     * from, so it is fetched again if the output tip was not already known.
     */
    private FetchedBranches fetchBranches() {
        Set<String> knownTips = outputMirror.getKnownTips();
        Future<Mirror.Branch> concurrentFetch;
        Mirror.Branch output;
        // Socket I/O on a virtual thread would delay the exit of the JVM.
        try (var executor = Executors.newSingleThreadExecutor()) {
            concurrentFetch = executor.submit(() -> sourceMirror.fetchBranch(sourceBranch));
            output = outputMirror.fetchBranch(outputBranch);
        }
        if (concurrentFetch.state() == Future.State.FAILED) {
            Throwables.throwIfUnchecked(concurrentFetch.exceptionNow());
        }
        Mirror.Branch source = knownTips.contains(output.tip().getId())
                ? concurrentFetch.resultNow()
                : sourceMirror.fetchBranch(sourceBranch);
        if (!source.tip().exists()) {
            throw new SettingException(sourceMirror.getRemote() + " has no branch " + source.name()
                    + (source.tipsByBranch().isEmpty()
                            ? "; push a first commit"
                            : "; set IN_BRANCH to one of "
                                    + MessageFormatter.formatTruncatedList(
                                            source.tipsByBranch().keySet())));
        }
        return new FetchedBranches(output, source);
    }

    /** Fetches both branches as {@link #run} does, without translating. */
    public FetchedBranches fetchWithoutTranslating() {
        return Mirror.runWithCacheRecovery(List.of(sourceMirror, outputMirror), this::fetchBranches);
    }

    /** Compacts both caches now, so that the next run does not have to. */
    public void compactCaches() {
        Mirror.runWithCacheRecovery(List.of(sourceMirror, outputMirror), () -> this);
    }

    private Optional<Report> tryTranslateAndPush(TranslationOptions options) {
        FetchedBranches branches = fetchBranches();
        Mirror.Branch output = branches.output();
        Mirror.Branch source = branches.source();
        TranslationCheckpoint checkpoint = TranslationCheckpoint.read(output.tip(), options.layout());
        Optional<Snapshot> lastTranslated =
                checkpoint == null ? Optional.empty() : sourceMirror.findSnapshot(checkpoint.commit());
        Snapshot tip = source.tip();
        List<CommitMetadata> commits = lastTranslated
                .map(older -> getNewCommits(older, tip))
                .orElseGet(() -> List.of(Mirror.readMetadata(tip)));
        var input = new SourceSnapshot(
                tip,
                resolveSourceCommit(tip, output.tip()),
                source.name(),
                lastTranslated.map(tip::getPathsChangedSince).orElse(null),
                parseMassDeleteConfirmations(
                        checkpoint != null && isResetToOlderCommit(tip, lastTranslated, output.tip())
                                ? List.of()
                                : commits));
        try (PendingCommit pendingCommit = outputMirror.beginCommit(output.tip())) {
            var schemaStore = new CompiledSchemaStore(schemaCache, options.layout());
            schemaStore.registerAsFallback(output.tip());
            TranslationResult result = Translation.run(input, pendingCommit.getEdits(), options);
            if (pendingCommit.getEdits().getChangedDirectories().isEmpty()) {
                return Optional.of(new Report(result, tip, output.name(), output.tip(), output.tip()));
            }
            schemaStore.storeUsedEntries(options.resolveYangFiles(tip), pendingCommit.getEdits());
            SourceCommitRecord.writeRecords(
                    pendingCommit.getEdits(), options.layout().stateDirectory(), commits, sourceMirror);
            Snapshot newCommit = pendingCommit.createCommit(CommitMessage.of(result, commits));
            return outputMirror.pushCommit(output.name(), newCommit)
                    ? Optional.of(new Report(result, tip, output.name(), output.tip(), newCommit))
                    : Optional.empty();
        }
    }

    /**
     * If source and output are the same branch, resolves an output commit to its source commit. Otherwise each output
     * commit would trigger another.
     */
    private SourceCommit resolveSourceCommit(Snapshot tip, Snapshot output) {
        String sourceCommitId = tip.getId().equals(output.getId())
                ? Mirror.readMetadata(tip).findTrailer(CommitTrailers.SOURCE_COMMIT)
                : null;
        Snapshot commit = sourceCommitId == null
                ? tip
                : sourceMirror.findSnapshot(sourceCommitId).orElse(tip);
        return new SourceCommit(commit.getId(), commit.getDate().toString());
    }

    /**
     * Returns the commits after {@code lastTranslated}. After a force-push only {@code tip} is known to be new, and
     * after a reset no commit is.
     */
    private List<CommitMetadata> getNewCommits(Snapshot lastTranslated, Snapshot tip) {
        List<CommitMetadata> commits = sourceMirror.getCommitsBetween(lastTranslated, tip);
        return commits.isEmpty() || sourceMirror.isAncestor(lastTranslated, tip)
                ? commits
                : List.of(Mirror.readMetadata(tip));
    }

    /**
     * Returns whether the branch was reset to an older commit, whose confirmation trailer may have been intended for
     * other removals.
     */
    private boolean isResetToOlderCommit(Snapshot tip, Optional<Snapshot> lastTranslated, Snapshot output) {
        return tip.getDate().isBefore(lastTranslated.orElse(output).getDate())
                && lastTranslated
                        .filter(older -> sourceMirror.isAncestor(older, tip))
                        .isEmpty();
    }

    static Map<String, Integer> parseMassDeleteConfirmations(List<CommitMetadata> commits) {
        var countsByCommit = new HashMap<String, Integer>();
        for (CommitMetadata commit : commits) {
            Integer count = Ints.tryParse(Strings.nullToEmpty(commit.findTrailer(ALLOW_MASS_DELETE_TRAILER)));
            if (count != null && count > 0) {
                countsByCommit.put(commit.id(), count);
            }
        }
        return countsByCommit;
    }
}
