package dev.configtranslator.application.query.history;

import dev.configtranslator.application.store.SourceCommitRecord;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.state.TransactionOutcome;
import dev.configtranslator.reconciler.state.TransactionRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One event in the history of a service or device. */
public sealed interface HistoryEvent {
    Instant time();

    /**
     * Source commits were translated.
     *
     * @param changes by resource: added, changed, removed, or the code of the problem that the commits introduced
     */
    record Translated(
            Instant time,
            String outputCommit,
            List<SourceCommitRecord> commits,
            Map<ResourceId, String> changes,
            @Nullable String error)
            implements HistoryEvent {}

    /**
     * A transaction was sent to a device.
     *
     * @param rejectionMessage the device's error message if it rejected the transaction; otherwise null
     */
    record TransactionSent(
            Instant time,
            String deviceName,
            String outputCommit,
            @Nullable String sourceCommit,
            TransactionOutcome.Status outcome,
            @Nullable String rejectionMessage,
            List<TransactionRecord.ConfigChange> configChanges)
            implements HistoryEvent {}
}
