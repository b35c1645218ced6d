package dev.configtranslator.daemon.kubernetes;

import com.google.common.base.Ticker;
import java.time.Duration;

/** A ticker that advances only when a test calls {@link #advanceSeconds}. */
final class ManualTicker extends Ticker {
    private Duration elapsedTime = Duration.ZERO;

    void advanceSeconds(int seconds) {
        elapsedTime = elapsedTime.plusSeconds(seconds);
    }

    @Override
    public long read() {
        return elapsedTime.toNanos();
    }
}
