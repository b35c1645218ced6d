package dev.configtranslator.reconciler.rollout;

import static dev.configtranslator.reconciler.fixture.RingFleet.MISMATCHED_PSEUDOWIRE_REGEX;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMultiset;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.RingFleet;
import dev.configtranslator.reconciler.state.Health;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ToleratedFailuresTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();

    @Test
    void haltsOnlyWhenFailuresExceedToleratedCount() {
        RingFleet ring = RingFleet.deployRing(fleet, 12, "waves: [2], toleratedFailures: 3");

        ring.breakPseudowires();

        fleet.assertHaltedInWave(fleet.translateAndReconcile(), 2);
        assertThat(ImmutableMultiset.copyOf(fleet.readServiceHealth().values()))
                .isEqualTo(ImmutableMultiset.builder()
                        .addCopies(Health.UP, 10)
                        .addCopies(Health.DOWN, 2)
                        .build());
    }

    @Test
    void rollsBackToleratedRejectionOnAllDevicesDuringSoak() {
        RingFleet ring =
                RingFleet.deployRing(fleet, 4, "above: {services: 1}, waves: [4], soak: 1h, toleratedFailures: 1");
        fleet.faults.rejectTransactions("r0", "typo");
        fleet.replaceInFile("services/t0.yaml", "desc1", "typo");
        fleet.replaceInFile("services/t0.yaml", "r1", "edge03");

        ring.changeTagRewrite();
        fleet.translateAndReconcile();

        fleet.assertFirstWaveSoaking();
        assertThat(Stream.of("pop1", "pop2").map(ring::countMatches)).containsExactly(2L, 6L);
        assertThat(fleet.devices.readRunningConfig("edge03")).isEqualTo("{}");
    }

    @Test
    void rejectedCanaryDoesNotCountAsPassedAndStaysPinnedWhenNextCanaryHalts() {
        RingFleet ring = RingFleet.deployRing(fleet, 6, "above: {services: 1}, waves: [1, 100%], toleratedFailures: 1");
        fleet.faults.rejectTransactions("r0", "typo");
        fleet.replaceInFile("services/t0.yaml", "desc1", "typo");
        ring.breakPseudowires();

        fleet.assertHalted(fleet.translateAndReconcile());
        assertThat(ring.countMatches(MISMATCHED_PSEUDOWIRE_REGEX)).isZero();
        assertThat(fleet.faults.getWrittenDevices()).containsOnly("r0", "r1", "r2");

        fleet.faults.receivedEdits.clear();
        fleet.faults.acceptAllTransactions();
        fleet.reconciler.reconcileAll();
        fleet.replaceInFile("services/t0.yaml", "typo", "desc1");
        fleet.translateAndReconcile();
        assertThat(fleet.faults.receivedEdits).isEmpty();
    }

    @Test
    void countsConfigSetRejectedOnSeveralDevicesAsOneFailure() {
        RingFleet ring =
                RingFleet.deployRing(fleet, 8, "above: {services: 1}, waves: [100%], soak: 1h, toleratedFailures: 1");
        fleet.writeFile("services/set.yaml", """
                apiVersion: config.sdcio.dev/v1alpha1
                kind: ConfigSet
                metadata: {name: banner}
                spec:
                  target: {targetSelector: {}}
                  priority: 10
                  config:
                  - path: /interface-configurations/interface-configuration[active=act][interface-name=Loopback9]
                    value: {description: first}
                """);
        fleet.deploySuccessfully();
        fleet.faults.rejectTransactions("edge", "second");
        fleet.replaceInFile("services/set.yaml", "first", "second");

        fleet.translateAndReconcile();
        fleet.assertFirstWaveSoaking();
        fleet.reconciler.reconcileAll();
        fleet.assertFirstWaveSoaking();
        assertThat(ring.countMatches("second")).isEqualTo(8);
    }

    @Test
    void continuesHealthyWaveWhenToleranceIsLoweredBelowEarlierFailures() {
        RingFleet ring =
                RingFleet.deployRing(fleet, 12, "above: {services: 1}, waves: [4], soak: 1h, toleratedFailures: 1");
        fleet.faults.rejectTransactions("r0", "typo");
        fleet.replaceInFile("services/t0.yaml", "desc1", "typo");
        ring.changeTagRewrite();
        fleet.translateAndReconcile();
        fleet.assertFirstWaveSoaking();

        ring.setPolicy("above: {services: 1}, waves: [4], soak: 1h, toleratedFailures: 0");

        fleet.translateAndReconcile().assertSucceeded();
        fleet.assertFirstWaveSoaking();
        fleet.reconciler.reconcileAll();
        fleet.assertFirstWaveSoaking();
    }
}
