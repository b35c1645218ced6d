package dev.configtranslator.reconciler.rollout;

import static dev.configtranslator.reconciler.rollout.FleetBuilder.START_TIME;
import static dev.configtranslator.reconciler.rollout.FleetBuilder.toDrainKey;
import static dev.configtranslator.reconciler.rollout.FleetBuilder.toServiceNames;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.Wave;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaveSelectorTest {
    private final FleetBuilder fleet = new FleetBuilder();

    private WaveSelector createSelector(int passedUnitCount, String... pendingServices) {
        var dependencyOrder = new DependencyOrder(
                Map.of(),
                Stream.of(pendingServices).map(FleetBuilder::toServiceId).collect(Collectors.toSet()));
        return new WaveSelector(fleet.buildView(), dependencyOrder, fleet.buildRollout(passedUnitCount, 0));
    }

    private static List<String> selectServices(WaveSelector selector) {
        return toServiceNames(
                selector.selectNextWave(START_TIME).map(Wave::unitNames).orElse(Set.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''              | 0 | 3
            ''              | 3 | 10
            waves: [2, 25%] | 0 | 2
            waves: [2, 25%] | 2 | 5
            waves: [2, 25%] | 7 | 5
            """)
    void takesWaveSizeFromPolicy(String policy, int passedUnitCount, int expectedSize) {
        fleet.setPolicy(policy);
        IntStream.range(passedUnitCount, 20).forEach(index -> fleet.addChangedService("s" + index, "d" + index));

        assertThat(selectServices(createSelector(passedUnitCount))).hasSize(expectedSize);
    }

    @Test
    void selectsOneServiceOfEachKindAndPrefersThoseThatAreUp() {
        fleet.setPolicy("waves: [2]");
        Stream.of("Tunnel/a", "Tunnel/b", "Tunnel/c", "Vpn/d", "Vpn/e")
                .forEach(service -> fleet.addChangedService(service, "d1"));
        fleet.setHealth("a", "d1", Health.DOWN);

        assertThat(selectServices(createSelector(0))).containsExactly("b", "d");
    }

    @Test
    void skipsServiceOnUnavailableDeviceUnlessItIsOnlyRemovedFromIt() {
        fleet.addChangedService("a", "d1", "unreachable");
        fleet.addChangedService("b", "d1", "paused");
        fleet.addChangedService("c", "d1");
        fleet.addRemovedService("c", "unreachable");
        fleet.setUnreachable("unreachable");
        fleet.setPausedDevices("paused");

        Wave wave = createSelector(0).selectNextWave(START_TIME).orElseThrow();

        assertThat(toServiceNames(wave.unitNames())).containsExactly("c");
        assertThat(wave.stepsByDevice()).containsOnlyKeys(new DeviceId("d1"));
    }

    @Test
    void skipsServiceWhoseDependencyIsPendingOrInSameRollout() {
        fleet.addDependency("a", "b");
        fleet.addDependency("c", "pending");
        Stream.of("a", "b", "c").forEach(service -> fleet.addChangedService(service, "d1"));

        assertThat(selectServices(createSelector(0, "pending"))).containsExactly("b");
    }

    @Test
    void selectsAtMostOneDeviceOfGroup() {
        fleet.setPolicy("groups: [[d1, d2]]");
        fleet.addChangedService("a", "d1");
        fleet.addChangedService("b", "d2");
        fleet.addChangedService("c", "d1", "d3");

        assertThat(selectServices(createSelector(0))).containsExactly("a", "c");
    }

    @Test
    void skipsDeviceWhileAnotherOfItsGroupIsDrained() {
        fleet.setPolicy("groups: [[d1, d2]]");
        fleet.addChangedService("a", "d1");
        fleet.addDrainManifests("d2");
        fleet.setUnreachable("d2");
        assertThat(selectServices(createSelector(1))).containsExactly("a");

        fleet.applyConfig(toDrainKey("d2"));

        assertThat(selectServices(createSelector(1))).isEmpty();
        assertThat(createSelector(1).isRemainderBelowThreshold()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"10, 0, true", "11, 0, false", "1, 10, true", "1, 11, false"})
    void limitsRemainderToTenUnreachableDevicesAndOneSmallChange(
            int unreachableCount, int reachableCount, boolean expectedBelowThreshold) {
        IntStream.range(0, unreachableCount + reachableCount)
                .forEach(index -> fleet.addChangedService("s" + index, "d" + index));
        IntStream.range(0, unreachableCount).forEach(index -> fleet.setUnreachable("d" + index));

        assertThat(createSelector(100).isRemainderBelowThreshold()).isEqualTo(expectedBelowThreshold);
    }
}
