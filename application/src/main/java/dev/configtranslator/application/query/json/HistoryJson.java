package dev.configtranslator.application.query.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Lists;
import dev.configtranslator.application.query.history.HistoryEvent;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.plan.ConfigRef;
import dev.configtranslator.reconciler.state.TransactionOutcome;
import dev.configtranslator.reconciler.state.TransactionRecord;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The history of a service or device, newest first. */
public record HistoryJson(List<Event> events) {
    /** A {@link HistoryEvent}. Clients distinguish the implementations by the key {@code type}. */
    public sealed interface Event {}

    private record Translated(
            String type,
            Instant time,
            String outputCommit,
            List<SourceCommitJson> commits,
            List<ServiceChange> services,
            @Nullable String error)
            implements Event {}

    private record ServiceChange(ResourceId id, String service, String change) {}

    private record TransactionSent(
            String type,
            Instant time,
            @JsonProperty("router") String deviceName,
            @Nullable String sourceCommit,
            TransactionOutcome.Status outcome,
            @Nullable String error,
            List<ConfigChange> configs)
            implements Event {}

    /** The service and the Config are null for the deletion of retained paths. */
    private record ConfigChange(
            @Nullable String service,
            @Nullable ResourceId serviceId,
            @Nullable String config,
            @JsonProperty("cause") String reason,
            List<LeafChangeJson> leaves) {
        static ConfigChange of(TransactionRecord.ConfigChange change) {
            ConfigRef config = change.config();
            return new ConfigChange(
                    config == null ? null : config.service().toString(),
                    config == null ? null : config.service(),
                    config == null ? null : config.key().getName(),
                    change.reason().getLabel(),
                    Lists.transform(change.leaves(), LeafChangeJson::of));
        }
    }

    public static HistoryJson of(List<HistoryEvent> events) {
        return new HistoryJson(Lists.transform(events, HistoryJson::toEvent));
    }

    private static Event toEvent(HistoryEvent event) {
        return switch (event) {
            case HistoryEvent.Translated translation ->
                new Translated(
                        "commit",
                        translation.time(),
                        translation.outputCommit(),
                        Lists.transform(translation.commits(), SourceCommitJson::of),
                        translation.changes().entrySet().stream()
                                .map(change -> new ServiceChange(
                                        change.getKey(), change.getKey().toString(), change.getValue()))
                                .toList(),
                        translation.error());
            case HistoryEvent.TransactionSent transaction ->
                new TransactionSent(
                        "set",
                        transaction.time(),
                        transaction.deviceName(),
                        transaction.sourceCommit(),
                        transaction.outcome(),
                        transaction.rejectionMessage(),
                        Lists.transform(transaction.configChanges(), ConfigChange::of));
        };
    }
}
