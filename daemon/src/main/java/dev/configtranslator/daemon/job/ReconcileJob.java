package dev.configtranslator.daemon.job;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import dev.configtranslator.application.command.FleetWatcher;
import dev.configtranslator.daemon.log.EventLog;
import dev.configtranslator.daemon.loop.Job;
import dev.configtranslator.daemon.loop.ShardAssignment;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.reconciler.health.HealthReport;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.pipeline.RunResult;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.Health;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Runs a {@link FleetWatcher} for the zones that this replica holds, and publishes its results as logs and metrics. */
public final class ReconcileJob implements Job {
    public static final String NAME = "reconcile";
    private static final int MAX_LOGGED_CONFIGS = 20;

    private final FleetWatcher watcher;
    private final BooleanSupplier schemaReady;
    private final ShardAssignment shardAssignment;
    private final EventLog log;
    private final MeterRegistry meterRegistry;
    private final Map<SyncStatus, AtomicInteger> deviceCountGauges = new EnumMap<>(SyncStatus.class);
    private final AtomicInteger haltedRolloutGauge;
    private final Map<String, DeviceReport> latestReports = new HashMap<>();
    private List<RunResult.RolloutProgress> rollouts = List.of();
    private Set<String> emptyZones = Set.of();

    /** {@code schemaReady} returns false until the schema is loaded. */
    public ReconcileJob(
            FleetWatcher watcher,
            BooleanSupplier schemaReady,
            ShardAssignment shardAssignment,
            EventLog log,
            MeterRegistry meterRegistry) {
        this.watcher = watcher;
        this.schemaReady = schemaReady;
        this.shardAssignment = shardAssignment;
        this.log = log;
        this.meterRegistry = meterRegistry;
        haltedRolloutGauge =
                requireNonNull(meterRegistry.gauge("config_translator.halted_rollouts", new AtomicInteger()));
        for (SyncStatus syncStatus : SyncStatus.values()) {
            deviceCountGauges.put(
                    syncStatus,
                    requireNonNull(meterRegistry.gauge(
                            "config_translator.routers",
                            Tags.of("state", Ascii.toLowerCase(syncStatus.getLabel())),
                            new AtomicInteger())));
        }
    }

    @Override
    public Outcome run(boolean triggered) {
        if (!schemaReady.getAsBoolean()) {
            return Outcome.WAITING;
        }
        try (ShardAssignment.ShardScope shardScope = shardAssignment.openScope()) {
            // A transaction of the previous Lease holder may have been applied without being recorded in Git.
            if (shardScope.isTakeover()) {
                watcher.requestResync();
            }
            Optional<FleetWatcher.Run> run = watcher.reconcileIfDue(triggered, shardScope::holdsShard);
            run.map(FleetWatcher.Run::result).ifPresent(result -> {
                shardScope.reportShards(result.zones());
                publishRun(result);
            });
            if (watcher.hasWaitingWork()) {
                return Outcome.WATCHING;
            }
            return run.filter(FleetWatcher.Run::needsRetry).isPresent() ? Outcome.UNFINISHED : Outcome.DONE;
        }
    }

    private void publishRun(RunResult run) {
        Set<String> currentEmptyZones = Set.copyOf(Sets.difference(watcher.getZones(), run.zones()));
        Sets.difference(currentEmptyZones, emptyZones)
                .forEach(zone -> log.warning("no device is in the zone " + MessageFormatter.quoteText(zone)));
        emptyZones = currentEmptyZones;
        run.reports().forEach(this::publishReport);
        latestReports.keySet().retainAll(run.deviceNames());
        deviceCountGauges.forEach((syncStatus, gauge) -> gauge.set((int) latestReports.values().stream()
                .filter(report -> report.syncStatus() == syncStatus)
                .count()));
        run.healthReports().forEach(this::logHealthChanges);
        run.rollouts().stream()
                .filter(rollout -> !rollouts.contains(rollout))
                .forEach(rollout -> logEvent(rollout.halted(), rollout.summary()));
        if (run.rollouts().isEmpty() && !rollouts.isEmpty()) {
            log.info("no rollout is in progress any more");
        }
        rollouts = run.rollouts();
        haltedRolloutGauge.set((int)
                rollouts.stream().filter(RunResult.RolloutProgress::halted).count());
    }

    @Override
    public void stop() {
        watcher.stop();
    }

    /**
     * Logs only what changed since the device's previous report, so that a persistent failure is logged once and not in
     * every resync.
     */
    private void publishReport(DeviceReport report) {
        DeviceReport previousReport = latestReports.put(report.deviceName(), report.withoutTransactions());
        for (DeviceReport.AppliedTransaction transaction : report.transactions()) {
            meterRegistry.counter("config_translator.sets").increment();
            log.info(
                    "sent a Set",
                    "router",
                    report.deviceName(),
                    "written",
                    transaction.writeCount(),
                    "deleted",
                    transaction.deleteCount());
        }
        if (report.message() != null
                && (previousReport == null || !report.message().equals(previousReport.message()))) {
            logEvent(
                    report.hasFailed(),
                    report.message(),
                    "router",
                    report.deviceName(),
                    "state",
                    report.syncStatus().getLabel());
        }
        report.configStatuses().entrySet().stream()
                .filter(entry -> previousReport == null
                        || !entry.getValue()
                                .equals(previousReport.configStatuses().get(entry.getKey())))
                .limit(MAX_LOGGED_CONFIGS)
                .forEach(entry -> log.warning(
                        entry.getValue().message(),
                        "router",
                        report.deviceName(),
                        "config",
                        entry.getKey().getName(),
                        "state",
                        entry.getValue().syncStatus().getLabel()));
        if (previousReport != null
                && previousReport.syncStatus() != SyncStatus.APPLIED
                && report.syncStatus() == SyncStatus.APPLIED) {
            log.info("recovered", "router", report.deviceName());
        }
    }

    private void logHealthChanges(HealthReport result) {
        result.changedResults().entrySet().stream().limit(MAX_LOGGED_CONFIGS).forEach(entry -> {
            Object[] fields = {
                "router",
                result.deviceName(),
                "config",
                entry.getKey().getName(),
                "health",
                entry.getValue().health().getLabel()
            };
            if (entry.getValue().health() == Health.UP) {
                log.info("up", fields);
            } else {
                log.warning(Strings.nullToEmpty(entry.getValue().message()), fields);
            }
        });
    }

    private void logEvent(boolean isError, String message, Object... fields) {
        if (isError) {
            log.error(message, fields);
        } else {
            log.info(message, fields);
        }
    }
}
