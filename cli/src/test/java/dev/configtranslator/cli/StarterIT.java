package dev.configtranslator.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.TestPaths;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class StarterIT extends AbstractStarterIT {
    @Override
    Path getYangDirectory() {
        return TestPaths.STARTER_YANG;
    }

    @Test
    void demoTerminatesAndIgnoresUserSettings() {
        CommandResult result = fixture.cli.runSuccessfully("demo");

        assertThat(result.stdout())
                .contains(
                        "Source-Commit: ",
                        "kind: Config",
                        "+ interface-configuration act GigabitEthernet0/0/0/2.200",
                        "-       outer-range1-low 999",
                        "is halted in wave 1",
                        "No rollout is in progress");
        assertThat(result.stderr()).isEmpty();
        assertThat(fixture.git.fetchTipId("main")).isEmpty();
        assertThat(fixture.devices.countTransactions()).isZero();
    }

    @Test
    void initDoesNotOverwriteExistingFiles() {
        fixture.git.writeFile("nodes/edge01.yaml", "mine");

        assertThat(fixture.cli.run("init", fixture.git.workTree.toString()).exitCode())
                .isEqualTo(2);
        assertThat(fixture.git.readFile("nodes/edge01.yaml")).isEqualTo("mine");
    }
}
