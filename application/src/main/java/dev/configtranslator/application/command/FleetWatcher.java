package dev.configtranslator.application.command;

import com.google.common.collect.Comparators;
import dev.configtranslator.model.progress.ProgressListener;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.pipeline.ReconcilePipeline;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import dev.configtranslator.reconciler.pipeline.RunResult;
import dev.configtranslator.reconciler.schedule.DeviceObservationCache;
import dev.configtranslator.reconciler.schedule.DeviceScheduler;
import dev.configtranslator.reconciler.schedule.RunMode;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/**
 * Reconciles a fleet for a daemon: when the repository changes, and in periodic resyncs that repair drift. Only {@link
 * #onSchemaChanged} and {@link #stop} may be called during a run.
 */
public final class FleetWatcher {
    /**
     * A device's commit id can be missed or reused, so at this interval every device is read in full regardless of its
     * commit id.
     */
    private static final int RESYNCS_PER_FULL_READ = 12;

    private static final Duration WATCH_RETRY_INTERVAL = Duration.ofSeconds(10);

    private final FleetRepository repository;
    private final ReconcileSettings settings;
    private final Duration resyncInterval;
    private final InstantSource clock;
    private final DeviceScheduler scheduler;
    private final DeviceObservationCache observations = DeviceObservationCache.create();
    private final AtomicBoolean schemaChanged = new AtomicBoolean();
    private Instant nextResyncTime = Instant.MIN;
    private int resyncCount;
    private Optional<Instant> nextWakeTime = Optional.empty();
    private Optional<String> lastFleetVersion = Optional.empty();

    /** {@code needsRetry} is set if a device failed or is still starting, so that an early run may make progress. */
    public record Run(RunResult result, boolean needsRetry) {}

    public FleetWatcher(FleetRepository repository, ReconcileSettings settings, Duration resyncInterval) {
        this.repository = repository;
        this.settings = settings.withReporting(ProgressListener.NONE, 0);
        this.resyncInterval = resyncInterval;
        clock = settings.execution().clock();
        scheduler = DeviceScheduler.createWatching(clock);
    }

    /** Returns the zones to reconcile; all zones if empty. */
    public Set<String> getZones() {
        return settings.policy().zones();
    }

    /** Makes the next run a resync. */
    public void requestResync() {
        nextResyncTime = Instant.MIN;
    }

    /** Makes the next run read every device, because Configs that were committed before their schema have failed. */
    public void onSchemaChanged() {
        schemaChanged.set(true);
    }

    /**
     * Reconciles the zones that pass {@code ownsZone}. Returns empty if nothing is due and {@code triggered} is false.
     */
    public Optional<Run> reconcileIfDue(boolean triggered, Predicate<String> ownsZone) {
        if (scheduler.detectChangedCredentials(settings.connector().credentials())) {
            requestResync();
        }
        if (schemaChanged.getAndSet(false)) {
            requestResync();
            observations.clearConfigRevisions();
        }
        boolean resyncDue = !clock.instant().isBefore(nextResyncTime);
        if (!resyncDue
                && !triggered
                && nextWakeTime.filter(clock.instant()::isAfter).isEmpty()
                && repository.fetchVersion().equals(lastFleetVersion)) {
            return Optional.empty();
        }
        if (resyncDue && resyncCount++ % RESYNCS_PER_FULL_READ == 0) {
            observations.clearConfigRevisions();
        }
        RunResult result = new ReconcilePipeline(repository, settings.withZoneOwnership(ownsZone))
                .run(resyncDue ? RunMode.RESYNC : RunMode.CHANGES, scheduler, observations);
        lastFleetVersion = Optional.of(result.fleetVersion());
        if (resyncDue) {
            nextResyncTime = clock.instant().plus(resyncInterval);
        }
        boolean needsRetry =
                result.reports().stream().anyMatch(DeviceReport::isRetryable) || scheduler.hasStartingDevices();
        // The backoff of a failed device must not delay a rollout, so during a rollout that device is retried at a
        // fixed interval.
        nextWakeTime = result.wakeAt()
                .map(time -> needsRetry ? Comparators.min(time, clock.instant().plus(WATCH_RETRY_INTERVAL)) : time);
        return Optional.of(new Run(result, needsRetry));
    }

    /** Returns whether the last run left work that waits for a time or for another reconciler. */
    public boolean hasWaitingWork() {
        return nextWakeTime.isPresent();
    }

    /** Makes a run in progress end after its current pass. */
    public void stop() {
        scheduler.stop();
    }
}
