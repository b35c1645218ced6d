package dev.configtranslator.application.command;

import static dev.configtranslator.reconciler.fixture.FleetFixture.PORT_NAME;
import static dev.configtranslator.reconciler.fixture.RingFleet.DRAIN_TEMPLATE;
import static dev.configtranslator.reconciler.fixture.RingFleet.MISMATCHED_PSEUDOWIRE_REGEX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.RingFleet;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.Rollout;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Covers the effect of pausing and resuming on rollouts and on drift repair. */
class PauseTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();

    /** Pauses the services and devices {@code names}, or the whole fleet if none is given. */
    private void pauseScope(String... names) {
        new ScopePauser(fleet.getRepository())
                .pauseScope(OperationScope.resolveNames(fleet.getRepository(), List.of(names)), "maintenance");
    }

    private void resumeScope(String... names) {
        new ScopeResumer(fleet.getRepository())
                .resumeScope(OperationScope.resolveNames(fleet.getRepository(), List.of(names)));
    }

    @Test
    void stagesChangeInWavesAfterGlobalPauseIsResumed() {
        RingFleet ring = RingFleet.deployRing(fleet, 12, "");
        pauseScope();
        ring.breakPseudowires();
        fleet.translateAndReconcile();

        resumeScope();

        fleet.assertHaltedInWave(fleet.reconciler.reconcileAll(), 1);
        assertThat(Set.copyOf(fleet.faults.getWrittenDevices())).hasSizeLessThanOrEqualTo(6);
    }

    @Test
    void waveWaitsForItsPausedDevices() {
        fleet.writeFile("translators/drain.peb", DRAIN_TEMPLATE);
        RingFleet ring = RingFleet.deployRing(fleet, 4, "above: {services: 0}, drain: drain.peb, waves: [1]");
        ring.changeTagRewrite();
        ring.breakPseudowires();
        fleet.translateSuccessfully();
        for (int runIndex = 0; ring.countMatches(MISMATCHED_PSEUDOWIRE_REGEX) == 0; runIndex++) {
            assertThat(runIndex).isLessThan(10);
            fleet.reconciler.reconcileAll("z" + runIndex % 2);
        }

        pauseScope("r0", "r1");
        fleet.faults.receivedEdits.clear();
        assertThat(fleet.reconciler.reconcileAll().getPinReasons())
                .anySatisfy(reason -> assertThat(reason).contains("wave 1", "blocked by suspended devices r0, r1"));
        assertThat(fleet.faults.receivedEdits).isEmpty();

        resumeScope("r0", "r1");
        fleet.assertHaltedInWave(fleet.reconciler.reconcileAll(), 1);
        assertThat(Stream.of(MISMATCHED_PSEUDOWIRE_REGEX, "drained").map(ring::countMatches))
                .containsOnly(0L);
    }

    @Test
    void includesPausedServicesInRollout() {
        RingFleet ring = RingFleet.deployRing(fleet, 6, "above: {services: 2}, waves: [1]");
        pauseScope("t0", "t1", "t2");

        ring.changeTagRewrite();
        fleet.translateAndReconcile();

        assertThat(fleet.readRollouts())
                .singleElement()
                .returns(3, Rollout::passedUnitCount)
                .returns(6, Rollout::getTotalUnitCount);
    }

    @Test
    void checksHealthOfServicesThatWaitedForDependency() {
        RingFleet ring = RingFleet.deployRing(fleet, 12, "");
        fleet.addVpn("base", "edge03");
        IntStream.range(0, 12)
                .mapToObj(i -> "services/t" + i + ".yaml")
                .forEach(path -> fleet.writeFile(path, fleet.readFile(path) + "  dependsOn: [L3VPN/base]\n"));
        fleet.deploySuccessfully();
        pauseScope("edge03");
        fleet.replaceInFile("services/base.yaml", "first", "second");
        fleet.translateAndReconcile();
        ring.breakPseudowires();
        fleet.translateAndReconcile();

        resumeScope("edge03");

        Rollout rollout = fleet.assertHalted(fleet.reconciler.reconcileAll());
        assertThat(rollout.failedSubjects()).hasSize(3);
        assertThat(rollout.haltMessage()).endsWith("and 2 more");
        assertThat(ring.countMatches(MISMATCHED_PSEUDOWIRE_REGEX)).isZero();
    }

    @Test
    void resumeRepairsLeafWhoseRepairWasSuspended() {
        fleet.deploySuccessfully();
        Map<String, String> originalConfigs = fleet.devices.readRunningConfigs();
        fleet.devices.setDescriptionOutOfBand("edge01", PORT_NAME + ".200", "testing");
        fleet.reconciler.reconcileAll();
        fleet.devices.setDescriptionOutOfBand("edge01", PORT_NAME + ".200", "testing");
        fleet.reconciler.reconcileAll().assertSingleConfigStatus(SyncStatus.DRIFTED, ReasonCode.REPEATED_DRIFT);

        resumeScope();

        fleet.reconciler.reconcileAll().assertAllApplied();
        assertThat(fleet.devices.readRunningConfigs()).isEqualTo(originalConfigs);
    }
}
