package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.InMemoryDeviceConfigsBranch;
import dev.configtranslator.reconciler.inventory.InMemoryFleetRepository;
import org.junit.jupiter.api.Test;

class OfflinePlannerTest extends AbstractSingleDeviceTest {
    @Test
    void plansRemovalOfDeviceWithoutValidEndpoint() {
        putPortConfig("a", 10, "{note: x}");
        fixture.commitAndReconcile();
        InMemoryFleetRepository repository = fixture.withRepository(InMemoryFleetRepository.class::cast);
        InMemoryDeviceConfigsBranch branch = repository.branch();
        branch.deleteFile("configurations/z/infra/r/dr.yaml");
        branch.commitTranslation();
        FleetSnapshot before = repository.readFleet();
        branch.deleteFile("configurations/z/infra/r/p.yaml");
        branch.deleteFile("configurations/z/service/r/a.yaml");
        branch.commitTranslation();
        FleetSnapshot after = repository.readFleet();

        DeviceReport report = new OfflinePlanner(before, after, fixture.reconciler.createSettings())
                .planChange(Iterables.getOnlyElement(OfflinePlanner.findChangedDevices(before, after)));

        assertThat(before.getDevice("r").error()).isNotNull();
        assertThat(report.transactions())
                .extracting(DeviceReport.AppliedTransaction::deleteCount)
                .containsExactly(1);
    }
}
