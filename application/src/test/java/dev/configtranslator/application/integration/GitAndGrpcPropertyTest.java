package dev.configtranslator.application.integration;

import dev.configtranslator.reconciler.fixture.RandomFleetScenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs {@link RandomFleetScenario} over real Git and gRPC. */
class GitAndGrpcPropertyTest {
    static IntStream generateSeeds() {
        return RandomFleetScenario.generateSeeds(50);
    }

    @ParameterizedTest
    @MethodSource("generateSeeds")
    @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void removingAllServicesLeavesExactlyUnmanagedConfig(int seed, @TempDir Path directory) throws IOException {
        try (var fixture = new GitAndGrpcLabFixture(directory)) {
            new RandomFleetScenario(fixture, seed).runSteps(_ -> {});
        }
    }
}
