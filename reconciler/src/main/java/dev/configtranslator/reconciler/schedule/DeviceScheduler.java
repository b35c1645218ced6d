package dev.configtranslator.reconciler.schedule;

import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.secret.CredentialProvider;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.retry.ExponentialBackoff;
import dev.configtranslator.reconciler.health.HealthReport;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tracks when each device may be contacted again after a failure, and which devices are still starting. Thread-safe.
 */
public final class DeviceScheduler {
    private static final ExponentialBackoff NO_BACKOFF = new ExponentialBackoff(Duration.ZERO, Duration.ZERO);
    private static final ExponentialBackoff FAILURE_BACKOFF =
            new ExponentialBackoff(Duration.ofSeconds(5), Duration.ofSeconds(320));

    /** Only a resync retries rejected credentials, because repeated attempts may lock the account. */
    private static final ExponentialBackoff AUTHENTICATION_BACKOFF =
            new ExponentialBackoff(Duration.ofDays(365), Duration.ofDays(365));

    /**
     * How long after a transaction a service may still be starting: signalling takes time, and the remote end may be in
     * another zone.
     */
    private static final Duration STARTUP_PERIOD = Duration.ofMinutes(2);

    private final InstantSource clock;
    private final ExponentialBackoff failureBackoff;
    private final ExponentialBackoff authenticationBackoff;
    private final Map<DeviceId, BackoffState> backoffStates = new ConcurrentHashMap<>();
    private final Map<DeviceId, Instant> startupDeadlines = new ConcurrentHashMap<>();

    /** The version of the credentials that a device rejected, by Secret name. */
    private final Map<String, String> rejectedCredentials = new ConcurrentHashMap<>();

    private volatile boolean stopping;

    private record BackoffState(int exponent, Instant retryAt) {}

    private DeviceScheduler(
            InstantSource clock, ExponentialBackoff failureBackoff, ExponentialBackoff authenticationBackoff) {
        this.clock = clock;
        this.failureBackoff = failureBackoff;
        this.authenticationBackoff = authenticationBackoff;
    }

    /** Creates a scheduler for a single run. It has no backoff, because no later run would make the attempt. */
    public static DeviceScheduler createOneShot(InstantSource clock) {
        return new DeviceScheduler(clock, NO_BACKOFF, NO_BACKOFF);
    }

    /** Creates a scheduler for all runs of a daemon. */
    public static DeviceScheduler createWatching(InstantSource clock) {
        return new DeviceScheduler(clock, FAILURE_BACKOFF, AUTHENTICATION_BACKOFF);
    }

    /** Returns false during the backoff after a failure. */
    public boolean mayAttempt(DeviceId device) {
        BackoffState backoff = backoffStates.get(device);
        return backoff == null || !clock.instant().isBefore(backoff.retryAt());
    }

    public void recordSuccess(DeviceId device) {
        backoffStates.remove(device);
    }

    public void recordFailure(ManagedDevice device, DeviceException.Kind kind, CredentialProvider credentials) {
        boolean isAuthentication = kind == DeviceException.Kind.AUTHENTICATION;
        if (isAuthentication) {
            rejectedCredentials.computeIfAbsent(
                    device.getIdentity().endpoint().secretName(), credentials::computeVersion);
        }
        ExponentialBackoff backoff = isAuthentication ? authenticationBackoff : failureBackoff;
        backoffStates.compute(device.id(), (_, previousState) -> {
            int exponent = previousState == null ? 0 : previousState.exponent() + 1;
            return new BackoffState(exponent, clock.instant().plus(backoff.getDelay(exponent)));
        });
    }

    /** Returns true, once per change, if rejected credentials have since changed. */
    public boolean detectChangedCredentials(CredentialProvider credentials) {
        return rejectedCredentials
                .entrySet()
                .removeIf(entry -> !List.of("", entry.getValue()).contains(credentials.computeVersion(entry.getKey())));
    }

    /**
     * Begins the startup period of {@code changedDevices}, which have accepted a transaction, and ends the expired
     * ones.
     */
    public void recordTransactions(List<DeviceId> changedDevices) {
        Instant now = clock.instant();
        startupDeadlines.values().removeIf(now::isAfter);
        changedDevices.forEach(device -> startupDeadlines.put(device, now.plus(STARTUP_PERIOD)));
    }

    public void recordHealth(HealthReport report) {
        if (!report.starting()) {
            startupDeadlines.remove(report.deviceId());
        }
    }

    public boolean isStarting(DeviceId device) {
        Instant deadline = startupDeadlines.get(device);
        return deadline != null && !clock.instant().isAfter(deadline);
    }

    /** Returns whether a recently applied Config is not up yet, so that its health should be checked again soon. */
    public boolean hasStartingDevices() {
        return !startupDeadlines.isEmpty();
    }

    /** Makes a run in progress end after its current pass. */
    public void stop() {
        stopping = true;
    }

    public boolean isStopping() {
        return stopping;
    }
}
