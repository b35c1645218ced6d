package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.model.document.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Acceptance tests of the starter. Each subclass supplies a YANG schema. */
abstract class AbstractStarterIT {
    private static final List<String> TUNNELS = List.of(
            buildTunnelYaml("one", 200, 120, "edge01", "edge02"),
            buildTunnelYaml("two", 201, 121, "edge01", "edge02"),
            buildTunnelYaml("three", 202, 122, "edge01", "edge01"));

    EndToEndFixture fixture;

    abstract Path getYangDirectory();

    /** Lets a subclass add assertions on the running configuration of {@code device}. */
    void verifyDevice(String device) {}

    @BeforeEach
    void startFixture(@TempDir Path directory) {
        fixture = EndToEndFixture.startWithStarter(directory, getYangDirectory());
    }

    @AfterEach
    void closeFixture() {
        fixture.close();
    }

    @ParameterizedTest(name = "tunnels {0}")
    @ValueSource(strings = {"0", "1", "2", "01", "02", "12", "012"})
    void createsTunnelCombinationAndDeletesTunnelsOneByOne(String combination) {
        var tunnelIndexes = new ArrayList<>(
                combination.chars().mapToObj(digit -> digit - '0').toList());
        tunnelIndexes.forEach(i -> fixture.git.writeFile("services/" + i + ".yaml", TUNNELS.get(i)));
        fixture.pushAndDeploy();
        assertThat(fixture.devices.getDevice("edge01").getCommitCount())
                .as("one transaction for all tunnels")
                .isEqualTo(1);
        while (!tunnelIndexes.isEmpty()) {
            assertTunnelsConfigured(tunnelIndexes);
            fixture.git.deletePath("services/" + tunnelIndexes.removeFirst() + ".yaml");
            fixture.pushAndDeploy();
        }
        assertThat(fixture.devices.servers.keySet())
                .allSatisfy(device ->
                        assertThat(fixture.devices.readRunningConfig(device)).isEqualTo("{}"));
    }

    private void assertTunnelsConfigured(List<Integer> tunnelIndexes) {
        for (String device : List.of("edge01", "edge02")) {
            String runningConfig = fixture.devices.readRunningConfig(device);
            for (int i = 0; i < TUNNELS.size(); i++) {
                boolean expected = tunnelIndexes.contains(i) && (i < 2 || device.equals("edge01"));
                assertThat(runningConfig.contains("\"interface-name\":\"GigabitEthernet0/0/0/2.20" + i + "\""))
                        .as(runningConfig)
                        .isEqualTo(expected);
                assertThat(runningConfig.contains("\"name\":\"12" + i + "\""))
                        .as(runningConfig)
                        .isEqualTo(expected);
                assertThat(runningConfig.contains("\"pseudowire-id\":12" + i))
                        .as(runningConfig)
                        .isEqualTo(expected && i < 2);
            }
            assertThat(runningConfig.contains("\"control-word\":\"enable\""))
                    .as(runningConfig)
                    .isEqualTo(tunnelIndexes.contains(0) || tunnelIndexes.contains(1));
            verifyDevice(device);
        }
    }

    @Test
    void zoneReconcilerConfiguresOnlyItsEndOfTunnel() {
        fixture.git.writeFile("services/a.yaml", buildTunnelYaml("a", 200, 120, "edge01", "edge03"));
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        assertThat(fixture.git.readManifests())
                .containsKeys(
                        "zone0/service/edge01/service-a-edge01.yaml", "zone1/service/edge03/service-a-edge03.yaml");

        fixture.cli.runSuccessfully("reconcile", "--zone", "zone1");
        assertThat(fixture.devices.readRunningConfig("edge03")).contains("\"neighbor\":\"10.10.10.10\"");
        assertThat(fixture.devices.readRunningConfig("edge01")).isEqualTo("{}");
        fixture.cli.runSuccessfully("reconcile", "--zone", "zone0");
        assertThat(fixture.devices.readRunningConfig("edge01")).contains("\"neighbor\":\"10.10.10.12\"");
        verifyDevice("edge03");

        fixture.git.deletePath("services/a.yaml");
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate", "--reconcile", "--zone", "zone0");
        fixture.cli.runSuccessfully("reconcile", "--zone", "zone1");
        assertThat(fixture.devices.readRunningConfig("edge01") + fixture.devices.readRunningConfig("edge03"))
                .isEqualTo("{}{}");
    }

    @Test
    void samplesCoexistAndLeaveOnlyPolicerAfterDeletion() {
        List<String> samples = List.of("l2tunnel.yaml", "l2link.yaml", "l3vpn.yaml");
        samples.forEach(name -> fixture.git.writeFile("services/" + name, fixture.git.readFile("samples/" + name)));
        fixture.git.writeFile(
                "services/local.yaml",
                fixture.git
                        .readFile("samples/l2link.yaml")
                        .replace("initech-backup", "local")
                        .replace("edge01", "edge02")
                        .replace("edge03", "edge02")
                        .replaceFirst("0/1", "0/7"));
        fixture.pushAndDeploy();
        fixture.devices.servers.keySet().forEach(this::verifyDevice);
        assertThat(fixture.devices.readRunningConfig("edge03"))
                .contains("\"pseudowire-id\":1000000", "\"address\":\"100.64.0.5\"", "\"as-index\":1000");
        int transactionCount = fixture.devices.countTransactions();
        fixture.cli.runSuccessfully("reconcile");
        assertThat(fixture.devices.countTransactions()).isEqualTo(transactionCount);

        samples.forEach(name -> fixture.git.deletePath("services/" + name));
        fixture.pushAndDeploy();

        assertThat(Json.read(fixture.devices.readRunningConfig("edge01"))
                        .asMapping("the running configuration")
                        .entries())
                .containsOnlyKeys("Cisco-IOS-XR-infra-policymgr-cfg:policy-manager");
    }

    @Test
    void vpnSiteChangeWritesOnlyItsDeviceAndRenameWritesNone() {
        String vpnFile = "services/vpn.yaml";
        fixture.git.writeFile(vpnFile, fixture.git.readFile("samples/l3vpn.yaml"));
        fixture.pushAndDeploy();
        String twoSiteYaml = fixture.git.readFile(vpnFile);
        String siteYamlFormat =
                "    - {name: %s, deviceName: edge02, interface: Gi0/0/0/3, vlan: %d, peerAS: 4200000001}\n";
        for (String additionalSites : List.of(
                siteYamlFormat.formatted("x", 1),
                siteYamlFormat.formatted("x", 2) + siteYamlFormat.formatted("y", 3),
                siteYamlFormat.formatted("y", 3),
                "")) {
            fixture.git.writeFile(vpnFile, twoSiteYaml + additionalSites);
            fixture.pushAndDeploy();
            verifyDevice("edge02");
            assertThat(fixture.devices.readRunningConfig("edge02").contains("vpn-1000"))
                    .isEqualTo(!additionalSites.isEmpty());
        }
        fixture.git.replaceInFile(vpnFile, "name: umbrella", "name: parasol");
        fixture.pushAndDeploy();

        assertThat(Maps.transformValues(
                        fixture.devices.servers, server -> server.getDevice().getCommitCount()))
                .isEqualTo(Map.of("edge01", 1, "edge02", 4, "edge03", 1));
    }

    @Test
    void swapsVlansAndPseudowiresOfTwoTunnels() {
        fixture.git.writeFile("services/a.yaml", TUNNELS.get(0));
        fixture.git.writeFile("services/b.yaml", TUNNELS.get(1).replace("desc1", "desc2"));
        fixture.pushAndDeploy();
        String originalConfig = fixture.devices.readRunningConfig("edge01");
        fixture.git.writeFile("services/a.yaml", TUNNELS.get(1).replace("two", "one"));
        fixture.git.writeFile(
                "services/b.yaml", TUNNELS.get(0).replace("one}", "two}").replace("desc1", "desc2"));
        fixture.pushAndDeploy();

        assertThat(fixture.devices.readRunningConfig("edge01"))
                .isEqualTo(originalConfig
                        .replace("desc1", "~")
                        .replace("desc2", "desc1")
                        .replace("~", "desc2"));
    }
}
