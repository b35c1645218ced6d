package dev.configtranslator.application.query.history;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.application.query.TranslatorStateReader;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.application.store.SourceCommitRecord;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The outcome of one source commit for each service that it changed or caused to fail. */
public record CommitOutcomeQuery(String commit, List<TranslationCommit> translations, Set<String> instances) {
    /** The number of most recent translation commits that are searched for a source commit. */
    public static final int SEARCH_DEPTH = 1000;

    /** Matches a full or abbreviated commit hash. */
    public static final Pattern HASH_PATTERN = Pattern.compile("[0-9a-f]{7,40}");

    /**
     * The outcome for one service, as the API returns it.
     *
     * @param service the display form of {@code id}
     * @param outcome applied, pending, failed or superseded
     * @param code the reason why the outcome is pending or failed; otherwise null
     */
    public record ServiceOutcome(
            ResourceId id,
            String service,
            String change,
            String outcome,
            @Nullable String code,
            @Nullable String message,
            String health) {}

    /** Returns empty if no instance has translated a commit whose hash starts with {@code hashPrefix}. */
    public static Optional<CommitOutcomeQuery> of(
            GitFleetRepository repository, FleetSnapshot fleet, String hashPrefix, int searchDepth) {
        var remainingInstances = new HashSet<>(
                new TranslatorStateReader(fleet.tip(), fleet.branch().getRootDirectory()).getInstanceDirectories());
        var translations = new ArrayList<TranslationCommit>();
        var instances = new TreeSet<String>();
        for (Iterator<TranslationCommit> iterator = TranslationCommit.streamAll(repository, fleet)
                        .limit(searchDepth)
                        .iterator();
                !remainingInstances.isEmpty() && iterator.hasNext(); ) {
            TranslationCommit translation = iterator.next();
            Set<String> translatingInstances = translation.findInstancesIncluding(hashPrefix);
            if (remainingInstances.removeAll(translatingInstances)) {
                translations.add(translation);
                instances.addAll(translatingInstances);
            }
        }
        return translations.stream()
                .flatMap(translation -> translation.getSourceCommits().stream())
                .map(SourceCommitRecord::id)
                .filter(id -> id.startsWith(hashPrefix))
                .findFirst()
                .map(id -> new CommitOutcomeQuery(id, translations, instances));
    }

    /** Returns the outcome of each service according to {@code overview}. The list is evaluated lazily. */
    public List<ServiceOutcome> getServiceOutcomes(StatusOverview overview) {
        var translationsByResource = new TreeMap<ResourceId, TranslationCommit>();
        for (TranslationCommit translation : translations) {
            Sets.union(
                            translation.findChangedResources(null),
                            translation.getNewProblems().keySet())
                    .stream()
                    .filter(id -> isChangedByCommit(id, translation))
                    .forEach(id -> translationsByResource.putIfAbsent(id, translation));
        }
        return Lists.transform(
                List.copyOf(translationsByResource.entrySet()),
                entry -> buildOutcome(entry.getKey(), entry.getValue(), overview));
    }

    /**
     * Returns an error that the commit introduced for resource {@code id}, in any file. If {@code id} is null, returns
     * any error that it introduced.
     */
    Optional<String> findError(@Nullable ResourceId id, StatusOverview overview) {
        return translations.stream()
                .flatMap(translation -> translation.getNewProblems().entrySet().stream()
                        .filter(entry -> isChangedByCommit(entry.getKey(), translation)
                                && (isFinal(entry.getValue())
                                        || isUnresolved(entry.getValue(), overview, entry.getKey())))
                        .flatMap(entry -> entry.getValue().findings().stream()
                                .filter(finding ->
                                        id == null || entry.getKey().equals(id) || finding.reportsDuplicateOf(id))
                                .map(entry.getValue()::formatFinding)))
                .findFirst();
    }

    private boolean isChangedByCommit(ResourceId id, TranslationCommit translation) {
        return translation.findCommitsAffecting(id).stream()
                .anyMatch(sourceCommit -> sourceCommit.id().equals(commit));
    }

    /**
     * Returns whether a later source commit of the same translation edited the resource's file again, so that this
     * commit's version was never rendered.
     */
    private boolean isSuperseded(ResourceId id, TranslationCommit translation) {
        Set<String> files = ImmutableSet.of(
                translation.getStateBefore().getRecord(id).file(),
                translation.getStateAfter().getRecord(id).file());
        return translation.getSourceCommits().stream()
                .takeWhile(sourceCommit -> !sourceCommit.id().equals(commit))
                .anyMatch(laterCommit ->
                        laterCommit.files() != null && !Collections.disjoint(files, laterCommit.files()));
    }

    private ServiceOutcome buildOutcome(ResourceId id, TranslationCommit translation, StatusOverview overview) {
        Optional<StatusEntry> entry = id.isNode()
                ? overview.getDevices().stream()
                        .filter(device -> device.id().equals(id))
                        .findFirst()
                : overview.findService(id);
        // A problem in a later commit leaves this commit's manifests in effect.
        StatusEntry statusEntry = id.isNode() && entry.isPresent()
                ? entry.get()
                : StatusEntry.ofService(id, entry.map(StatusEntry::configs).orElse(List.of()), null);
        Problem problem = translation.getNewProblems().get(id);
        String outcome;
        String code = null;
        String message = null;
        if (isSuperseded(id, translation)) {
            outcome = "superseded";
        } else if (problem != null && (isFinal(problem) || isUnresolved(problem, overview, id))) {
            outcome = StatusEntry.ofService(id, List.of(), problem).syncStatus() == SyncStatus.FAILED
                    ? "failed"
                    : "pending";
            code = problem.getCode();
            message = problem.formatFinding(problem.findings().getFirst());
        } else if (!translation
                .getStateAfter()
                .getRecord(id)
                .recentCommits()
                .equals(overview.getTranslatorState().getRecord(id).recentCommits())) {
            outcome = "superseded";
        } else {
            code = toErrorCode(statusEntry.syncStatus());
            outcome = code == null
                    ? "applied"
                    : statusEntry.syncStatus() == SyncStatus.FAILED || statusEntry.syncStatus() == SyncStatus.CONFLICT
                            ? "failed"
                            : "pending";
            message = statusEntry.message();
        }
        return new ServiceOutcome(
                id,
                id.toString(),
                translation
                        .findChange(id)
                        .map(TranslationResult.Change::getStoredName)
                        .orElse("none"),
                outcome,
                code,
                message,
                statusEntry.healthSummary().health().getLabel());
    }

    /** Problems of these kinds are not retried automatically, so they are this commit's final outcome. */
    private static boolean isFinal(Problem problem) {
        return problem.kind() == Problem.Kind.INVALID_FILE || problem.kind() == Problem.Kind.FAILED;
    }

    private static boolean isUnresolved(Problem problem, StatusOverview overview, ResourceId id) {
        Problem currentProblem = overview.getTranslatorState().getProblems().get(id);
        return currentProblem != null && currentProblem.firstCommit().equals(problem.firstCommit());
    }

    private static @Nullable String toErrorCode(SyncStatus syncStatus) {
        return switch (syncStatus) {
            case APPLIED -> null;
            case PENDING, BLOCKED -> "waiting";
            case FAILED -> "router_failed";
            case RELEASED, PAUSED, DRIFTED, CONFLICT, UNREACHABLE -> Ascii.toLowerCase(syncStatus.getStoredName());
        };
    }
}
