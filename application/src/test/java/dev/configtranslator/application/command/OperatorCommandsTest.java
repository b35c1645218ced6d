package dev.configtranslator.application.command;

import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The effect of pause, resume, adopt and release on the devices, with the status branch in Git. */
class OperatorCommandsTest {
    private GitFleetFixture fleet;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fleet = new GitFleetFixture(directory);
    }

    @AfterEach
    void closeFixture() {
        fleet.close();
    }

    private void mergeOutOfBandEdit(String device, String target, String replacement) {
        fleet.devices
                .getDevice(device)
                .mergeConfig(Json.read(fleet.devices.readRunningConfig(device).replace(target, replacement)));
    }

    @ParameterizedTest
    @CsvSource({"a, false", "edge01, true", ", true"})
    void pauseBlocksWritesAndResumePreviewsPendingChanges(String pauseTarget, boolean pausesWholeDevice) {
        fleet.deploySuccessfully();
        List<String> names = Stream.ofNullable(pauseTarget).toList();
        fleet.pauseScope(names, "outage");
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "changed");
        fleet.writeFile("services/b.yaml", buildTunnelYaml("b", 201, 121, "edge01", "edge01"));
        mergeOutOfBandEdit("edge01", "pop1", "pop2");
        fleet.deploySuccessfully();

        assertThat(fleet.devices.readRunningConfig("edge01")).contains("pop2").doesNotContain("changed");
        assertThat(fleet.devices.readRunningConfig("edge01").contains("2.201")).isEqualTo(!pausesWholeDevice);
        assertThat(fleet.readStatusEntry("a").syncStatus()).isEqualTo(SyncStatus.PAUSED);
        assertThat(fleet.readStatusEntry("a").message()).contains("paused: outage");

        int transactionCount = fleet.devices.countTransactions();
        assertThat(fleet.previewAndResumeScope(names))
                .flatMap(DeviceReport::transactions)
                .flatMap(DeviceReport.AppliedTransaction::configDiffs)
                .flatMap(ConfigDiff::getLeafDiffs)
                .filteredOn(leaf -> leaf.after() != null)
                .map(leaf -> leaf.path().getNode().name() + " " + leaf.after().toJson())
                .contains("description \"changed\"", "rewrite-type \"pop1\"");
        assertThat(fleet.devices.countTransactions()).isEqualTo(transactionCount);
        fleet.translateAndReconcile().assertSucceeded();
        assertThat(fleet.devices.readRunningConfig("edge01"))
                .contains("changed")
                .doesNotContain("pop2");
    }

    @Test
    void adoptsMatchingServicesWithoutTransactionAndKeepsSharedConfig() throws IOException {
        fleet.writeFile("services/b.yaml", buildTunnelYaml("b", 201, 121, "edge01", "edge02"));
        fleet.writeFile("services/c.yaml", buildTunnelYaml("c", 202, 122, "edge01", "edge02"));
        fleet.deploySuccessfully();
        // Without the status branch, the configuration is unmanaged, as if another tool had written it.
        Files.delete(fleet.git.deviceConfigsRepository.resolve("refs/heads/status/main"));
        fleet.replaceInFile("services/b.yaml", "desc1", "other");
        fleet.replaceInFile("services/c.yaml", "  description: desc1\n", "");
        fleet.writeFile("services/d.yaml", buildTunnelYaml("d", 203, 123, "edge03", "edge03"));
        fleet.translateSuccessfully();

        List<ServiceAdopter.Outcome> outcomes = fleet.adoptServices(List.of(), false);

        assertThat(outcomes)
                .map(outcome -> outcome.service().getName() + " " + outcome.match() + " " + outcome.adopted())
                .containsExactly("a EQUAL true", "b DIFFERENT false", "c EXTRA true", "d ABSENT false");
        assertThat(outcomes).map(ServiceAdopter.Outcome::failed).containsExactly(false, true, false, false);
        assertThat(fleet.adoptServices(List.of("b"), true))
                .singleElement()
                .matches(outcome -> outcome.adopted() && !outcome.failed());
        assertThat(fleet.devices.countTransactions()).isEqualTo(2);

        fleet.deletePath("services");
        fleet.deploySuccessfully();
        assertThat(fleet.devices.readRunningConfig("edge02"))
                .contains("svcGroup", "control-word", "2.202", "desc1")
                .doesNotContain("p2p-xconnect", "2.200", "2.201", "match-dot1q");
    }

    @Test
    void keepsReleasedServiceAndSharedConfigThatItNeeds() {
        fleet.writeFile("services/b.yaml", buildTunnelYaml("b", 201, 121, "edge01", "edge02"));
        fleet.deploySuccessfully();

        assertThat(fleet.releaseServices(List.of("a")))
                .map(ResourceId::toString)
                .containsExactly("L2Tunnel a");
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "ignored");
        fleet.replaceInFile(TUNNEL_FILE, "edge02", "edge03");
        fleet.deploySuccessfully();

        assertThat(fleet.readStatusEntry("a").syncStatus()).isEqualTo(SyncStatus.RELEASED);
        assertThat(fleet.readStatusEntry("edge01").syncStatus()).isEqualTo(SyncStatus.APPLIED);
        assertThat(fleet.devices.countTransactions()).isEqualTo(2);
        fleet.deletePath("services");
        fleet.deploySuccessfully();
        assertThat(fleet.devices.readRunningConfig("edge01"))
                .contains("2.200", "desc1", "control-word", "\"enable\":[null]}}")
                .doesNotContain("2.201");
    }

    @Test
    void retainsPseudowireClassThatUnmanagedTunnelReferences() {
        fleet.deploySuccessfully();
        mergeOutOfBandEdit("edge01", "svcGroup", "unmanagedGroup");

        fleet.deletePath(TUNNEL_FILE);
        fleet.deploySuccessfully();

        assertThat(fleet.devices.readRunningConfig("edge01"))
                .contains("control-word", "unmanagedGroup")
                .doesNotContain("svcGroup");
    }
}
