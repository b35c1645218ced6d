package dev.configtranslator.reconciler.rollout;

import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_TEMPLATE;
import static dev.configtranslator.reconciler.fixture.RingFleet.MISMATCHED_PSEUDOWIRE_REGEX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.ReconcilerRunner;
import dev.configtranslator.reconciler.fixture.RingFleet;
import dev.configtranslator.reconciler.fixture.RunOutcome;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A large change is applied in waves, and a failed wave is rolled back and halts the rollout. */
class RolloutTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();

    @Test
    void faultyTemplateOn200DevicesAffectsOnlyCanaryAndFixedTemplateCompletes() {
        RingFleet ring = RingFleet.deployRing(fleet, 200, "");
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        ring.breakPseudowires();

        RunOutcome haltedOutcome = fleet.translateAndReconcile().assertFailed();

        assertThat(fleet.assertHaltedInWave(haltedOutcome, 1)).contains("is no longer up", "l2vpn-xc-state-down");
        assertThat(haltedOutcome.reports())
                .allMatch(report ->
                        report.message() == null && report.configStatuses().isEmpty());
        assertThat(fleet.readRollouts().getFirst().getTotalUnitCount()).isEqualTo(200);
        assertThat(Set.copyOf(fleet.faults.getWrittenDevices())).hasSize(3);
        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
        ring.assertAllUp();

        ring.restorePseudowires();
        ring.changeTagRewrite();
        fleet.translateAndReconcile().assertAllApplied();

        assertThat(ring.countMatches("pop2")).isEqualTo(400);
        assertThat(fleet.readRollouts()).isEmpty();
        FleetSnapshot snapshot = fleet.readFleet();
        assertThat(snapshot.devices()).noneMatch(device -> device.isPending(snapshot.tip()));
        ring.assertAllUp();
    }

    @Test
    void pinnedServiceWithoutExclusiveEntriesStaysPinnedAfterRenameAndEdit() {
        fleet.writeFile(TUNNEL_TEMPLATE, fleet.readFile(TUNNEL_TEMPLATE).replaceAll("(?m)^.*dev/exclusive.*\n", ""));
        RingFleet ring = RingFleet.deployRing(fleet, 4, "above: {services: 1}");
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        ring.breakPseudowires();
        fleet.assertHalted(fleet.translateAndReconcile());

        fleet.replaceInFile("services/t3.yaml", "name: t3", "name: u3");
        fleet.replaceInFile("services/t3.yaml", "desc1", "desc2");
        fleet.translateAndReconcile();
        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);

        ring.restorePseudowires();
        fleet.translateAndReconcile().assertSucceeded();
        assertThat(ring.countMatches("desc2")).isEqualTo(2);
    }

    @Test
    void resumesRolloutWhenServiceThatHaltedItIsFixed() {
        RingFleet ring = RingFleet.deployRing(fleet, 4, "above: {services: 1}, waves: [2]");
        fleet.faults.rejectTransactions("r0", "typo");
        fleet.replaceInFile("services/t0.yaml", "desc1", "typo");
        ring.changeTagRewrite();
        assertThat(fleet.assertHaltedInWave(fleet.translateAndReconcile(), 1)).startsWith("t0 was rejected");

        fleet.faults.receivedEdits.clear();
        fleet.replaceInFile("services/t1.yaml", "desc1", "desc2");
        fleet.translateAndReconcile();
        assertThat(fleet.faults.receivedEdits).isEmpty();

        fleet.replaceInFile("services/t0.yaml", "typo", "typo again");
        assertThat(fleet.assertHaltedInWave(fleet.translateAndReconcile(), 1)).startsWith("t0 was rejected");

        fleet.replaceInFile("services/t0.yaml", "typo again", "desc1");
        fleet.translateAndReconcile().assertSucceeded();
        assertThat(ring.countMatches("pop2")).isEqualTo(8);
    }

    @Test
    void previouslyRejectedServiceDoesNotHaltRolloutAndIsNotPartiallyApplied() {
        RingFleet ring = RingFleet.deployRing(fleet, 4, "above: {services: 1}, waves: [4], soak: 1h");
        fleet.faults.rejectTransactions("r0", "typo");
        fleet.replaceInFile("services/t0.yaml", "desc1", "typo");
        fleet.translateAndReconcile();

        ring.changeTagRewrite();
        fleet.translateAndReconcile();

        fleet.assertFirstWaveSoaking();
        assertThat(Stream.of("pop2", "typo").map(ring::countMatches)).containsExactly(6L, 0L);
    }

    @Test
    void fixedServiceThatWasAlreadyDownDoesNotHaltRollout() {
        RingFleet ring = RingFleet.deployRing(fleet, 4, "above: {services: 1}, waves: [4]");
        ring.failPort("r0");
        fleet.faults.rejectTransactions("r0", "typo");
        fleet.replaceInFile("services/t0.yaml", "desc1", "typo");
        ring.changeTagRewrite();
        fleet.assertHalted(fleet.translateAndReconcile());

        fleet.replaceInFile("services/t0.yaml", "typo", "desc1");
        fleet.translateAndReconcile();

        fleet.assertNoRolloutHalted();
        assertThat(ring.countMatches("pop2")).isEqualTo(8);
    }

    @Test
    void retriedWaveHaltsAgainForServiceThatWasUpBeforeFirstAttempt() {
        RingFleet ring = RingFleet.deployRing(fleet, 4, "above: {services: 1}, waves: [1]");
        ring.breakPseudowires();
        fleet.translateAndReconcile();

        ring.failPort("r0");
        fleet.replaceInFile("services/t0.yaml", "desc1", "desc2");

        assertThat(fleet.assertHaltedInWave(fleet.translateAndReconcile(), 1)).startsWith("t0 is no longer up");
        assertThat(ring.countMatches(MISMATCHED_PSEUDOWIRE_REGEX)).isZero();
    }

    @Test
    void deviceOrServiceThatWasAlreadyDownDoesNotBlockRollout() {
        RingFleet ring = RingFleet.deployRing(fleet, 14, "");
        fleet.faults.unreachableDevices.add("r0");
        ring.failPort("r5");

        ring.changeTagRewrite();
        fleet.translateAndReconcile();
        fleet.assertNoRolloutHalted();
        assertThat(ring.countMatches("pop2")).isEqualTo(26);

        fleet.faults.unreachableDevices.clear();
        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(ring.countMatches("pop2")).isEqualTo(28);
    }

    @Test
    void haltsRolloutWhenDeviceBecomesUnreachable() {
        RingFleet ring = RingFleet.deployRing(fleet, 12, "");
        fleet.faults.beforeCommit = received -> {
            if (received.device().equals("r1")) {
                fleet.faults.unreachableDevices.add("r1");
            }
        };

        ring.changeTagRewrite();
        assertThat(fleet.assertHaltedInWave(fleet.translateAndReconcile(), 1)).startsWith("r1 is unavailable");

        fleet.faults.beforeCommit = _ -> {};
        fleet.faults.unreachableDevices.clear();
        fleet.reconciler.reconcileAll();
        assertThat(ring.countMatches("pop2")).isZero();
    }

    @Test
    void zoneReconcilersShareWavesAndCheckOnlyFullyAppliedServices() {
        RingFleet ring = RingFleet.deployRing(fleet, 12, "");
        ring.breakPseudowires();
        fleet.translateSuccessfully();
        IntStream.range(0, 10).forEach(runIndex -> fleet.reconciler.reconcileAll("z" + runIndex % 2));
        assertThat(fleet.readRollouts())
                .singleElement()
                .matches(rollout -> rollout.isHalted() && rollout.passedWaveCount() == 0);
        assertThat(ring.countMatches(MISMATCHED_PSEUDOWIRE_REGEX)).isZero();

        // Each tunnel is down while only one of its two ends has the new pseudowire id, which must not halt the
        // rollout.
        ring.restorePseudowires();
        fleet.replaceInFile(
                TUNNEL_TEMPLATE, "pseudowire-id: {{ spec.pseudowire }}", "pseudowire-id: {{ spec.pseudowire + 5000 }}");
        fleet.translateSuccessfully();
        List<ReconcilerRunner.Watcher> watchers =
                Stream.of("z0", "z1").map(fleet.reconciler::createWatcher).toList();
        IntStream.range(0, 30).forEach(runIndex -> watchers.get(runIndex % 2).reconcilePending());

        assertThat(fleet.readRollouts()).isEmpty();
        assertThat(ring.countMatches(MISMATCHED_PSEUDOWIRE_REGEX)).isEqualTo(24);
        ring.assertAllUp();
    }
}
