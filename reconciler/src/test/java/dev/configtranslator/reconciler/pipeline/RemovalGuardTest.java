package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.inventory.InMemoryDeviceConfigsBranch;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The reconciler blocks a mass removal unless the translator committed it. */
class RemovalGuardTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();
    private final InMemoryDeviceConfigsBranch branch = fleet.getRepository().branch();

    @Test
    void blocksMassDeleteByManualCommitInEveryZone() {
        fleet.deploySuccessfully();
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        fleet.addTunnels(8);
        fleet.replaceInTunnels(8, "edge02", "edge03");
        fleet.deploySuccessfully();
        fleet.faults.receivedEdits.clear();
        fleet.readFleet().tip().listFiles("configurations").stream()
                .map(FileInfo::path)
                .filter(path -> path.contains("service-t"))
                .forEach(branch::deleteFile);
        branch.commitManualEdit();

        Stream.of("zone0", "zone1", "zone0")
                .forEach(zone -> fleet.reconciler.reconcileAll(zone).assertMassDeleteBlocked(8));
        assertThat(fleet.faults.receivedEdits).isEmpty();

        fleet.reconciler.allowedDeletes = 8;
        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
    }

    @Test
    void doesNotBlockMassDeleteThatTranslatorCommitted() {
        fleet.addTunnels(8);
        fleet.deploySuccessfully();
        fleet.deletePath("services");
        fleet.translateWithConfirmedDeletes(9);
        branch.writeFile("README.md", "An unrelated manual edit");
        branch.commitManualEdit();

        fleet.reconciler.reconcileAll().assertSucceeded();

        assertThat(fleet.devices.readRunningConfig("edge01")).isEqualTo("{}");
    }
}
