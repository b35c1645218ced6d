package dev.configtranslator.model.retry;

import com.google.common.collect.Comparators;
import java.time.Duration;

/** A delay that starts at {@code initialDelay} and doubles with each retry, up to {@code maxDelay}. */
public record ExponentialBackoff(Duration initialDelay, Duration maxDelay) {
    /** Prevents overflow. It is enough to take a millisecond to 49 days. */
    private static final int MAX_EXPONENT = 32;

    /**
     * Returns {@code initialDelay} times 2 to the power of {@code exponent}, or {@code maxDelay} if that is shorter.
     */
    public Duration getDelay(int exponent) {
        return Comparators.min(initialDelay.multipliedBy(1L << Math.clamp(exponent, 0, MAX_EXPONENT)), maxDelay);
    }
}
