package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EndToEndExtension.class)
class HealthIT {
    private static final String INTERFACE_NAME = "GigabitEthernet0/0/0/2";

    private EndToEndFixture fixture;

    @Test
    void statusPrintsHealthOfServicesChildResourcesAndDevices() {
        fixture.git.writeFile(
                "services/v.yaml",
                buildResourceYaml(
                        "L3VPN",
                        "v",
                        "sites: [{name: x, deviceName: edge01, interface: Gi0/0/0/5, vlan: 7}, {name: y, deviceName: edge03, interface: Gi0/0/0/5, vlan: 7}]"));
        fixture.devices.getDevice("edge03").setPortFailed("GigabitEthernet0/0/0/5", true);
        fixture.pushAndDeploy();

        assertThat(fixture.cli.runSuccessfully("status", "a").stdout())
                .contains("Applied, Down", "xconnect-name=120]/state is \"l2vpn-xc-state-down\"");
        assertThat(fixture.cli.runSuccessfully("status", "v").stdout())
                .contains("Applied, Degraded")
                .containsPattern("L3VPNSite v.y +Applied +Down")
                .containsPattern("L3VPNSite v.x +Applied +Up");
        assertThat(fixture.cli
                        .runSuccessfully("status", "v", "--output", "json")
                        .parseJson()
                        .getMappings("services")
                        .getFirst()
                        .getText("health"))
                .isEqualTo("Degraded");

        fixture.devices.servers.get("edge02").close();
        fixture.cli.run("reconcile");
        assertThat(fixture.cli.runSuccessfully("status", "edge02").stdout())
                .startsWith("edge02 (zone0): Unreachable, Unknown");
    }

    @Test
    void waitSucceedsOnlyWhenPushedCommitIsAppliedAndUp() {
        fixture.devices.configureLoopbacks();
        fixture.pushAndDeploy();
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        String commit = fixture.git.commitAndPush();
        assertWaitTimesOut("is not translated yet");
        fixture.cli.runSuccessfully("immediate");
        assertWaitTimesOut("Pending");
        fixture.devices.getDevice("edge02").setPortFailed(INTERFACE_NAME, true);
        fixture.cli.runSuccessfully("reconcile");
        assertWaitTimesOut("Down: edge0");

        // No reconcile follows, so the Up result must come from the status command's own health check.
        fixture.devices.getDevice("edge02").setPortFailed(INTERFACE_NAME, false);
        assertThat(fixture.cli.runSuccessfully("status", "a", "--wait").stdout())
                .contains("Applied, Up");
        assertFails(fixture.cli.run("status", "d", "--wait"), 2, "no service or device");

        fixture.cli.environment.keySet().removeAll(List.of("GNMI_USERNAME", "IN_REPO_PATH"));
        assertFails(fixture.cli.run("status", "a", "--wait"), 2, "--commit");
        assertThat(fixture.cli
                        .run("status", "a", "--wait", "--commit", commit, "--timeout", "1ms")
                        .exitCode())
                .isEqualTo(1);
    }

    private void assertWaitTimesOut(String expectedMessage) {
        CommandResult result = fixture.cli.run("status", "a", "--wait", "--timeout", "1ms");
        assertThat(result.exitCode() + result.stderr())
                .startsWith("1")
                .contains("error: a is not up after", expectedMessage);
    }

    @Test
    void daemonRechecksStartingServiceAndUpdatesHealthMetrics() {
        fixture.git.commitAndPush();
        try (var daemon = new CliProcess(fixture, "polling", "--reconcile", "--interval", "200ms")) {
            daemon.waitUntil(() -> daemon.readMetric("config_translator_service_health{health=\"down\"}") == 1);
            fixture.devices.configureLoopbacks();
            fixture.cli.environment.remove("GNMI_USERNAME");
            assertThat(fixture.cli
                            .runSuccessfully("status", "a", "--wait", "--timeout", "60s")
                            .stdout())
                    .contains("Applied, Up");
            daemon.waitUntil(() -> daemon.readMetric("config_translator_service_health{health=\"up\"}") == 1);
            assertThat(daemon.readMetric("config_translator_services{state=\"applied\"}"))
                    .isEqualTo(1);
        }
    }
}
