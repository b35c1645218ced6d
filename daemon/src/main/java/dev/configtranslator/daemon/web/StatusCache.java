package dev.configtranslator.daemon.web;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.application.query.TranslatorStateReader;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.core.storage.PageCache;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Caches the latest {@link StatusOverview} for the API and the metrics. It is refreshed only on demand, and only for
 * the devices that have changed.
 */
public final class StatusCache {
    private static final Duration MIN_REFRESH_INTERVAL = Duration.ofSeconds(2);

    /** A request waits this long for a refresh, and then uses the cached snapshot. */
    private static final Duration REFRESH_TIMEOUT = Duration.ofSeconds(1);

    private final GitFleetRepository repository;
    private final InstantSource clock;
    private final PageCache pageCache = new PageCache();
    private final Map<DeviceId, CachedEntry> entriesByDevice = new ConcurrentHashMap<>();
    private volatile @Nullable OverviewSnapshot snapshot;
    private volatile String lastError = "";
    private CompletableFuture<?> refreshFuture = CompletableFuture.completedFuture("");
    private Instant lastRefreshTime = Instant.MIN;

    private record CachedEntry(List<Object> cacheKey, StatusEntry entry) {}

    /** {@code repository} must have its own mirror. */
    public StatusCache(GitFleetRepository repository, InstantSource clock) {
        this.clock = clock;
        this.repository = repository;
    }

    /**
     * Waits up to {@code initialLoadTimeout} if there is no snapshot yet, and returns empty if that timeout expires.
     */
    Optional<OverviewSnapshot> awaitSnapshot(Duration initialLoadTimeout) {
        startRefreshIfStale()
                .copy()
                .completeOnTimeout(
                        null,
                        (snapshot == null ? initialLoadTimeout : REFRESH_TIMEOUT).toMillis(),
                        TimeUnit.MILLISECONDS)
                .join();
        return findCachedSnapshot();
    }

    Optional<OverviewSnapshot> findCachedSnapshot() {
        return Optional.ofNullable(snapshot);
    }

    /** Returns the error message of the last refresh, or the empty string if it succeeded. */
    String getLastError() {
        return lastError;
    }

    GitFleetRepository getRepository() {
        return repository;
    }

    private synchronized CompletableFuture<?> startRefreshIfStale() {
        if (refreshFuture.isDone() && lastRefreshTime.isBefore(clock.instant().minus(MIN_REFRESH_INTERVAL))) {
            lastRefreshTime = clock.instant();
            refreshFuture = CompletableFuture.runAsync(
                    this::refreshSnapshot,
                    task -> Thread.ofPlatform().name("view").daemon().start(task));
        }
        return refreshFuture;
    }

    private void refreshSnapshot() {
        try {
            OverviewSnapshot previousSnapshot = snapshot;
            if (previousSnapshot == null
                    || !repository
                            .fetchVersion()
                            .equals(Optional.of(
                                    previousSnapshot.getOverview().getFleet().getVersion()))) {
                snapshot = repository.withFleetSnapshot(this::buildSnapshot);
            }
            lastError = "";
        } catch (RuntimeException | OutOfMemoryError e) {
            lastError = MessageFormatter.describeFailure(e);
        }
    }

    private OverviewSnapshot buildSnapshot(FleetSnapshot fleet) {
        var translatorState = new TranslatorStateReader(fleet.tip(), repository.rootDirectory(), pageCache);
        entriesByDevice
                .keySet()
                .retainAll(fleet.devices().stream().map(ManagedDevice::id).collect(Collectors.toSet()));
        List<StatusEntry> deviceEntries = StatusOverview.getConstrainedDevices(fleet).stream()
                .map(device -> {
                    List<Object> cacheKey = Arrays.asList(
                            device.getName(),
                            device.error(),
                            device.pauses(),
                            device.constraints().pins(),
                            device.computeFingerprint(fleet.tip()),
                            fleet.statusSnapshot().findRecordHash(device.id()));
                    return requireNonNull(entriesByDevice.compute(
                                    device.id(),
                                    (_, cachedEntry) -> cachedEntry != null
                                                    && cachedEntry.cacheKey().equals(cacheKey)
                                            ? cachedEntry
                                            : new CachedEntry(
                                                    cacheKey, StatusEntry.ofDevice(device, fleet, translatorState))))
                            .entry();
                })
                .toList();
        return new OverviewSnapshot(StatusOverview.of(fleet, translatorState, deviceEntries));
    }
}
