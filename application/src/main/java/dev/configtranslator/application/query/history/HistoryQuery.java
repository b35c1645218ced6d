package dev.configtranslator.application.query.history;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.store.ChangedResourcesTrailer;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.application.store.SourceCommitRecord;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.state.TransactionRecord;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the source commits and transactions of a service or device, newest first.
 *
 * @param limit the maximum number of events
 * @param searchBeforeCreation whether to continue past the commit that added the resource, in case it existed earlier
 */
public record HistoryQuery(
        GitFleetRepository repository, FleetSnapshot fleet, int limit, boolean searchBeforeCreation) {
    /** The maximum assumed clock difference between a translator and a reconciler. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofHours(1);

    /**
     * {@code nameQuery} may identify a deleted service; {@code currentMatches} are the existing services that it
     * matches.
     */
    public List<HistoryEvent> getServiceHistory(String nameQuery, List<StatusEntry> currentMatches) {
        var ids = new HashSet<ResourceId>(Lists.transform(currentMatches, StatusEntry::id));
        var deviceNames = new HashSet<String>();
        currentMatches.forEach(entry -> entry.configs().forEach(config -> deviceNames.add(config.deviceName())));
        String name = ResourceId.extractName(nameQuery);
        return collectEvents(
                translation -> {
                    if (translation.findSourceCommitId() == null
                            || !ChangedResourcesTrailer.mayAffectResource(
                                    translation.getRevision().commit(), name)) {
                        return Stream.empty();
                    }
                    var events = new ArrayList<HistoryEvent.Translated>();
                    Map<ResourceId, Problem> problems = translation.getNewProblems();
                    for (ResourceId id : Sets.union(
                            translation.getStateAfter().findResourcesByName(nameQuery),
                            translation.getStateBefore().findResourcesByName(nameQuery))) {
                        ids.add(id);
                        Iterables.concat(
                                        translation.getStateAfter().getManifestRefs(id),
                                        translation.getStateBefore().getManifestRefs(id))
                                .forEach(manifestRef ->
                                        deviceNames.add(manifestRef.path().device()));
                        Problem problem = problems.get(id);
                        Optional.ofNullable(problem)
                                .map(Problem::getCode)
                                .or(() -> translation.findChange(id).map(HistoryQuery::toLabel))
                                .ifPresent(change -> events.add(createTranslatedEvent(
                                        translation,
                                        translation.findCommitsAffecting(id),
                                        Map.of(id, change),
                                        problem == null
                                                ? null
                                                : problem.formatFinding(
                                                        problem.findings().getFirst()))));
                    }
                    return events.stream();
                },
                _ -> currentMatches.size() <= 1,
                deviceNames,
                configChange -> configChange.config() != null
                        && ids.contains(configChange.config().service()));
    }

    public List<HistoryEvent> getDeviceHistory(String deviceName) {
        return collectEvents(
                translation -> {
                    SortedSet<ResourceId> changedResources = translation.findChangedResources(deviceName);
                    Set<SourceCommitRecord> commits = changedResources.stream()
                            .flatMap(id -> translation.findCommitsAffecting(id).stream())
                            .collect(Collectors.toSet());
                    return changedResources.isEmpty()
                            ? Stream.empty()
                            : Stream.of(createTranslatedEvent(
                                    translation,
                                    translation.getSourceCommits().stream()
                                            .filter(commits::contains)
                                            .toList(),
                                    Maps.toMap(
                                            changedResources,
                                            id -> toLabel(translation
                                                    .findChange(id)
                                                    .orElse(TranslationResult.Change.CHANGED))),
                                    null));
                },
                ResourceId.ofNode(deviceName)::equals,
                Set.of(deviceName),
                _ -> true);
    }

    private static String toLabel(TranslationResult.Change change) {
        return change.getStoredName();
    }

    private static HistoryEvent.Translated createTranslatedEvent(
            TranslationCommit translation,
            List<SourceCommitRecord> commits,
            Map<ResourceId, String> changes,
            @Nullable String error) {
        return new HistoryEvent.Translated(
                translation.getMetadata().date(), translation.getMetadata().id(), commits, changes, error);
    }

    /**
     * {@code deviceNames} and {@code changeFilter} are evaluated only after all commits have been read, so {@code
     * eventReader} may add to them.
     */
    private List<HistoryEvent> collectEvents(
            Function<TranslationCommit, Stream<HistoryEvent.Translated>> eventReader,
            Predicate<ResourceId> isSubject,
            Set<String> deviceNames,
            Predicate<TransactionRecord.ConfigChange> changeFilter) {
        var events = new ArrayList<HistoryEvent>();
        Instant since = Instant.MIN;
        for (Iterator<TranslationCommit> translations =
                        TranslationCommit.streamAll(repository, fleet).iterator();
                since.equals(Instant.MIN) && translations.hasNext(); ) {
            for (HistoryEvent.Translated event :
                    eventReader.apply(translations.next()).toList()) {
                events.add(event);
                boolean created = Maps.filterKeys(event.changes(), isSubject::test)
                        .containsValue(toLabel(TranslationResult.Change.ADDED));
                since = events.size() >= limit || (created && !searchBeforeCreation)
                        ? event.time().minus(MAX_CLOCK_SKEW)
                        : since;
            }
        }
        events.addAll(new AuditLogReader(fleet).readTransactions(deviceNames, changeFilter, since, limit));
        return sortEvents(events).stream().limit(limit).toList();
    }

    /**
     * Commit times have a resolution of one second, so a transaction is also ordered as older than every commit that
     * follows its own.
     */
    private static List<HistoryEvent> sortEvents(List<HistoryEvent> events) {
        var commits = new ArrayDeque<>(events.stream()
                .filter(HistoryEvent.Translated.class::isInstance)
                .map(HistoryEvent.Translated.class::cast)
                .toList());
        var orderedEvents = new ArrayList<HistoryEvent>();
        for (HistoryEvent event : events) {
            if (event instanceof HistoryEvent.TransactionSent transaction) {
                Instant truncatedTime = transaction.time().truncatedTo(ChronoUnit.SECONDS);
                while (!commits.isEmpty()
                        && !commits.peek().outputCommit().equals(transaction.outputCommit())
                        && !commits.peek().time().isBefore(truncatedTime)) {
                    orderedEvents.add(commits.remove());
                }
                orderedEvents.add(transaction);
            }
        }
        orderedEvents.addAll(commits);
        return orderedEvents;
    }
}
