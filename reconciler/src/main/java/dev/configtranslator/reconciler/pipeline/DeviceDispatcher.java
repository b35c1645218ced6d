package dev.configtranslator.reconciler.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.device.session.SessionPool;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.reconciler.inventory.DeviceConfigLoader;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.IncrementalScope;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.schedule.DeviceObservationCache;
import dev.configtranslator.reconciler.state.DeviceStatus;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Connects to the due devices of a pass concurrently, and runs a {@link DevicePipeline} for each that must be read. */
record DeviceDispatcher(
        FleetSnapshot fleet,
        ReconcileSettings settings,
        SessionPool sessions,
        DeviceObservationCache observations,
        BatchHandler batchHandler) {
    private static final int CONNECTIONS_PER_WORKER = 8;
    private static final String PROGRESS_LABEL = "Reconciling";

    /**
     * Returns a report for each of {@code devices}, in order. {@code outcomeConsumer} receives each outcome as soon as
     * it is known, and {@code periodicTask} runs every second and at the end.
     */
    List<DeviceReport> run(
            List<SelectDevices.DueDevice> devices,
            boolean allowsIncrementalReads,
            Consumer<DeviceOutcome> outcomeConsumer,
            Runnable periodicTask) {
        if (devices.stream()
                .map(SelectDevices.DueDevice::device)
                .anyMatch(
                        device -> device.error() == null && device.getIdentity().schemaSpecs() == null)) {
            // A missing default schema is a configuration error, which is reported before any device is contacted.
            requireNonNull(settings.schemaResolver().getSchema(null));
        }
        var workerPermits = new Semaphore(settings.parallelism());
        try {
            return BoundedExecutor.mapOnVirtualThreads(
                    settings.parallelism() * CONNECTIONS_PER_WORKER,
                    devices,
                    dueDevice -> {
                        DeviceOutcome outcome = findSkipStatus(dueDevice.device())
                                .<DeviceOutcome>map(
                                        status -> new DeviceOutcome.Skipped(dueDevice.device(), status, Set.of()))
                                .orElseGet(() -> reconcileDevice(dueDevice, allowsIncrementalReads, workerPermits));
                        outcomeConsumer.accept(outcome);
                        return outcome.toReport();
                    },
                    completedCount -> {
                        settings.progress().reportProgress(PROGRESS_LABEL, completedCount, devices.size());
                        periodicTask.run();
                    });
        } finally {
            settings.progress().reportProgress(PROGRESS_LABEL, devices.size(), devices.size());
            periodicTask.run();
        }
    }

    private Optional<DeviceStatus> findSkipStatus(ManagedDevice device) {
        if (!settings.ownsZone().test(device.getZone())) {
            return Optional.of(DeviceStatus.NEW.withStatus(SyncStatus.PENDING, null));
        }
        return device.findSkipStatus()
                .or(() -> fleet.findPendingSuccessor(device)
                        .map(successor -> DeviceStatus.NEW.withStatus(
                                SyncStatus.PENDING,
                                "cleanup waits until its services are applied on " + successor.getName())));
    }

    /** Connects before it takes one of {@code workerPermits}, so that an unreachable device blocks no other device. */
    private DeviceOutcome reconcileDevice(
            SelectDevices.DueDevice dueDevice, boolean allowsIncrementalReads, Semaphore workerPermits) {
        ManagedDevice device = dueDevice.device();
        Supplier<Schema> schema = Suppliers.memoize(
                () -> settings.schemaResolver().getSchema(device.getIdentity().schemaSpecs()));
        try (SessionPool.PooledConnection pooledConnection =
                sessions.openConnection(device.getIdentity().endpoint())) {
            DeviceConnection connection = pooledConnection.getConnection();
            if (!device.getOwnership().isEmpty()
                    || device.listManifests(fleet.tip()).keySet().stream().anyMatch(key -> !key.isInfra())) {
                connection.session().getDeviceInfo();
            }
            Optional<IncrementalScope> scope = allowsIncrementalReads
                    ? observations.findIncrementalScope(device, fleet, schema)
                    : Optional.empty();
            Optional<String> configRevision = scope.isPresent()
                    ? Optional.empty()
                    : observations.readConfigRevision(device, connection.session());
            DeviceOutcome outcome = observations.isUnchanged(device, configRevision)
                            && !device.isPending(fleet.tip())
                            && !device.getOwnership().hasSecrets()
                    ? new DeviceOutcome.Skipped(
                            device, device.getStatus(), device.getOwnership().retainedPaths())
                    : BoundedExecutor.callWithPermit(
                            workerPermits,
                            () -> BoundedExecutor.callOnPlatformThread(
                                    () -> runPipeline(dueDevice, connection, schema.get(), scope, configRevision)));
            if (mayNeedHealthCheck(outcome)) {
                pooledConnection.keepOpen();
            }
            return outcome;
        } catch (DeviceException e) {
            return new DeviceOutcome.Failed(device, DeviceJournal.open(device, settings), List.of(), e);
        }
    }

    private DeviceOutcome runPipeline(
            SelectDevices.DueDevice dueDevice,
            DeviceConnection connection,
            Schema schema,
            Optional<IncrementalScope> scope,
            Optional<String> configRevision) {
        var loader = new DeviceConfigLoader(fleet.configLoader(), schema, connection.secretResolver()::resolveVersion);
        DeviceOutcome outcome =
                new DevicePipeline(fleet, settings, connection, batchHandler).run(dueDevice, loader, scope);
        if (outcome instanceof DeviceOutcome.Completed(DeviceProgress progress, DeviceStatus status)) {
            observations.recordReconcile(
                    dueDevice.device(),
                    configRevision,
                    progress.state().configs(),
                    progress.journal().getOwnership(),
                    status);
        }
        return outcome;
    }

    private static boolean mayNeedHealthCheck(DeviceOutcome outcome) {
        return switch (outcome) {
            case DeviceOutcome.Skipped _ -> true;
            case DeviceOutcome.Completed completed ->
                !completed
                        .progress()
                        .journal()
                        .record()
                        .health()
                        .results()
                        .load()
                        .isEmpty();
            case DeviceOutcome.Failed _ -> false;
        };
    }
}
