package dev.configtranslator.application.query;

import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.application.query.history.HistoryEvent;
import dev.configtranslator.application.query.json.StatusJson;
import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.TransactionOutcome;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusOverviewTest {
    private GitFleetFixture fleet;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fleet = new GitFleetFixture(directory);
    }

    @AfterEach
    void closeFixture() {
        fleet.close();
    }

    @Test
    void reportsEachSyncStatusOfService() {
        String commit = fleet.pushWorkingCopy();
        fleet.translateSuccessfully();
        assertThat(fleet.readStatusEntry("a").syncStatus()).isEqualTo(SyncStatus.PENDING);

        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(JsonRecords.write(StatusJson.of(StatusOverview.requireByName(fleet.readFleet(), "L2Tunnel/a"))))
                .contains("\"name\":\"a\",\"state\":\"Applied\"", commit, "services/a.yaml");

        fleet.devices.setDescriptionOutOfBand("edge02", "GigabitEthernet0/0/0/2.201", "unmanaged");
        fleet.writeFile("services/b.yaml", buildTunnelYaml("b", 201, 121, "edge01", "edge02"));
        fleet.writeFile(TUNNEL_FILE, "{");
        fleet.runTranslator();
        fleet.reconciler.reconcilePending();
        assertThat(fleet.readStatusEntry("b"))
                .returns(SyncStatus.CONFLICT, StatusEntry::syncStatus)
                .extracting(StatusEntry::message)
                .asString()
                .startsWith("edge02: ");
        assertThat(fleet.readStatusEntry("a"))
                .returns(SyncStatus.FAILED, StatusEntry::syncStatus)
                .extracting(StatusEntry::message)
                .asString()
                .startsWith("services/a.yaml:1");

        fleet.faults.unreachableDevices.add("edge02");
        fleet.reconciler.reconcileAll();
        assertThat(fleet.readStatusEntry("b").syncStatus()).isEqualTo(SyncStatus.UNREACHABLE);
    }

    @Test
    void reportsRejectionAndPinUntilRejectedConfigIsAccepted() {
        fleet.deploySuccessfully();
        String originalConfig = fleet.devices.readRunningConfig("edge01");
        fleet.faults.rejectTransactions("edge02", "desc2");
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fleet.writeFile(
                "services/b.yaml",
                buildTunnelYaml("b", 201, 121, "edge01", "edge02").replace("desc1", "desc2"));
        fleet.translateAndReconcile().assertFailed();
        assertThat(fleet.devices.readRunningConfig("edge01")).isEqualTo(originalConfig);
        StatusEntry service = fleet.readStatusEntry("a");
        assertThat(service.syncStatus()).isEqualTo(SyncStatus.FAILED);
        assertThat(service.message()).contains("no such port");
        assertThat(service.configs())
                .anyMatch(config -> config.message().contains("pinned to its previous version, because edge02"));
        assertThat(fleet.readServiceHistory("b"))
                .anyMatch(event -> event instanceof HistoryEvent.TransactionSent sent
                        && sent.deviceName().equals("edge02")
                        && sent.outcome() == TransactionOutcome.Status.REJECTED
                        && sent.rejectionMessage().contains("no such port"));

        fleet.writeFile("services/c.yaml", buildTunnelYaml("c", 202, 122, "edge01", "edge02"));
        fleet.replaceInFile(
                TUNNEL_FILE, "edge01, interface: GigabitEthernet0/0/0/2", "edge03, interface: GigabitEthernet0/0/0/2");
        fleet.translateAndReconcile();
        assertThat(fleet.devices.readRunningConfig("edge01"))
                .contains("2.200", "2.202")
                .doesNotContain("desc2");
        assertThat(fleet.devices.readRunningConfig("edge03")).isEqualTo("{}");

        fleet.faults.receivedEdits.clear();
        fleet.reconciler.reconcileAll();
        assertThat(fleet.faults.getWrittenDevices()).containsOnly("edge02");

        fleet.faults.acceptAllTransactions();
        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(fleet.devices.readRunningConfig("edge03")).contains("desc2");
        assertThat(fleet.devices.readRunningConfig("edge01")).contains("2.201").doesNotContain("2.200");
    }

    @Test
    void reportsHealthOfUnreachableDeviceAsUnknown() {
        fleet.deploySuccessfully();
        assertThat(fleet.readStatusEntry("a"))
                .returns(SyncStatus.APPLIED, StatusEntry::syncStatus)
                .returns(Health.DOWN, entry -> entry.healthSummary().health());

        fleet.faults.unreachableDevices.add("edge02");
        fleet.reconciler.reconcileAll();

        assertThat(fleet.readStatusEntry("edge02"))
                .returns(SyncStatus.UNREACHABLE, StatusEntry::syncStatus)
                .returns(Health.UNKNOWN, entry -> entry.healthSummary().health());
    }
}
