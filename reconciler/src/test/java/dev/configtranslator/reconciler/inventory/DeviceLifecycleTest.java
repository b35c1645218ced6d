package dev.configtranslator.reconciler.inventory;

import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Covers devices that are renamed, moved, readdressed or removed. */
class DeviceLifecycleTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();
    private String originalConfig;

    @BeforeEach
    void deployTunnel() {
        fleet.deploySuccessfully();
        originalConfig = fleet.devices.readRunningConfig("edge01");
    }

    private void deployByZone(String... zones) {
        fleet.translateSuccessfully();
        Stream.of(zones).forEach(zone -> fleet.reconciler.reconcileAll(zone).assertSucceeded());
    }

    private void assertNoNewTransactionAndConfigStillOwned() {
        assertThat(fleet.devices.countTransactions()).isEqualTo(2);
        fleet.deletePath(TUNNEL_FILE);
        fleet.deploySuccessfully();
        assertThat(fleet.devices.readRunningConfigs().values()).containsOnly("{}");
    }

    @Test
    void renamingServiceSendsNoTransaction() {
        fleet.replaceInFile(TUNNEL_FILE, "name: a", "name: b");
        deployByZone("zone0", "zone1");

        assertNoNewTransactionAndConfigStillOwned();
    }

    @ParameterizedTest
    @CsvSource({
        "edge02, zone1, zone0, zone1",
        "edge02, zone1, zone1, zone0",
        "pe2, zone0, zone0, zone1",
        "pe2, zone1, zone0, zone1",
        "pe2, zone1, zone1, zone0"
    })
    void renamingOrMovingNodeSendsNoTransactionInAnyZoneOrder(
            String name, String zone, String firstZone, String secondZone) {
        fleet.replaceInFile("nodes/edge02.yaml", "name: edge02", "name: " + name);
        fleet.replaceInFile("nodes/edge02.yaml", "zone: zone0", "zone: " + zone + "\n  hostName: EDGE02");
        fleet.replaceInFile(TUNNEL_FILE, "edge02", name);

        deployByZone(firstZone, secondZone, firstZone);

        assertNoNewTransactionAndConfigStillOwned();
    }

    @Test
    void keepsOwnershipWhenDeviceEndpointChanges() {
        fleet.setNodePort("edge01", fleet.devices.moveDevice("edge01"));
        fleet.deploySuccessfully();

        assertNoNewTransactionAndConfigStillOwned();
    }

    @ParameterizedTest
    @CsvSource({"edge01, FAILED, actual \"edge03\"", "edge03, CONFLICT, "})
    void doesNotTransferOwnershipToDifferentDeviceAtNewEndpoint(
            String hostName, SyncStatus expectedStatus, String expectedDeviceMessage) {
        fleet.devices
                .getDevice("edge03")
                .mergeConfig(Json.read(originalConfig.replace("desc1", "theirs"))
                        .asMapping("the running configuration")
                        .withoutEntry("Cisco-IOS-XR-l2vpn-cfg:l2vpn"));
        String unmanagedConfig = fleet.devices.readRunningConfig("edge03");
        fleet.replaceInFile(
                "nodes/edge01.yaml",
                "port: " + fleet.devices.getPort("edge01"),
                "port: " + fleet.devices.getPort("edge03") + "\n  hostName: " + hostName);
        fleet.setNodePort("edge03", 1);

        DeviceReport failedReport =
                Iterables.getOnlyElement(fleet.translateAndReconcile().getFailedReports());
        assertThat(failedReport.syncStatus()).isEqualTo(expectedStatus);
        if (expectedDeviceMessage != null) {
            assertThat(failedReport.message()).contains(expectedDeviceMessage);
        }
        assertThat(fleet.devices.readRunningConfig("edge02")).contains("desc1");

        fleet.deletePath(TUNNEL_FILE);
        fleet.translateAndReconcile();
        assertThat(fleet.devices.readRunningConfig("edge03")).isEqualTo(unmanagedConfig);
    }

    @Test
    void cleansUpRemovedDeviceAtLastEndpointAndDeletesItsRecord() {
        fleet.deletePath(TUNNEL_FILE);
        fleet.deletePath("nodes/edge02.yaml");
        deployByZone("zone1");
        assertThat(fleet.devices.readRunningConfig("edge02")).isNotEqualTo("{}");

        fleet.reconciler.reconcileAll("zone0").assertSucceeded();

        assertThat(fleet.devices.readRunningConfig("edge02")).isEqualTo("{}");
        assertThat(fleet.readFleet().devices()).map(ManagedDevice::getName).containsExactly("edge01", "edge03");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n  hostName: edge01"})
    void doesNotCleanUpDeviceWhenRenamedNodeHasWrongEndpoint(String hostNameLine) {
        fleet.replaceInFile("nodes/edge01.yaml", "name: edge01", "name: pe1");
        fleet.replaceInFile("nodes/edge01.yaml", "port: " + fleet.devices.getPort("edge01"), "port: 1" + hostNameLine);
        fleet.replaceInFile(TUNNEL_FILE, "edge01", "pe1");

        assertThat(fleet.translateAndReconcile().getReport("pe1").syncStatus()).isEqualTo(SyncStatus.UNREACHABLE);
        assertThat(fleet.devices.readRunningConfig("edge01")).isEqualTo(originalConfig);
    }

    @Test
    void cleansUpReplacedDeviceInSameRunAsInitialSyncOfSuccessor() {
        fleet.deletePath("nodes/edge01.yaml");
        fleet.replaceInFile(TUNNEL_FILE, "edge01", "edge03");

        fleet.deploySuccessfully();

        assertThat(fleet.devices.readRunningConfig("edge01")).isEqualTo("{}");
    }

    @Test
    void renamingNodeWithManyServicesIsNotMassDelete() {
        fleet.addTunnels(8);
        fleet.deploySuccessfully();
        fleet.faults.receivedEdits.clear();

        fleet.replaceInFile("nodes/edge02.yaml", "name: edge02", "name: pe2");
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "pe2");
        fleet.replaceInTunnels(8, "edge02", "pe2");
        fleet.deploySuccessfully();

        assertThat(fleet.faults.receivedEdits).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost\n  hostName: edge02"})
    void incompleteNodeRenameRemovesNoServiceFromDevice(String address) {
        fleet.addTunnels(1);
        fleet.deploySuccessfully();
        fleet.faults.receivedEdits.clear();

        fleet.replaceInFile("nodes/edge02.yaml", "name: edge02", "name: pe2");
        fleet.replaceInFile("nodes/edge02.yaml", "127.0.0.1", address);
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "pe2");
        assertThat(fleet.translateAndListErrors()).anyMatch(error -> error.contains("still used by L2Tunnel t1"));
        assertThat(fleet.reconciler.reconcilePending().getReport("edge02").message())
                .contains("finish the rename");
        assertThat(fleet.faults.receivedEdits).isEmpty();

        fleet.replaceInFile("services/t1.yaml", "edge02", "pe2");
        fleet.deploySuccessfully();
        assertThat(fleet.faults.receivedEdits).isEmpty();
    }
}
