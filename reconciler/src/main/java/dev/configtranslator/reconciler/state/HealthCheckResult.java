package dev.configtranslator.reconciler.state;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The last result of one Config's health checks.
 *
 * @param message the failing path and its value; null if the Config is up
 * @param changeCount the number of consecutive changes, each within {@code FLAP_WINDOW} of the previous one; 0 for the
 *     first result of a version
 */
public record HealthCheckResult(Health health, @Nullable String message, Instant timestamp, int changeCount) {
    public static final HealthCheckResult NOT_CHECKED =
            new HealthCheckResult(Health.UNKNOWN, "its state has not been read yet", Instant.EPOCH, -1);
    public static final HealthCheckResult ALWAYS_UP = new HealthCheckResult(Health.UP, null, Instant.EPOCH, 0);

    private static final int FLAP_THRESHOLD = 4;
    private static final Duration FLAP_WINDOW = Duration.ofMinutes(15);

    /**
     * Returns the result to record after {@code observed}. A flapping result stays DEGRADED, which limits writes to the
     * status branch.
     */
    public HealthCheckResult withObservation(HealthCheckResult observed) {
        boolean isRecent = timestamp.plus(FLAP_WINDOW).isAfter(observed.timestamp);
        if (changeCount >= FLAP_THRESHOLD) {
            return isRecent
                    ? this
                    : new HealthCheckResult(observed.health, observed.message, observed.timestamp, FLAP_THRESHOLD - 1);
        }
        if (health == observed.health && Objects.equals(message, observed.message)) {
            return this;
        }
        if (equals(NOT_CHECKED)) {
            return observed.health == Health.UP ? ALWAYS_UP : observed;
        }
        int newChangeCount = isRecent ? changeCount + 1 : 1;
        return newChangeCount < FLAP_THRESHOLD
                ? new HealthCheckResult(observed.health, observed.message, observed.timestamp, newChangeCount)
                : new HealthCheckResult(
                        Health.DEGRADED,
                        "flapping: " + (observed.message == null ? message : observed.message),
                        observed.timestamp,
                        newChangeCount);
    }

    /** Returns whether this version has not been up yet, and so may still be starting. */
    public boolean isStarting() {
        return health != Health.UP && changeCount <= 0;
    }
}
