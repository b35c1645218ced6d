package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.device.api.CommitResult;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.Plan;
import dev.configtranslator.reconciler.state.AuditLogEntry;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusWriter;
import dev.configtranslator.reconciler.state.TransactionRecord;
import java.util.List;
import java.util.Optional;

/**
 * Stage 7: journals one batch, and commits it on the device. The record is pushed before the transaction is sent, so a
 * crash leaves no untracked configuration.
 *
 * @param commit the device-configs commit that is applied
 */
record ApplyEdit(ReconcileSettings settings, StatusWriter statusWriter, String commit) implements BatchHandler {
    private static final int MAX_REJECTIONS = 100;

    @Override
    public Result handleBatch(PlannedBatch batch, DeviceConnection connection) {
        DeviceProgress progress = batch.progress();
        if (progress.batcher().rejectionCount() == MAX_REJECTIONS) {
            return new Result.NotSent(
                    progress,
                    "stopped after " + MAX_REJECTIONS + " rejections with "
                            + MessageFormatter.formatCount(progress.batcher().getRemainingCount(), "change")
                            + " not attempted; the next run continues");
        }
        Plan plan = batch.plan();
        List<ConfigDiff> configDiffs = batch.buildDiffs();
        TransactionId transactionId = TransactionId.createRandom();
        String zone = progress.state().device().getZone();
        Optional<DeviceJournal> pushedJournal = settings.ownsZone().test(zone)
                ? journalTransaction(batch, transactionId, configDiffs)
                : Optional.empty();
        if (pushedJournal.isEmpty()) {
            return new Result.NotSent(
                    progress,
                    "transaction not sent: the device record is stale, a pause was added, or the Lease for " + zone
                            + " was lost");
        }
        DeviceJournal journal = pushedJournal.get();
        OwnershipRecord previousOwnership = progress.journal().getOwnership();
        return switch (connection.session().commitEdit(plan.edit())) {
            case CommitResult.Committed _ ->
                new Result.Answered(progress.withJournal(journal.withCommit(transactionId))
                        .withAppliedPlan(
                                plan,
                                Optional.of(DeviceReport.AppliedTransaction.of(
                                        plan.edit(),
                                        configDiffs,
                                        connection.createEditFormatter(),
                                        settings.maxReportedDifferences()))));
            case CommitResult.Rejected(String message) ->
                new Result.Answered(
                        progress.withJournal(journal.withRejection(transactionId, message, previousOwnership))
                                .withRejection(message));
            case CommitResult.NotAttempted(DeviceException cause) ->
                new Result.Failed(
                        progress.withJournal(
                                journal.withRejection(transactionId, cause.getMessage(), previousOwnership)),
                        cause);
            case CommitResult.InDoubt(DeviceException cause) -> new Result.Failed(progress.withJournal(journal), cause);
        };
    }

    /** Returns after the push. Empty if another writer has changed the record or added a pause. */
    private Optional<DeviceJournal> journalTransaction(
            PlannedBatch batch, TransactionId transactionId, List<ConfigDiff> configDiffs) {
        DeviceJournal journal = batch.progress()
                .journal()
                .withPendingTransaction(
                        transactionId,
                        batch.plan(),
                        batch.progress().state().configs().scope());
        var logEntry = new AuditLogEntry(
                TransactionRecord.of(transactionId, settings.execution().clock().instant(), commit, configDiffs),
                journal.outcomes());
        var update = new StatusWriter.RecordUpdate(
                batch.progress().state().device().id(),
                journal.storedRecord(),
                journal.record(),
                "about to send a Set",
                logEntry);
        return statusWriter.compareAndSetRecord(update, StatusOperation.UPDATE)
                ? Optional.of(journal.markStored())
                : Optional.empty();
    }
}
