package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.reconciler.health.HealthReport;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.inventory.RolloutConstraints;
import dev.configtranslator.reconciler.rollout.RolloutController;
import dev.configtranslator.reconciler.schedule.RunMode;
import dev.configtranslator.reconciler.state.Rollout;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the passes of a run have done so far.
 *
 * @param activeRolloutIds the rollouts that were not halted at some time during the run
 * @param reports the merged reports of all passes, by device name
 * @param result empty until a pass has completed
 */
record RunState(
        RunMode mode,
        SelectDevices.Attempts attempts,
        Set<String> activeRolloutIds,
        Map<String, DeviceReport> reports,
        List<HealthReport> healthReports,
        Optional<RunResult> result,
        boolean needsNextPass) {

    static RunState createInitial(RunMode mode) {
        return new RunState(mode, SelectDevices.Attempts.NONE, Set.of(), Map.of(), List.of(), Optional.empty(), true);
    }

    RunState withPass(
            AdvanceRollouts.Result rollouts,
            SelectDevices.Selection selection,
            List<DeviceReport> passReports,
            List<HealthReport> passHealthReports,
            Instant now) {
        RolloutController controller = rollouts.controller();
        List<Rollout> currentRollouts = rollouts.state().rollouts();
        var activeIds = new HashSet<>(activeRolloutIds);
        Stream.concat(controller.getStoredState().rollouts().stream(), currentRollouts.stream())
                .filter(rollout -> !rollout.isHalted())
                .forEach(rollout -> activeIds.add(rollout.id()));
        boolean failOnHalt = currentRollouts.stream()
                .anyMatch(rollout ->
                        rollout.isHalted() && (mode.failsOnEarlierHalt() || activeIds.contains(rollout.id())));

        var allReports = new LinkedHashMap<>(reports);
        passReports.forEach(report -> allReports.merge(report.deviceName(), report, DeviceReport::mergeWith));
        List<HealthReport> allHealthReports = Stream.concat(healthReports.stream(), passHealthReports.stream())
                .toList();
        Map<String, RolloutConstraints> constraintsByDevice = selection.servedDevices().stream()
                .collect(Collectors.toMap(
                        ManagedDevice::getName, ManagedDevice::constraints, (firstConstraints, _) -> firstConstraints));
        Predicate<Predicate<RolloutConstraints.Pin>> hasPin = filter -> constraintsByDevice.values().stream()
                .anyMatch(constraints -> constraints.pins().values().stream().anyMatch(filter));

        var newResult = new RunResult(
                rollouts.constrainedFleet().getVersion(),
                rollouts.constrainedFleet().getZones(),
                constraintsByDevice.keySet(),
                allReports.values().stream()
                        .map(report -> report.withConstraints(
                                constraintsByDevice.getOrDefault(report.deviceName(), RolloutConstraints.NONE),
                                failOnHalt))
                        .toList(),
                allHealthReports,
                currentRollouts.stream()
                        .map(rollout ->
                                new RunResult.RolloutProgress(controller.describeRollout(rollout), rollout.isHalted()))
                        .toList(),
                controller
                        .findNextWakeTime(rollouts.state(), now)
                        .or(() -> Optional.of(Instant.MAX).filter(_ -> hasPin.test(pin -> !pin.halted()))));
        boolean mayEnableMoreWork = !currentRollouts.isEmpty()
                || hasPin.test(_ -> true)
                || allReports.values().stream().anyMatch(RunState::mayAffectOtherDevices);
        return new RunState(
                mode,
                selection.attempts(),
                activeIds,
                allReports,
                allHealthReports,
                Optional.of(newResult),
                rollouts.changed() || (selection.hasWork() && mayEnableMoreWork));
    }

    /**
     * A removed device may have waited for its successor, and a failed Config may require a rollback on other devices.
     */
    private static boolean mayAffectOtherDevices(DeviceReport report) {
        return report.removed()
                || report.configStatuses().values().stream()
                        .anyMatch(configStatus -> configStatus.syncStatus().isFailure());
    }
}
