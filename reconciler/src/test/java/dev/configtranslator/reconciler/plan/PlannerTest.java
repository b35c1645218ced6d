package dev.configtranslator.reconciler.plan;

import static dev.configtranslator.reconciler.plan.ConfigBuilder.createConfig;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parsePath;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parseValues;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.toKey;
import static dev.configtranslator.reconciler.plan.PlannerFixture.assertOnlyStatus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.model.error.ReasonCode;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private final PlannerFixture device = new PlannerFixture();

    @Test
    void writesOnlyChangedLeavesAndDeletesOmittedLeaves() {
        device.reconcileConfigs(
                createConfig("a", "port[name=p]/mtu: 9000", "port[name=p]/note: x", "system/banner: x"));

        Plan plan = device.computePlan(createConfig("a", "port[name=p]/mtu: 9000", "system/banner: y"));

        assertThat(plan.edit())
                .isEqualTo(new ConfigEdit(List.of(parsePath("port[name=p]/note: x")), parseValues("system/banner: y")));
        assertThat(plan.repairedPaths()).isEmpty();
    }

    @Test
    void appliesLowestPriorityNumberAndFallsBackAfterItsRemoval() {
        ConfigBuilder fallback = createConfig("a", "system/banner: x", "port[name=p]/address: x");

        device.reconcileConfigs(
                fallback,
                createConfig("b", "system/banner: y", "port[name=p]/unnumbered: y")
                        .withPriority(10));
        device.assertRunningValues("system/banner: y", "port[name=p]/unnumbered: y");

        device.reconcileConfigs(fallback);
        device.assertRunningValues("system/banner: x", "port[name=p]/address: x");
    }

    @Test
    void repairsChangedAndDeletedLeaves() {
        ConfigBuilder config = createConfig("a", "system/banner: x", "system/contact: x");
        device.reconcileConfigs(config);
        device.writeOutOfBand("system/banner: drift");
        device.deleteOutOfBand("system/contact: x");

        Plan plan = device.reconcileConfigs(config);

        device.assertRunningValues("system/banner: x", "system/contact: x");
        assertThat(plan.repairedPaths()).isEqualTo(device.getRunningValues().keySet());
    }

    @Test
    void reportsDriftOfNonRevertiveConfigAndDeletesDriftedLeafOnRemoval() {
        ConfigBuilder config = createConfig("a", "system/banner: x").withoutRepair();
        device.reconcileConfigs(config);
        device.writeOutOfBand("system/banner: drift");

        assertOnlyStatus(device.reconcileConfigs(config), "a", SyncStatus.DRIFTED, ReasonCode.DRIFT);
        device.assertRunningValues("system/banner: drift");

        device.reconcileConfigs();
        device.assertRunningValues();
    }

    @Test
    void keepsAppliedVersionOfFrozenConfigAndAppliesOthers() {
        device.reconcileConfigs(createConfig("a", "system/banner: x"));

        Plan plan = device.computePlan(
                Set.of(toKey("a")),
                false,
                createConfig("a", "system/banner: y"),
                createConfig("b", "system/contact: y"));

        assertThat(plan.edit()).isEqualTo(new ConfigEdit(List.of(), parseValues("system/contact: y")));
    }

    @Test
    void leavesValuesOfRemovedOrphanConfigAsUnmanaged() {
        device.reconcileConfigs(createConfig("a", "port[name=p]/note: x").withOrphanPolicy());

        device.reconcileConfigs();
        device.reconcileConfigs(createConfig("b", "port[name=p]/note: x"));
        device.reconcileConfigs();

        device.assertRunningValues("port[name=p]/note: x");
    }

    @Test
    void plansEmptyEditForRenamedService() {
        device.reconcileConfigs(createConfig("old", "port[name=p]/note: x").withExclusivePorts());

        Plan plan =
                device.computePlan(createConfig("new", "port[name=p]/note: x").withExclusivePorts());

        assertThat(plan.edit().isEmpty()).isTrue();
        assertThat(plan.effectiveConfigs()).containsOnlyKeys(toKey("new"));
    }
}
