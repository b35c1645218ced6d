package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The arguments, exit codes and output of a reconcile that fails. */
@ExtendWith(EndToEndExtension.class)
class ReconcileIT {
    private EndToEndFixture fixture;

    @Test
    void reportsRejectionConflictAndHostNameMismatch() {
        fixture.pushAndDeploy();
        fixture.faults.rejectTransactions("edge02", "desc2");
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fixture.git.commitAndPush();
        CommandResult result = fixture.cli.run("immediate", "--reconcile");
        assertThat(result.exitCode() + result.stderr())
                .startsWith("1error: edge02: service-a-edge02: Failed: ")
                .contains("no such port", "note: deferred: a is pinned");
        assertThat(fixture.cli.runSuccessfully("status", "a").stdout())
                .contains("Failed", "no such port", "pinned to its previous version, because edge02");
        assertThat(fixture.cli.runSuccessfully("history", "a").stdout())
                .contains("Transaction on edge02: rejected", "no such port");
        fixture.git.replaceInFile(TUNNEL_FILE, "desc2", "desc1");
        fixture.pushAndDeploy();

        fixture.devices.setDescriptionOutOfBand("edge03", "GigabitEthernet0/0/0/2.201", "theirs");
        fixture.git.writeFile("services/b.yaml", buildTunnelYaml("b", 201, 121, "edge03", "edge03"));
        fixture.git.commitAndPush();
        result = fixture.cli.run("immediate", "--reconcile");
        assertFails(result, 1, "edge03: service-b-edge03: Conflict: ");
        assertThat(result.stdout()).contains("1 router checked");

        fixture.git.replaceInFile("nodes/edge03.yaml", "insecure: true", "insecure: true\n  hostName: pe3");
        fixture.git.replaceInFile("services/b.yaml", "201", "202");
        fixture.git.commitAndPush();
        CommandResult mismatchResult = fixture.cli.run("immediate", "--reconcile");
        assertThat(mismatchResult.exitCode() + mismatchResult.stderr())
                .startsWith("1error: edge03: hostname mismatch")
                .contains("actual \"edge03\"");
    }

    @Test
    void blocksManualMassDeleteUntilItIsConfirmed() {
        fixture.git.addTunnels(8);
        IntStream.rangeClosed(1, 8)
                .forEach(i -> fixture.git.replaceInFile("services/t" + i + ".yaml", "edge02", "edge03"));
        fixture.pushAndDeploy();
        int transactionCount = fixture.devices.countTransactions();
        fixture.git.deleteDeviceConfigsFiles(path -> path.startsWith("configurations/") && path.contains("service-t"));

        assertFails(fixture.cli.run("reconcile", "--zone", "zone1"), 1, "8 services", "--allow-mass-delete 8");
        assertThat(fixture.devices.countTransactions()).isEqualTo(transactionCount);

        fixture.cli.runSuccessfully("reconcile", "--allow-mass-delete", "8");
        assertThat(fixture.devices.readRunningConfig("edge01"))
                .contains("2.200")
                .doesNotContain("2.1\"");
    }
}
