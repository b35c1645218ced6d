package dev.configtranslator.daemon.kubernetes;

import dev.configtranslator.model.retry.ExponentialBackoff;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The period after a failure during which a replica acquires work only as a fallback. Successful runs do not end it,
 * because the replica holds no shards during them.
 */
final class ReplicaFailureBackoff {
    private static final int INITIAL_LEASE_MULTIPLIER = 4;
    private static final int MAX_LEASE_MULTIPLIER = 256;

    private final ExponentialBackoff backoff;
    private int repeatedFailureCount;
    private @Nullable Duration endTime;
    private boolean wasFailing;

    ReplicaFailureBackoff(Duration leaseDuration) {
        backoff = new ExponentialBackoff(
                leaseDuration.multipliedBy(INITIAL_LEASE_MULTIPLIER), leaseDuration.multipliedBy(MAX_LEASE_MULTIPLIER));
    }

    /**
     * Records the current {@code failing} state and returns whether the backoff is active. {@code now} may be measured
     * from any fixed origin.
     */
    boolean updateAndCheckActive(boolean failing, Duration now) {
        if (failing && !wasFailing) {
            boolean repeatedFailure = endTime != null && now.compareTo(endTime.plus(backoff.maxDelay())) < 0;
            repeatedFailureCount = repeatedFailure ? repeatedFailureCount + 1 : 0;
        }
        wasFailing = failing;
        endTime = failing ? now.plus(backoff.getDelay(repeatedFailureCount)) : endTime;
        return endTime != null && now.compareTo(endTime) < 0;
    }
}
