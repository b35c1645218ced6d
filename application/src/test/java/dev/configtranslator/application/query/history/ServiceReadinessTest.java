package dev.configtranslator.application.query.history;

import static dev.configtranslator.fixtures.ResourceYaml.buildConfigYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.reconciler.fixture.FleetFixture.PORT_NAME;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.application.query.preview.ChangePreview;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.simulator.datastore.ConfigDatastore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceReadinessTest {
    private GitFleetFixture fleet;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fleet = new GitFleetFixture(directory);
    }

    @AfterEach
    void closeFixture() {
        fleet.close();
    }

    private void assertStillWaiting(String expectedMessage) {
        ServiceReadiness readiness = fleet.checkReadiness("a");
        assertThat(readiness.message()).contains(expectedMessage);
        assertThat(readiness.terminal()).as(readiness.message()).isFalse();
    }

    private static void assertFailedPermanently(ServiceReadiness readiness, String... expectedFragments) {
        assertThat(readiness.message()).contains(expectedFragments);
        assertThat(readiness.terminal()).as(readiness.message()).isTrue();
    }

    @Test
    void isNotReadyOnStaleTranslationOrInDoubtTransaction() throws IOException {
        fleet.configureLoopbacks();
        fleet.deploySuccessfully();
        String earlierCommit = fleet.pushWorkingCopy();
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fleet.translateSuccessfully();
        fleet.reconcileUntilKilled("desc2");

        fleet.resetServicesBranch(earlierCommit);
        assertStillWaiting("is not translated yet");
        fleet.translateSuccessfully();
        assertStillWaiting("has an in-doubt transaction");

        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(fleet.checkReadiness("a").message()).isNull();
    }

    @Test
    void failsImmediatelyOnPermanentError() {
        fleet.deploySuccessfully();
        fleet.writeFile("services/b.yaml", buildTunnelYaml("b", 200, 121, "edge01", "edge02"));
        fleet.devices.setDescriptionOutOfBand("edge01", PORT_NAME + ".202", "theirs");
        fleet.writeFile("services/c.yaml", buildTunnelYaml("c", 202, 122, "edge01", "edge02"));
        fleet.translateAndListErrors();
        fleet.reconciler.reconcilePending();
        assertFailedPermanently(fleet.checkReadiness("b"), "Failed", "held by L2Tunnel a");
        assertFailedPermanently(fleet.checkReadiness("c"), "Conflict");
        assertFailedPermanently(fleet.checkReadiness("d"), "services/b.yaml");

        fleet.writeFile("services/copy.yaml", buildTunnelYaml("a", 300, 300, "edge01", "edge02"));
        String rejectedCommit = fleet.pushWorkingCopy();
        fleet.translateAndListErrors();
        fleet.deletePath("services/copy.yaml");
        fleet.translateAndListErrors();
        assertFailedPermanently(fleet.checkReadiness("a", rejectedCommit, false), "already defined");
        assertThatThrownBy(() -> fleet.checkReadiness("d"))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("no service or device");
    }

    @Test
    void isNotReadyOnStaleDeviceRecord() {
        fleet.configureLoopbacks();
        fleet.deploySuccessfully();
        Stream.of("edge01", "edge02")
                .map(fleet.devices::getDevice)
                .forEach(device -> device.commitConfig(_ -> ConfigDatastore.createEmpty(device.getSchema())));
        assertStillWaiting("Unknown");

        fleet.configureLoopbacks();
        fleet.reconciler.reconcileAll().assertSucceeded();
        fleet.setNodePort("edge02", fleet.devices.addDevice("edge02"));
        ChangePreview preview = fleet.previewWorkingCopy(false);
        assertThat(preview.hasFailed()).isFalse();
        assertThat(preview.getAffectedDevices())
                .singleElement()
                .matches(report ->
                        report.deviceName().equals("edge02") && report.message().startsWith("its address changes"));
        fleet.translateSuccessfully();
        assertStillWaiting("new address");
    }

    @Test
    void keepsWaitingDuringConflictThatPushedCommitResolves() {
        fleet.writeFile(
                "services/x.yaml",
                buildConfigYaml(
                                "x",
                                "[{path: \"/interface-configurations/interface-configuration[active=act][interface-name="
                                        + PORT_NAME + ".200]/description\", value: mine}]")
                        .replace("priority: 10", "priority: 20"));
        fleet.deletePath(TUNNEL_FILE);
        fleet.deploySuccessfully();
        fleet.writeFile(TUNNEL_FILE, buildTunnelYaml("a", 200, 120, "edge01", "edge02"));
        fleet.translateAndReconcile();

        fleet.deletePath("services/x.yaml");
        fleet.translateSuccessfully();

        assertStillWaiting("Conflict");
    }
}
