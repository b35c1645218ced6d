package dev.configtranslator.reconciler.plan;

import static dev.configtranslator.reconciler.plan.ConfigBuilder.createConfig;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parsePath;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DeletionPlannerTest {
    private final PlannerFixture device = new PlannerFixture();

    @Test
    void deletesSharedEntryWithItsLastConfig() {
        ConfigBuilder lastConfig = createConfig("b", "port[name=p]/mtu: 9000");
        device.reconcileConfigs(createConfig("a", "port[name=p]/mtu: 9000", "port[name=p]/note: x"), lastConfig);

        device.reconcileConfigs(lastConfig);
        device.assertRunningValues("port[name=p]/mtu: 9000");

        assertThat(device.computePlan().edit().deletes()).containsExactly(parsePath("port[name=p]"));
    }

    @Test
    void keepsPreexistingValueThatConfigAlsoSet() {
        device.writeOutOfBand("port[name=p]/note: x");
        device.reconcileConfigs(createConfig("a", "port[name=p]/note: x", "port[name=p]/mtu: 9000"));

        device.reconcileConfigs();

        device.assertRunningValues("port[name=p]/note: x");
    }

    @Test
    void retainsEntryUntilItsUnmanagedLeafIsDeleted() {
        device.reconcileConfigs(createConfig("a", "port[name=p]/mtu: 9000"));
        device.writeOutOfBand("port[name=p]/note: manual");

        Plan plan = device.reconcileConfigs();
        device.assertRunningValues("port[name=p]/note: manual");
        assertThat(plan.ownershipUpdate().retainedPaths()).containsExactly("/lab:port[name=p]");

        device.deleteOutOfBand("port[name=p]/note: manual");
        device.reconcileConfigs();
        device.assertRunningValues();
    }

    @Test
    void retainsEntryWithDataOutsideSchema() {
        device.reconcileConfigs(createConfig("a", "port[name=p]/mtu: 9000"));
        device.addOpaqueData("port[name=p]");

        device.reconcileConfigs();

        device.assertRunningValues("port[name=p]");
    }

    @Test
    void retainsWholeEntryThatUnmanagedLeafReferences() {
        device.reconcileConfigs(
                createConfig("a", "pseudowire-class[name=used]/mode: x", "pseudowire-class[name=unused]/mode: x"));
        device.writeOutOfBand("port[name=p]/class: used");

        device.reconcileConfigs();
        device.reconcileConfigs();

        device.assertRunningValues("pseudowire-class[name=used]/mode: x", "port[name=p]/class: used");
    }

    @Test
    void retainsMandatoryLeafAndLeafThatDeletesItsSiblings() {
        device.reconcileConfigs(
                createConfig("a", "vrf[name=v]/create: [null]", "vrf[name=v]/asn: 1", "vrf[name=v]/rd: x"));
        device.writeOutOfBand("vrf[name=v]/note: manual");

        device.reconcileConfigs();

        device.assertRunningValues("vrf[name=v]/create: [null]", "vrf[name=v]/asn: 1", "vrf[name=v]/note: manual");
    }
}
