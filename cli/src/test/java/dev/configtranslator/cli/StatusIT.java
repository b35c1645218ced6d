package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EndToEndExtension.class)
class StatusIT {
    private static final String SUBINTERFACE_PATH =
            "/interface-configurations/interface-configuration[interface-name=GigabitEthernet0/0/0/2.200]";

    private EndToEndFixture fixture;

    @Test
    void printsSummaryDriftAndUnreachableDevice() {
        fixture.pushAndDeploy();
        assertThat(fixture.cli.runSuccessfully("status").stdout())
                .contains("1 service, 1 Applied; 3 routers, 3 Applied");

        for (int driftCount = 0; driftCount < 2; driftCount++) {
            fixture.devices.setDescriptionOutOfBand("edge01", "GigabitEthernet0/0/0/2.200", "testing");
            fixture.cli.runSuccessfully("reconcile");
        }
        assertThat(fixture.cli.runSuccessfully("status", "a").stdout()).contains("Drifted", "resume a");
        assertThat(fixture.cli.runSuccessfully("resume", "a").stdout())
                .contains("edge01 (zone0): 1 transaction would be sent", "-   description testing");
        assertFails(fixture.cli.run("resume", "b1"), 2, "no service or device");

        fixture.devices.servers.get("edge02").close();
        fixture.cli.run("immediate", "--reconcile");
        assertThat(fixture.devices.readRunningConfig("edge01")).contains("desc1");
        fixture.cli.run("reconcile");
        assertThat(fixture.cli.runSuccessfully("status", "edge02").stdout()).startsWith("edge02 (zone0): Unreachable");
    }

    @Test
    void blameListsOwnersOverriddenValuesAndSourceFiles() {
        fixture.git.writeFile("services/label.yaml", """
                apiVersion: config.sdcio.dev/v1alpha1
                kind: Config
                metadata: {name: label, labels: {config.sdcio.dev/targetName: edge01}}
                spec: {priority: 5, config: [{path: "%s[active=act]/description", value: urgent}]}
                """.formatted(SUBINTERFACE_PATH));
        fixture.pushAndDeploy();
        fixture.devices.setDescriptionOutOfBand("edge01", "Loopback0", "by hand");

        assertThat(fixture.cli.runSuccessfully("blame", "edge01").stdout())
                .contains(
                        "description = \"urgent\"  Config label (services/label.yaml, priority 5)\n    overrides \"desc1\" of L2Tunnel a (services/a.yaml, priority 20)",
                        "description = \"by hand\"  unmanaged",
                        "control-word = \"enable\"  L2Tunnel a");
        assertThat(fixture.cli
                        .runSuccessfully(
                                "blame", "edge01", SUBINTERFACE_PATH + "/ethernet-service/rewrite", "--output", "json")
                        .parseJson()
                        .getMappings("leaves"))
                .singleElement()
                .extracting(leaf ->
                        leaf.getText("value") + " " + leaf.getMapping("owner").getText("file"))
                .isEqualTo("pop1 services/a.yaml");

        fixture.devices.servers.get("edge01").close();
        CommandResult offlineResult = fixture.cli.run("blame", "edge01");
        assertFails(offlineResult, 1, "showing the applied configuration");
        assertThat(offlineResult.stdout()).contains("urgent").doesNotContain("by hand");
    }
}
