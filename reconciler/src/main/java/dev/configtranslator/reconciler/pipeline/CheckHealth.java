package dev.configtranslator.reconciler.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.reconciler.health.HealthEvaluator;
import dev.configtranslator.reconciler.health.HealthReport;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.inventory.RolloutConstraints;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.HealthCheckResult;
import dev.configtranslator.reconciler.state.HealthRecord;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Stage 8: runs a device's health checks. It follows the writes to all devices of the pass, because a tunnel is up only
 * when both its ends are configured.
 *
 * @param checkAll whether to run all checks, or only those of the Configs that are not up
 * @param startTime the start of the health check timeout, which all devices share
 */
record CheckHealth(ReconcileSettings settings, HealthEvaluator evaluator, boolean checkAll, Instant startTime) {
    private static final int POLL_INTERVAL_MULTIPLIER = 5;

    /** {@code update} is empty if the record does not change. */
    record Result(HealthReport report, Optional<StatusWriter.RecordUpdate> update) {}

    /** {@code record} is the device's record after its reconcile, or null if it has none. */
    Result run(ManagedDevice device, @Nullable DeviceRecord record) {
        var emptyReport = new HealthReport(device.id(), device.getName(), Map.of(), false);
        if (record == null
                || record.status().syncStatus().isFailure()
                || device.pauses().findDevicePause(device.getName()).isPresent()) {
            return new Result(emptyReport, Optional.empty());
        }
        try {
            return checkDevice(device, record);
        } catch (DeviceException e) {
            DeviceRecord failedRecord = record.withStatus(record.status().withStatus(SyncStatus.of(e), e.getMessage()));
            return new Result(
                    emptyReport,
                    Optional.of(new StatusWriter.RecordUpdate(device.id(), record, failedRecord, "no answer")));
        }
    }

    private Result checkDevice(ManagedDevice device, DeviceRecord record) {
        HealthRecord health = record.health();
        RolloutConstraints constraints = device.constraints();
        boolean isRequested = constraints.requestsHealthCheck(health);
        Map<ConfigKey, HealthCheckResult> dueResults = new TreeMap<>(Maps.filterValues(
                health.results().load(), result -> checkAll || isRequested || result.health() != Health.UP));
        Map<ConfigKey, Map<String, String>> dueChecks = dueResults.isEmpty()
                ? Map.of()
                : Maps.filterKeys(health.checks().load(), dueResults::containsKey);
        DeviceEndpoint endpoint = record.identity().endpoint();
        Map<ConfigKey, HealthCheckResult> observedResults = isRequested
                ? evaluator.connectAndPollHealth(endpoint, dueChecks, results -> awaitNextPoll(results, constraints))
                : evaluator.readHealth(endpoint, dueChecks);

        var changedResults = new TreeMap<ConfigKey, HealthCheckResult>();
        observedResults.forEach((key, result) -> {
            HealthCheckResult updatedResult =
                    requireNonNull(dueResults.get(key)).withObservation(result);
            if (!updatedResult.equals(dueResults.put(key, updatedResult))) {
                changedResults.put(key, updatedResult);
            }
        });
        Optional<StatusWriter.RecordUpdate> update = isRequested || !changedResults.isEmpty()
                ? Optional.of(new StatusWriter.RecordUpdate(
                        device.id(),
                        record,
                        record.withHealth(health.withResults(
                                changedResults, isRequested ? constraints.checkRequestId() : health.checkRequestId())),
                        "health"))
                : Optional.empty();
        changedResults.values().removeIf(HealthCheckResult.ALWAYS_UP::equals);
        return new Result(
                new HealthReport(
                        device.id(),
                        device.getName(),
                        changedResults,
                        dueResults.values().stream().anyMatch(HealthCheckResult::isStarting)),
                update);
    }

    /**
     * Waits for one poll interval, because a changed service may need time to start. Returns false at once if all
     * Configs that are not exempt are up, or the timeout has expired.
     */
    private boolean awaitNextPoll(Map<ConfigKey, HealthCheckResult> results, RolloutConstraints constraints) {
        if (!settings.execution().clock().instant().isBefore(startTime.plus(constraints.healthCheckTimeout()))
                || constraints
                        .exemptKeys()
                        .containsAll(Maps.filterValues(results, result -> result.health() != Health.UP)
                                .keySet())) {
            return false;
        }
        settings.execution().sleeper().accept(settings.connector().retryDelay().multipliedBy(POLL_INTERVAL_MULTIPLIER));
        return true;
    }
}
