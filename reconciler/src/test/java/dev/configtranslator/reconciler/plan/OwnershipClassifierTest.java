package dev.configtranslator.reconciler.plan;

import static dev.configtranslator.reconciler.plan.ConfigBuilder.createConfig;
import static dev.configtranslator.reconciler.plan.ConfigBuilder.parsePath;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnershipClassifierTest {
    private final PlannerFixture device = new PlannerFixture();

    @Test
    void ownsDefaultValueThatConfigSets() {
        device.writeOutOfBand("port[name=p]");

        device.reconcileConfigs(createConfig("a", "port[name=p]/mtu: 1500"));
        device.assertRunningValues("port[name=p]/mtu: 1500");

        device.reconcileConfigs();
        device.assertRunningValues("port[name=p]");
    }

    @Test
    void ignoresReportedDefaultOnlyInOwnedEntry() {
        device.reconcileConfigs(createConfig("a", "port[name=owned]"));
        device.writeOutOfBand("port[name=owned]/mtu: 1500", "port[name=unmanaged]/mtu: 1500");

        OwnershipClassifier classifier = device.createClassifier();

        assertThat(classifier.isUnmanaged(parsePath("port[name=owned]/mtu: 1500")))
                .isFalse();
        assertThat(classifier.isUnmanaged(parsePath("port[name=unmanaged]/mtu: 1500")))
                .isTrue();
        assertThat(device.computePlan().edit().deletes()).containsExactly(parsePath("port[name=owned]"));
    }

    @ParameterizedTest
    @CsvSource({"0, true", "1, true", "2, false", "4, false"})
    void recognizesDeviceWithMoreThanHalfOfAppliedLeaves(int missingLeafCount, boolean expectedMatch) {
        String[] leaves = {"system/banner: x", "system/contact: x", "port[name=p]/note: x", "port[name=q]/note: x"};
        device.reconcileConfigs(createConfig("a", leaves));
        Stream.of(leaves).limit(missingLeafCount).forEach(device::deleteOutOfBand);

        assertThat(device.createClassifier().matchesAppliedConfig()).isEqualTo(expectedMatch);
    }
}
