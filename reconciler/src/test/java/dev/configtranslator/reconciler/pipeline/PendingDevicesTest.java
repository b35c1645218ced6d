package dev.configtranslator.reconciler.pipeline;

import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.plan.SyncStatus;
import org.junit.jupiter.api.Test;

/** A run for pending changes contacts only the devices that changed, or that failed at the current commit. */
class PendingDevicesTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();

    @Test
    void conflictFailsRerunButNotLaterCommitForOtherDevice() {
        fleet.deploySuccessfully();
        String translatorFile = "translators/l2tunnel/translator.yaml";
        fleet.writeFile(translatorFile, fleet.readFile(translatorFile).replaceFirst("(?s)  claims:.*", ""));
        fleet.writeFile("services/b.yaml", buildTunnelYaml("b", 200, 121, "edge01", "edge01"));
        assertThat(fleet.translateAndReconcile()
                        .assertFailed()
                        .assertSingleConfigStatus(SyncStatus.CONFLICT, ReasonCode.CONFIG_CONFLICT)
                        .message())
                .contains("belongs to service-a-edge01 alone");
        fleet.translateAndReconcile()
                .assertFailed()
                .assertSingleConfigStatus(SyncStatus.CONFLICT, ReasonCode.CONFIG_CONFLICT);

        fleet.writeFile("services/c.yaml", buildTunnelYaml("c", 300, 122, "edge03", "edge03"));

        assertThat(fleet.translateAndReconcile().assertSucceeded().reports())
                .map(DeviceReport::deviceName)
                .containsExactly("edge03");
    }
}
