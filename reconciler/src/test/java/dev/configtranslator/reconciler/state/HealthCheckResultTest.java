package dev.configtranslator.reconciler.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HealthCheckResultTest {
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

    private static HealthCheckResult createResult(boolean up, int minute) {
        return new HealthCheckResult(
                up ? Health.UP : Health.DOWN, up ? null : "down", START.plus(Duration.ofMinutes(minute)), 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void boundsWritesWhileFlappingAndEndsAtActualHealth(int seed) {
        var random = new Random(seed);
        HealthCheckResult recordedResult = HealthCheckResult.NOT_CHECKED;
        int writeCount = 0;
        for (int minute = 0; minute < 600; minute++) {
            HealthCheckResult nextResult = recordedResult.withObservation(createResult(random.nextBoolean(), minute));
            writeCount += nextResult.equals(recordedResult) ? 0 : 1;
            recordedResult = nextResult;
        }
        assertThat(writeCount).isLessThanOrEqualTo(4 + 2 * 600 / 15);
        assertThat(recordedResult
                        .withObservation(createResult(seed % 2 == 0, 616))
                        .health())
                .isEqualTo(seed % 2 == 0 ? Health.UP : Health.DOWN);
    }

    @Test
    void recordsInfrequentChangesImmediately() {
        HealthCheckResult recordedResult = HealthCheckResult.NOT_CHECKED;
        for (int changeIndex = 0; changeIndex < 10; changeIndex++) {
            HealthCheckResult actualResult = createResult(changeIndex % 2 == 0, 20 * changeIndex);
            recordedResult = recordedResult.withObservation(actualResult);
            assertThat(recordedResult.health()).isEqualTo(actualResult.health());
        }
    }
}
