package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.reconciler.inventory.DeviceConfigLoader;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.IncrementalScope;
import dev.configtranslator.reconciler.plan.OwnershipClassifier;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceStatus;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs stages 4 to 7 for one device, until each of its changes is applied or excluded. */
record DevicePipeline(
        FleetSnapshot fleet, ReconcileSettings settings, DeviceConnection connection, BatchHandler batchHandler) {

    /** Reads only {@code scope} if it is present, and starts again with a full read if that was not sufficient. */
    DeviceOutcome run(SelectDevices.DueDevice dueDevice, DeviceConfigLoader loader, Optional<IncrementalScope> scope) {
        LoadedState state = new LoadDesiredState(fleet, settings.execution())
                .run(dueDevice.device(), dueDevice.removalConstraints(), loader, scope);
        return readAndApply(state).orElseGet(() -> run(dueDevice, loader, Optional.empty()));
    }

    /**
     * Runs stages 5 to 7. Returns empty, before anything is journaled or sent, if the incremental read was not
     * sufficient.
     */
    Optional<DeviceOutcome> readAndApply(LoadedState state) {
        ManagedDevice device = state.device();
        var readRunningConfig = new ReadRunningConfig(
                connection,
                state.configs().createQuery(state.ownership()),
                state.configs().scope());
        var planEdit = new PlanEdit(settings.policy(), settings.execution(), connection.platform());
        DeviceJournal journal = DeviceJournal.open(device, settings).withReleasedServices(state.releasedServices());
        try {
            boolean hasMoved = DeviceJournal.hasOwnershipAtOldAddress(device);
            Optional<RunningConfig> running = hasMoved ? readRunningConfig.runVerified() : readRunningConfig.run();
            if (running.isEmpty()) {
                return Optional.empty();
            }
            if (hasMoved) {
                journal = journal.withNewAddress(
                        device.getIdentity(),
                        new OwnershipClassifier(state.ownership(), running.get()).matchesAppliedConfig());
            }
            PlannedBatch batch = planEdit.run(state, journal, running.get());
            journal = batch.progress().journal();

            Optional<RunningConfig> confirmedRunning =
                    batch.isEmpty() ? running : readRunningConfig.confirmRead(running.get());
            if (confirmedRunning.isEmpty()) {
                return Optional.empty();
            }
            return Optional.of(applyBatches(
                    confirmedRunning.equals(running) ? batch : planEdit.run(state, journal, confirmedRunning.get()),
                    planEdit));
        } catch (DeviceException e) {
            return Optional.of(new DeviceOutcome.Failed(device, journal, List.of(), e));
        }
    }

    private DeviceOutcome applyBatches(PlannedBatch firstBatch, PlanEdit planEdit) {
        BatchHandler.Result result = applyBatch(planEdit.limitBatchSize(firstBatch));
        while (result instanceof BatchHandler.Result.Answered(DeviceProgress progress)
                && !progress.batcher().isFinished()) {
            result = applyBatch(planEdit.limitBatchSize(planEdit.planNextBatch(progress)));
        }
        return switch (result) {
            case BatchHandler.Result.Answered(DeviceProgress progress) ->
                progress.findDeviceError()
                        .map(error -> createOutcome(progress, SyncStatus.FAILED, error))
                        .orElseGet(() -> createOutcome(progress, SyncStatus.APPLIED, null));
            case BatchHandler.Result.NotSent(DeviceProgress progress, String message) ->
                createOutcome(progress, SyncStatus.PENDING, message);
            case BatchHandler.Result.Failed(DeviceProgress progress, DeviceException cause) ->
                DeviceOutcome.Failed.of(progress, cause);
        };
    }

    private BatchHandler.Result applyBatch(PlannedBatch batch) {
        if (batch.isEmpty()) {
            return new BatchHandler.Result.Answered(batch.progress().withAppliedPlan(batch.plan(), Optional.empty()));
        }
        try {
            connection.verifyHostName();
        } catch (DeviceException e) {
            return new BatchHandler.Result.Failed(batch.progress(), e);
        }
        return batchHandler.handleBatch(batch, connection);
    }

    private DeviceOutcome createOutcome(DeviceProgress progress, SyncStatus syncStatus, @Nullable String message) {
        ManagedDevice device = progress.state().device();
        String previousCommit = device.getStatus().commit();
        // RemovalGuard and OrphanPolicyResolver search the history back to this commit, so it advances only when
        // nothing is pinned.
        String commit = device.constraints().pins().isEmpty() || previousCommit == null
                ? fleet.tip().getId()
                : previousCommit;
        return new DeviceOutcome.Completed(
                progress,
                new DeviceStatus(
                        syncStatus,
                        message,
                        commit,
                        device.computeFingerprint(fleet.tip()),
                        progress.getConfigStatuses()));
    }
}
