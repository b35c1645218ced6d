package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.reconciler.health.HealthReport;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The result of one run.
 *
 * @param fleetVersion the {@link FleetSnapshot#getVersion} at the start of the last pass
 * @param zones all zones of the fleet
 * @param deviceNames all devices in the served zones, whether or not they were reconciled
 * @param wakeAt present while work waits for another reconciler or for that time
 */
public record RunResult(
        String fleetVersion,
        Set<String> zones,
        Set<String> deviceNames,
        List<DeviceReport> reports,
        List<HealthReport> healthReports,
        List<RolloutProgress> rollouts,
        Optional<Instant> wakeAt) {

    /** The status of a rollout. */
    public record RolloutProgress(String summary, boolean halted) {}
}
