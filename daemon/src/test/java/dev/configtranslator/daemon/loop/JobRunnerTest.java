package dev.configtranslator.daemon.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.daemon.log.EventLog;
import dev.configtranslator.model.error.EnvironmentException;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobRunnerTest {
    private static final Instant NOW = Instant.parse("2026-01-02T03:04:05Z");

    private final SimpleMeterRegistry meterRegistry = new SimpleMeterRegistry();
    private final List<Boolean> triggeredFlags = new ArrayList<>();
    private JobRunner runner;

    /** Executes one element of {@code runs} in each run, with an interval of zero, and then stops. */
    private void executeRuns(Runnable... runs) throws InterruptedException {
        Job job = triggered -> {
            triggeredFlags.add(triggered);
            if (triggeredFlags.size() == runs.length) {
                runner.stop();
            }
            runs[triggeredFlags.size() - 1].run();
            return Job.Outcome.DONE;
        };
        runner = new JobRunner(
                "test",
                job,
                Duration.ZERO,
                new EventLog(new PrintWriter(new StringWriter()), false, InstantSource.system()),
                meterRegistry,
                InstantSource.fixed(NOW));
        runner.start();
        assertThat(runner.awaitStop(Duration.ofMinutes(1))).isTrue();
    }

    @Test
    void coalescesTriggersDuringRunIntoOneRun() throws InterruptedException {
        executeRuns(() -> IntStream.range(0, 100).forEach(_ -> runner.triggerRun()), () -> {}, () -> {});

        assertThat(triggeredFlags).containsExactly(true, true, false);
    }

    @Test
    void publishesTimeOfLastSuccess() throws InterruptedException {
        executeRuns(() -> {});

        assertThat(meterRegistry
                        .get("config_translator.last_success.timestamp.seconds")
                        .gauge()
                        .value())
                .isEqualTo((double) NOW.getEpochSecond());
    }

    @Test
    void isUnhealthyFromThirdConsecutiveFailureUntilSuccess() throws InterruptedException {
        var healthBeforeRuns = new ArrayList<Boolean>();
        Runnable success = () -> healthBeforeRuns.add(runner.isHealthy());
        Runnable failure = () -> {
            success.run();
            throw new EnvironmentException("simulated failure");
        };

        executeRuns(success, failure, failure, failure, success, success);

        assertThat(healthBeforeRuns).containsExactly(false, true, true, true, false, true);
    }

    @ParameterizedTest
    @CsvSource({"1, 30, 5, 10", "3, 30, 20, 40", "99, 30, 150, 300", "99, 1, 5, 10", "1, 3600, 5, 10"})
    void doublesBackoffUpToLimitWithJitter(
            int retryCount, int intervalSeconds, int expectedMinSeconds, int expectedMaxSeconds) {
        assertThat(JobRunner.computeBackoff(retryCount, Duration.ofSeconds(intervalSeconds), 0))
                .hasSeconds(expectedMinSeconds);
        assertThat(JobRunner.computeBackoff(retryCount, Duration.ofSeconds(intervalSeconds), 1))
                .hasSeconds(expectedMaxSeconds);
    }
}
