package dev.configtranslator.reconciler.rollout;

import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.RunOutcome;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A service is applied to all of its devices or rolled back, and services are applied in dependency order. */
class ServiceAtomicityTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rollsBackRenamedServiceWhenDeviceRejectsIt(boolean movesToNewDevice) {
        fleet.deploySuccessfully();
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        String rejectingDevice = movesToNewDevice ? "edge03" : "edge02";
        String description = movesToNewDevice ? "desc1" : "desc2";
        fleet.faults.rejectTransactions(rejectingDevice, description);

        fleet.writeFile(
                TUNNEL_FILE,
                buildTunnelYaml("renamed", 200, 120, "edge01", rejectingDevice).replace("desc1", description));
        fleet.translateAndReconcile().assertFailed();

        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
    }

    @Test
    void laggingZoneAppliesVersionThatRejectingDeviceRuns() {
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "edge03");
        fleet.translateSuccessfully();
        fleet.reconciler.reconcileAll("zone1").assertSucceeded();
        fleet.faults.rejectTransactions("edge03", "desc2");
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fleet.translateSuccessfully();

        fleet.reconciler.reconcileAll("zone1");
        fleet.reconciler.reconcileAll("zone0");

        assertThat(fleet.devices.readRunningConfig("edge01")).contains("desc1");
    }

    @Test
    void rollsBackToVersionAppliedByZoneWhoseRunWasSuperseded() {
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "edge03");
        fleet.deploySuccessfully();
        fleet.faults.rejectTransactions("edge01", "desc3");
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fleet.translateSuccessfully();
        fleet.faults.beforeRequest = _ -> {
            fleet.faults.beforeRequest = _ -> {};
            fleet.replaceInFile(TUNNEL_FILE, "desc2", "desc3");
            fleet.translateSuccessfully();
            fleet.reconciler.reconcileAll("zone1").assertSucceeded();
        };
        fleet.reconciler.reconcileAll("zone0");
        assertThat(fleet.devices.readRunningConfig("edge01")).contains("desc2");
        assertThat(fleet.devices.readRunningConfig("edge03")).contains("desc3");

        fleet.reconciler.reconcileAll().assertFailed();

        assertThat(fleet.devices.readRunningConfig("edge03")).contains("desc2");
    }

    @Test
    void appliesPendingConfigThatRejectedEditDoesNotChange() {
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "edge03");
        fleet.deploySuccessfully();
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fleet.translateSuccessfully();
        fleet.reconciler.reconcileAll("zone0").assertSucceeded();
        fleet.faults.rejectTransactions("edge01", "0/0/0/7");
        fleet.replaceInFile(
                TUNNEL_FILE, "edge01, interface: GigabitEthernet0/0/0/2", "edge01, interface: GigabitEthernet0/0/0/7");
        fleet.translateSuccessfully();

        fleet.reconciler.reconcileAll("zone0").assertFailed();
        fleet.reconciler.reconcileAll("zone1");

        assertThat(List.of(fleet.devices.readRunningConfig("edge01"), fleet.devices.readRunningConfig("edge03")))
                .allMatch(text -> text.contains("desc2"));
    }

    /**
     * Translates and reconciles an L3VPN. Each of {@code sites} is a device name and a port number, separated by a
     * space.
     */
    private RunOutcome deployVpn(String... sites) {
        String sitesYaml = Stream.of(sites)
                .map(site -> "{name: %1$s, deviceName: %1$s, interface: Gi0/0/0/%2$s, vlan: 7}"
                        .formatted(Splitter.on(' ').splitToList(site).toArray()))
                .collect(Collectors.joining(", "));
        fleet.writeFile("services/v.yaml", buildResourceYaml("L3VPN", "v", "sites: [" + sitesYaml + "]"));
        return fleet.translateAndReconcile();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keepsSiteAddedByOtherCommitAfterRejection(boolean initiallyUnreachable) {
        deployVpn("edge01 5");
        fleet.faults.rejectTransactions("edge03", "0/0/0/8");
        fleet.faults.unreachableDevices.addAll(initiallyUnreachable ? List.of("edge03") : List.of());
        deployVpn("edge01 5", "edge03 8");
        deployVpn("edge01 5", "edge03 8", "edge02 5");
        fleet.faults.unreachableDevices.clear();

        RunOutcome outcome = deployVpn("edge01 5", "edge03 81", "edge02 5");

        ConfigStatus rejection = outcome.assertSingleConfigStatus(SyncStatus.FAILED, ReasonCode.REJECTED);
        assertThat(rejection.service().getName()).isEqualTo("v");
        assertThat(rejection.message()).contains("no such port");
        assertThat(fleet.devices.readRunningConfig("edge02")).contains("0/0/0/5.7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"edge01", "edge02"})
    void rollsBackWhenOnlyOneOfTwoRejectingDevicesLaterAccepts(String rejectingDevice) {
        fleet.deploySuccessfully();
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        fleet.faults.rejectTransactions("edge0", "desc2");
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fleet.translateAndReconcile();

        fleet.faults.rejectTransactions(rejectingDevice, "desc2");
        fleet.reconciler.reconcileAll().assertFailed();

        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneDayRollbackWindowStartsWhenChangeIsApplied(boolean pinnedByRollout) {
        fleet.deploySuccessfully();
        fleet.setRolloutPolicy("above: {services: " + (pinnedByRollout ? 0 : 9) + "}");
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        fleet.faults.rejectTransactions("edge02", "other");
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "other1");
        fleet.translateAndReconcile();
        fleet.clock.advanceTime(Duration.ofDays(2));

        if (pinnedByRollout) {
            fleet.getRepository().resumeRollout(fleet.readRollouts().getFirst().id(), true, fleet.clock.instant());
        } else {
            fleet.replaceInFile(TUNNEL_FILE, "other1", "other2");
        }
        fleet.translateAndReconcile().assertFailed();

        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
    }

    @Test
    void rollbackDoesNotRestoreConfigThatWasAddedAndThenRemoved() {
        fleet.deploySuccessfully();
        fleet.faults.unreachableDevices.add("edge01");
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "edge03");
        fleet.translateAndReconcile();
        fleet.replaceInFile(TUNNEL_FILE, "edge03", "edge02");
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fleet.translateAndReconcile();

        fleet.faults.unreachableDevices.clear();
        fleet.faults.rejectTransactions("edge01", "desc2");
        fleet.reconciler.reconcileAll().assertFailed();

        assertThat(fleet.devices.readRunningConfig("edge02")).contains("desc1");
        assertThat(fleet.devices.readRunningConfig("edge03")).isEqualTo("{}");
    }

    @ParameterizedTest
    @CsvSource({"23, desc1", "25, desc2"})
    void rollsBackOnlyChangeAppliedLessThanOneDayAgo(int ageInHours, String expectedDescription) {
        fleet.deploySuccessfully();
        fleet.faults.unreachableDevices.add("edge02");
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fleet.translateAndReconcile();
        fleet.clock.advanceTime(Duration.ofHours(ageInHours));

        fleet.faults.unreachableDevices.clear();
        fleet.faults.rejectTransactions("edge02", "desc2");
        fleet.reconciler.reconcileAll().assertFailed();

        assertThat(fleet.devices.readRunningConfig("edge01")).contains(expectedDescription);
    }

    @Test
    void doesNotRollBackWhenDeviceIsUnreachable() {
        fleet.faults.unreachableDevices.add("edge02");

        fleet.translateAndReconcile();

        assertThat(fleet.devices.readRunningConfig("edge01")).contains("desc1");
    }

    @Test
    void appliesDependencyFirstAndDeletesItLast() {
        fleet.addVpn("z", "edge03");
        fleet.writeFile(TUNNEL_FILE, fleet.readFile(TUNNEL_FILE) + "  dependsOn: [L3VPN/z]\n");
        fleet.faults.unreachableDevices.add("edge03");
        assertThat(fleet.translateAndReconcile().getPinReasons()).anyMatch(reason -> reason.contains("a waits for z"));
        assertThat(fleet.faults.receivedEdits).isEmpty();

        fleet.faults.unreachableDevices.clear();
        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(fleet.faults.getWrittenDevices()).hasSize(3).startsWith("edge03");

        fleet.faults.receivedEdits.clear();
        fleet.deletePath(TUNNEL_FILE);
        fleet.deletePath("services/z.yaml");
        fleet.faults.unreachableDevices.add("edge01");
        fleet.translateAndReconcile();
        assertThat(fleet.devices.readRunningConfig("edge03")).contains("vpn-");

        fleet.faults.unreachableDevices.clear();
        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(fleet.faults.getWrittenDevices()).containsExactly("edge02", "edge01", "edge03");
    }
}
