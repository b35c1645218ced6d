package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.device.session.SessionPool;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.health.HealthEvaluator;
import dev.configtranslator.reconciler.health.HealthReport;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.schedule.DeviceObservationCache;
import dev.configtranslator.reconciler.schedule.DeviceScheduler;
import dev.configtranslator.reconciler.schedule.RunMode;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Reconciles a fleet. A run repeats passes over these stages until no progress is possible without waiting:
 *
 * <ol>
 *   <li>{@link LoadFleet}
 *   <li>{@link AdvanceRollouts}
 *   <li>{@link SelectDevices}
 *   <li>{@link LoadDesiredState}, for each device, in {@link DevicePipeline}
 *   <li>{@link ReadRunningConfig}, likewise
 *   <li>{@link PlanEdit}, for each batch of a device
 *   <li>{@link ApplyEdit}, likewise
 *   <li>{@link CheckHealth}
 *   <li>{@link RecordStatus}
 * </ol>
 *
 * <p>A dry run is one pass over stages 1 to 6.
 */
public record ReconcilePipeline(FleetRepository repository, ReconcileSettings settings) {

    /** Runs without any memory of earlier runs. */
    public RunResult runOnce(RunMode mode) {
        return run(
                mode,
                DeviceScheduler.createOneShot(settings.execution().clock()),
                DeviceObservationCache.createDisabled());
    }

    public RunResult run(RunMode mode, DeviceScheduler scheduler, DeviceObservationCache observations) {
        var loadFleet = new LoadFleet(
                repository, mode.requiresZones() ? settings.policy().zones() : Set.of());
        RunState state = RunState.createInitial(mode);
        // A stopping daemon starts no further pass. The next daemon resumes from the state in Git.
        while (state.needsNextPass() && !(state.result().isPresent() && scheduler.isStopping())) {
            RunState previousState = state;
            state = loadFleet.run(fleet -> runPass(fleet, previousState, scheduler, observations));
        }
        return state.result().orElseThrow();
    }

    private RunState runPass(
            FleetSnapshot loadedFleet, RunState state, DeviceScheduler scheduler, DeviceObservationCache observations) {
        InstantSource clock = settings.execution().clock();
        StatusWriter statusWriter = loadedFleet.openStatusWriter();
        Optional<AdvanceRollouts.Result> rollouts = new AdvanceRollouts(loadedFleet).run(statusWriter, clock.instant());
        if (rollouts.isEmpty()) {
            return state;
        }
        FleetSnapshot fleet = rollouts.get().constrainedFleet();
        SelectDevices.Selection selection =
                new SelectDevices(settings, scheduler, state.mode()).run(fleet, state.attempts());

        try (var sessions = new SessionPool(settings.connector())) {
            var applyEdit = new ApplyEdit(settings, statusWriter, fleet.tip().getId());
            var recordStatus = new RecordStatus(statusWriter);
            List<DeviceReport> reports = new DeviceDispatcher(fleet, settings, sessions, observations, applyEdit)
                    .run(
                            selection.dueDevices(),
                            selection.allowsIncrementalReads(),
                            outcome -> {
                                recordStatus.recordOutcome(outcome);
                                updateBackoff(scheduler, outcome);
                            },
                            recordStatus::pushUpdates);
            scheduler.recordTransactions(listChangedDevices(selection.dueDevices(), reports));

            var checkHealth = new CheckHealth(
                    settings, new HealthEvaluator(sessions, clock), selection.checksAllHealth(), clock.instant());
            List<HealthReport> healthReports = checkDevices(
                    selection.devicesToCheck(),
                    device -> recordStatus.recordHealth(checkHealth.run(device, statusWriter.findRecord(device.id()))),
                    recordStatus);
            healthReports.forEach(scheduler::recordHealth);
            return state.withPass(rollouts.get(), selection, reports, healthReports, clock.instant());
        }
    }

    private static List<DeviceId> listChangedDevices(
            List<SelectDevices.DueDevice> devices, List<DeviceReport> reports) {
        return IntStream.range(0, devices.size())
                .filter(index -> !reports.get(index).transactions().isEmpty())
                .mapToObj(index -> devices.get(index).device().id())
                .toList();
    }

    private void updateBackoff(DeviceScheduler scheduler, DeviceOutcome outcome) {
        switch (outcome) {
            case DeviceOutcome.Skipped _ -> {}
            case DeviceOutcome.Completed completed ->
                scheduler.recordSuccess(completed.progress().state().device().id());
            case DeviceOutcome.Failed failed ->
                scheduler.recordFailure(
                        failed.device(),
                        failed.cause().getKind(),
                        settings.connector().credentials());
        }
    }

    /** Skips the devices of a zone whose Lease was lost during the pass. */
    private List<HealthReport> checkDevices(
            List<ManagedDevice> devices, Function<ManagedDevice, HealthReport> check, RecordStatus recordStatus) {
        try {
            return BoundedExecutor.mapOnVirtualThreads(
                    settings.parallelism(),
                    devices.stream()
                            .filter(device -> device.error() == null
                                    && settings.ownsZone().test(device.getZone()))
                            .toList(),
                    check,
                    _ -> recordStatus.pushUpdates());
        } finally {
            recordStatus.pushUpdates();
        }
    }

    /** Returns what a run over all devices would send if no wave failed. Writes nothing to Git or to a device. */
    public List<DeviceReport> previewAll() {
        InstantSource clock = settings.execution().clock();
        RunState state = RunState.createInitial(RunMode.ALL);
        return new LoadFleet(repository, settings.policy().zones()).run(loadedFleet -> {
            AdvanceRollouts.Result rollouts = new AdvanceRollouts(loadedFleet).predictFinalState();
            FleetSnapshot fleet = rollouts.constrainedFleet();
            SelectDevices.Selection selection = new SelectDevices(
                            settings, DeviceScheduler.createOneShot(clock), state.mode())
                    .run(fleet, state.attempts());
            List<DeviceReport> reports = planDevices(fleet, selection.dueDevices());
            return state.withPass(rollouts, selection, reports, List.of(), clock.instant())
                    .result()
                    .orElseThrow()
                    .reports();
        });
    }

    /** Returns what would be sent to {@code devices}, which have their rollout constraints. Writes nothing. */
    public List<DeviceReport> previewDevices(FleetSnapshot fleet, List<ManagedDevice> devices) {
        return planDevices(fleet, SelectDevices.addRemovalConstraints(fleet, devices, settings.policy()));
    }

    private List<DeviceReport> planDevices(FleetSnapshot fleet, List<SelectDevices.DueDevice> devices) {
        // No health check follows a dry run, so no connection stays open.
        try (var sessions = new SessionPool(settings.connector(), 0)) {
            return new DeviceDispatcher(
                            fleet,
                            settings,
                            sessions,
                            DeviceObservationCache.createDisabled(),
                            BatchHandler::assumeCommitted)
                    .run(devices, false, _ -> {}, () -> {});
        }
    }
}
