package dev.configtranslator.reconciler.pipeline;

import com.google.common.base.Ascii;
import dev.configtranslator.reconciler.health.HealthReport;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.AuditLogEntry;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Stage 9: records the outcome and the health of each device. Updates are queued, and {@link #pushUpdates} writes those
 * of all devices in one commit. An unchanged record is not written.
 */
record RecordStatus(StatusWriter statusWriter) {

    void recordOutcome(DeviceOutcome outcome) {
        switch (outcome) {
            case DeviceOutcome.Skipped _ -> {}
            case DeviceOutcome.Completed(DeviceProgress progress, DeviceStatus status) ->
                recordJournal(progress.state().device(), progress.journal(), status);
            case DeviceOutcome.Failed failed -> recordJournal(failed.device(), failed.journal(), failed.getStatus());
        }
    }

    HealthReport recordHealth(CheckHealth.Result result) {
        result.update()
                .ifPresent(
                        update -> statusWriter.enqueueRecordUpdate(update, StatusWriter.ConflictResolver.KEEP_STORED));
        return result.report();
    }

    void pushUpdates() {
        statusWriter.flush();
    }

    private void recordJournal(ManagedDevice device, DeviceJournal journal, DeviceStatus status) {
        OwnershipRecord ownership = journal.getOwnership();
        StatusWriter.ConflictResolver conflictResolver =
                concurrentRecord -> mergeSentTransactions(journal, concurrentRecord);
        if (device.inventoryEntry() == null
                && !device.constraints().inActiveWave()
                && status.getOverallStatus() == SyncStatus.APPLIED
                && ownership.appliedVersions().load().isEmpty()
                && ownership.pendingTransactions().isEmpty()) {
            statusWriter.enqueueRecordUpdate(
                    new StatusWriter.RecordUpdate(device.id(), journal.storedRecord(), null, "cleaned and forgotten"),
                    conflictResolver);
        } else if (hasChanged(journal, status)) {
            statusWriter.enqueueRecordUpdate(
                    new StatusWriter.RecordUpdate(
                            device.id(),
                            journal.storedRecord(),
                            journal.record().withStatus(status),
                            Ascii.toLowerCase(status.getOverallStatus().getLabel()),
                            new AuditLogEntry(null, journal.outcomes())),
                    conflictResolver);
        }
    }

    /**
     * The commit changes with every change to any device, so a new commit alone is not a change. Nor is the reworded
     * message of a Config.
     */
    private static boolean hasChanged(DeviceJournal journal, DeviceStatus status) {
        DeviceStatus storedStatus = journal.storedRecord().status();
        var statusAtStoredCommit = new DeviceStatus(
                status.syncStatus(),
                status.message(),
                storedStatus.commit(),
                status.fingerprint(),
                status.matchesStoredConfigStatuses(storedStatus)
                        ? storedStatus.configStatuses()
                        : status.configStatuses());
        return !journal.record().withStatus(statusAtStoredCommit).equals(journal.storedRecord());
    }

    /**
     * Adds the sent transactions to the record that another reconciler wrote. That reconciler may have read the device
     * before they were applied, so it must read the device again.
     */
    private static @Nullable DeviceRecord mergeSentTransactions(
            DeviceJournal journal, @Nullable DeviceRecord concurrentRecord) {
        if (journal.sentTransactions().isEmpty()) {
            return null;
        }
        DeviceRecord record = concurrentRecord != null
                ? concurrentRecord
                : DeviceRecord.createInitial(journal.record().identity());
        OwnershipRecord ownership = record.ownership();
        var preexistingValues = new TreeMap<>(journal.storedRecord().ownership().preexistingValues());
        preexistingValues.putAll(ownership.preexistingValues());
        for (var transaction : journal.sentTransactions().entrySet()) {
            ownership =
                    ownership.withPendingTransaction(transaction.getKey(), transaction.getValue(), preexistingValues);
        }
        return record.withOwnership(ownership).withStatus(record.status().withStatus(SyncStatus.PENDING, null));
    }
}
