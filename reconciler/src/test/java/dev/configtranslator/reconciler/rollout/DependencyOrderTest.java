package dev.configtranslator.reconciler.rollout;

import static dev.configtranslator.reconciler.rollout.FleetBuilder.toConfigKey;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.reconciler.inventory.RolloutConstraints;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The service a, on d1, depends on b, on d2, which depends on c, on d3. */
class DependencyOrderTest {
    private static final DeviceConfigKey CONFIG_A = toConfigKey("a", "d1");
    private static final DeviceConfigKey CONFIG_B = toConfigKey("b", "d2");
    private static final DeviceConfigKey CONFIG_C = toConfigKey("c", "d3");

    private final FleetBuilder fleet = new FleetBuilder();

    DependencyOrderTest() {
        fleet.addDependency("a", "b");
        fleet.addDependency("b", "c");
    }

    /** Asserts that exactly {@code expectedKeys} are pinned, each to its applied version. */
    private void assertPinnedConfigs(DeviceConfigKey... expectedKeys) {
        FleetVersionView view = fleet.buildView();
        DependencyOrder order = DependencyOrder.of(view, view.getFleet().devices());
        assertThat(Maps.transformValues(order.pins(), RolloutConstraints.Pin::version))
                .isEqualTo(Maps.toMap(List.of(expectedKeys), view::getAppliedVersion));
    }

    @Test
    void appliesDependenciesFirst() {
        fleet.addChangedService("a", "d1");
        fleet.addChangedService("b", "d2");
        fleet.addChangedService("c", "d3");

        assertPinnedConfigs(CONFIG_A, CONFIG_B);
        fleet.applyConfig(CONFIG_C);
        assertPinnedConfigs(CONFIG_A);
        fleet.applyConfig(CONFIG_B);
        assertPinnedConfigs();
    }

    @Test
    void removesDependenciesLast() {
        fleet.addRemovedService("a", "d1");
        fleet.addRemovedService("b", "d2");
        fleet.addRemovedService("c", "d3");

        assertPinnedConfigs(CONFIG_B, CONFIG_C);
        fleet.applyConfig(CONFIG_A);
        assertPinnedConfigs(CONFIG_C);
        fleet.applyConfig(CONFIG_B);
        assertPinnedConfigs();
    }

    @Test
    void waitsForDependencyThatIsPendingOnUnreachableDevice() {
        fleet.addChangedService("a", "d1");
        fleet.addChangedService("b", "d2", "d4");
        fleet.applyConfig(CONFIG_B);
        fleet.setUnreachable("d4");

        assertPinnedConfigs(CONFIG_A);
    }
}
