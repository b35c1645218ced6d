package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.session.DeviceConnection;
import java.util.Optional;

/** Receives each planned batch whose edit is not empty: {@link ApplyEdit}, or in a dry run {@link #assumeCommitted}. */
@FunctionalInterface
interface BatchHandler {

    /** The result of one batch. {@code progress} has everything that must be recorded. */
    sealed interface Result {
        DeviceProgress progress();

        /** The device has committed or rejected the batch. */
        record Answered(DeviceProgress progress) implements Result {}

        /** The batch was not sent, and no later one may be. */
        record NotSent(DeviceProgress progress, String message) implements Result {}

        /** The device failed. If the transaction is in doubt, it stays in the journal. */
        record Failed(DeviceProgress progress, DeviceException cause) implements Result {}
    }

    Result handleBatch(PlannedBatch batch, DeviceConnection connection);

    /** Reports {@code batch} in full, and continues as if the device had committed it. */
    static Result assumeCommitted(PlannedBatch batch, DeviceConnection connection) {
        var transaction = DeviceReport.AppliedTransaction.of(
                batch.plan().edit(), batch.buildDiffs(), connection.createEditFormatter(), Integer.MAX_VALUE);
        return new Result.Answered(batch.progress().withAppliedPlan(batch.plan(), Optional.of(transaction)));
    }
}
