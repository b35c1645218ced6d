package dev.configtranslator.model.retry;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExponentialBackoffTest {
    @ParameterizedTest
    @CsvSource({"0, 5", "1, 10", "5, 160", "6, 300", "64, 300", "2147483647, 300"})
    void doublesDelayUpToMaximum(int exponent, int expectedSeconds) {
        var backoff = new ExponentialBackoff(Duration.ofSeconds(5), Duration.ofMinutes(5));

        assertThat(backoff.getDelay(exponent)).hasSeconds(expectedSeconds);
    }
}
