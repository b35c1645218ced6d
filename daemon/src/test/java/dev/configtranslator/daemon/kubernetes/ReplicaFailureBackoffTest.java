package dev.configtranslator.daemon.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class ReplicaFailureBackoffTest {
    private final ReplicaFailureBackoff backoff = new ReplicaFailureBackoff(Duration.ofSeconds(1));
    private long nowSeconds;

    private long measureBackoffAfterFailure() {
        long failureTimeSeconds = nowSeconds;
        backoff.updateAndCheckActive(true, Duration.ofSeconds(nowSeconds));
        while (backoff.updateAndCheckActive(false, Duration.ofSeconds(nowSeconds))) {
            nowSeconds++;
        }
        return nowSeconds - failureTimeSeconds;
    }

    @Test
    void doublesOnRepeatedFailureAndResetsAfterMaximumDuration() {
        assertThat(backoff.updateAndCheckActive(false, Duration.ZERO)).isFalse();
        var backoffSeconds = new ArrayList<Long>();
        for (int i = 0; i < 8; i++) {
            backoffSeconds.add(measureBackoffAfterFailure());
        }
        nowSeconds += 256;
        backoffSeconds.add(measureBackoffAfterFailure());
        assertThat(backoffSeconds).containsExactly(4L, 8L, 16L, 32L, 64L, 128L, 256L, 256L, 4L);
    }
}
