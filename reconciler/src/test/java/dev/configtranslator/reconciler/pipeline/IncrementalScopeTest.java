package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.reconciler.fixture.InMemoryLabFixture;
import dev.configtranslator.reconciler.fixture.IncrementalScopeScenario;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs {@link IncrementalScopeScenario} in memory. */
class IncrementalScopeTest {
    private static final int DEVICE_COUNT = 12;

    static IntStream generateSeeds() {
        return IntStream.range(0, Math.ceilDiv(Integer.getInteger("histories", 24), DEVICE_COUNT));
    }

    @ParameterizedTest
    @MethodSource("generateSeeds")
    void incrementalAndFullReadsProduceSameState(int seed) {
        IncrementalScopeScenario.compareFixtures(
                seed,
                new InMemoryLabFixture(),
                new InMemoryLabFixture(),
                fixture -> IntStream.range(0, DEVICE_COUNT)
                        .mapToObj(i -> fixture.addDevice("r" + i))
                        .toList());
    }
}
