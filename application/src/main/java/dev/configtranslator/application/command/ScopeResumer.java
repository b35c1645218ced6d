package dev.configtranslator.application.command;

import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.pipeline.ReconcilePipeline;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.rollout.RolloutController;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.PauseState;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.util.List;

/** Ends the pauses of services or devices, and the suspension of their drift repair. Sends no transaction. */
public record ScopeResumer(FleetRepository repository) {

    /** What resuming would result in: the dry-run reports of the devices in the scope, and the pauses outside it. */
    public record Preview(List<DeviceReport> reports, PauseState remainingPauses) {}

    public Preview previewResume(OperationScope scope, ReconcileSettings settings) {
        return repository.withFleetSnapshot(fleet -> {
            PauseState remainingPauses = fleet.statusSnapshot().readPauses().withResumed(scope.getPauseKeys());
            var controller = new RolloutController(fleet);
            List<ManagedDevice> devices =
                    controller.predictFinalFleet(controller.classifyNewChanges()).devices().stream()
                            .filter(scope::includesDevice)
                            .map(device -> new ManagedDevice(
                                    device.id(),
                                    device.inventoryEntry(),
                                    device.record() == null ? null : toResumedRecord(device, device.record(), scope),
                                    device.error(),
                                    remainingPauses,
                                    device.constraints()))
                            .toList();
            return new Preview(
                    new ReconcilePipeline(repository, settings).previewDevices(fleet, devices), remainingPauses);
        });
    }

    /**
     * Removes the pauses of {@code scope} and re-enables drift repair for its repeatedly drifting leaves. Returns the
     * remaining pauses.
     */
    public PauseState resumeScope(OperationScope scope) {
        return repository.withFleetSnapshot(fleet -> {
            StatusWriter statusWriter = fleet.openStatusWriter();
            for (ManagedDevice device : fleet.devices()) {
                DeviceRecord record = device.record();
                if (record != null
                        && !toResumedRecord(device, record, scope)
                                .repairHistory()
                                .equals(record.repairHistory())) {
                    statusWriter.enqueueRecordUpdate(
                            new StatusWriter.RecordUpdate(
                                    device.id(), record, toResumedRecord(device, record, scope), "resumed"),
                            concurrentRecord ->
                                    concurrentRecord == null ? null : toResumedRecord(device, concurrentRecord, scope));
                }
            }
            statusWriter.flush();
            return statusWriter.updatePauses(
                    pauses -> pauses.withResumed(scope.getPauseKeys()),
                    "Resume " + MessageFormatter.formatTruncatedList(scope.getPauseKeys()));
        });
    }

    private static DeviceRecord toResumedRecord(ManagedDevice device, DeviceRecord record, OperationScope scope) {
        return record.withRepairHistory(
                        record.repairHistory().withResumedServices(service -> scope.includesService(device, service)))
                .withStatus(record.status().withStatus(SyncStatus.PENDING, null));
    }
}
