package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.ExternalPrograms;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.reconciler.fixture.InMemoryLabFixture;
import dev.configtranslator.reconciler.fixture.RandomFleetScenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs {@link RandomFleetScenario} in memory. */
class ReconcilerPropertyTest {
    static IntStream generateSeeds() {
        return RandomFleetScenario.generateSeeds(200);
    }

    @ParameterizedTest
    @MethodSource("generateSeeds")
    @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void removingAllServicesLeavesExactlyUnmanagedConfig(int seed) {
        new RandomFleetScenario(new InMemoryLabFixture(), seed).runSteps(_ -> {});
    }

    @Test
    @Tag("external")
    void yanglintAcceptsEveryIntermediateState(@TempDir Path directory) throws IOException {
        var states = new TreeSet<String>();
        new RandomFleetScenario(new InMemoryLabFixture(), -1)
                .runSteps(editor -> states.add(editor.getRunningJson().replace('\'', '"')));
        var command = new ArrayList<>(List.of(
                "yanglint",
                "-t",
                "config",
                TestPaths.LAB_YANG.resolve("lab.yang").toString(),
                TestPaths.LAB_YANG.resolve("lab-extra.yang").toString()));
        for (String state : states) {
            command.add(Files.writeString(directory.resolve(command.size() + ".json"), state)
                    .toString());
        }

        assertThat(ExternalPrograms.runProcess(command)).isEqualTo(new CommandResult(0, "", ""));
        assertThat(states).hasSizeGreaterThan(200);
    }
}
