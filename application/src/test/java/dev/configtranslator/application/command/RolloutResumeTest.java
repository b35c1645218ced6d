package dev.configtranslator.application.command;

import static dev.configtranslator.reconciler.fixture.FleetFixture.PORT_NAME;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static dev.configtranslator.reconciler.fixture.RingFleet.DRAIN_TEMPLATE;
import static dev.configtranslator.reconciler.fixture.RingFleet.MISMATCHED_PSEUDOWIRE_REGEX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.fixture.RingFleet;
import dev.configtranslator.reconciler.state.Rollout;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RolloutResumeTest {
    private GitFleetFixture fleet;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fleet = new GitFleetFixture(directory);
    }

    @AfterEach
    void closeFixture() {
        fleet.close();
    }

    private void resumeRollout(boolean skipWaves) {
        new RolloutResumer(fleet.getRepository(), fleet.clock).resumeRollout("", skipWaves);
    }

    @Test
    void resumeAcceptsOneWaveAndResumeAllAcceptsRemainingWaves() {
        RingFleet ring = RingFleet.deployRing(fleet, 20, "");
        assertThatThrownBy(() -> resumeRollout(false))
                .isInstanceOf(SettingException.class)
                .hasMessage("no rollout is halted");
        ring.breakPseudowires();
        Rollout rollout = fleet.assertHalted(fleet.translateAndReconcile());
        assertThat(rollout.wave().unitNames())
                .map(unitName -> new ResourceId(unitName).getName())
                .startsWith("t0");
        assertThat(rollout.units()).hasSize(20).hasSize(rollout.getTotalUnitCount());

        resumeRollout(false);
        fleet.assertHaltedInWave(fleet.reconciler.reconcileAll(), 2);
        assertThat(ring.countMatches(MISMATCHED_PSEUDOWIRE_REGEX)).isEqualTo(3);

        resumeRollout(true);
        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(ring.countMatches(MISMATCHED_PSEUDOWIRE_REGEX)).isEqualTo(20);
    }

    @Test
    void resumedWaveWaitsForWaveInProgress() {
        fleet.writeFile("translators/drain.peb", DRAIN_TEMPLATE);
        RingFleet ring = RingFleet.deployRing(
                fleet, 6, "above: {services: 0}, drain: drain.peb, waves: [1], groups: [[r0, r1]]");
        fleet.addVpn("v", "r0", "r5");
        fleet.deploySuccessfully();
        fleet.replaceInFile("services/t1.yaml", "desc1", "desc2");
        fleet.faults.beforeCommit = received -> {
            if (received.containsText("desc1") || received.containsText("desc2")) {
                fleet.devices.getDevice("r1").setPortFailed(PORT_NAME, !received.containsText("desc1"));
            }
        };
        fleet.assertHalted(fleet.translateAndReconcile());
        fleet.replaceInFile("services/v.yaml", "first", "second");
        fleet.translateSuccessfully();
        IntStream.range(0, 3).forEach(runIndex -> fleet.reconciler.reconcileAll("z" + runIndex % 2));
        assertThat(fleet.devices.readRunningConfig("r0")).contains("drained");
        var bothDrained = new AtomicBoolean();
        fleet.faults.beforeCommit = _ -> bothDrained.compareAndSet(
                false,
                fleet.devices.readRunningConfig("r0").contains("drained")
                        && fleet.devices.readRunningConfig("r1").contains("drained"));

        resumeRollout(false);
        fleet.reconciler.reconcileAll().assertSucceeded();

        assertThat(bothDrained).isFalse();
        assertThat(Stream.of("desc2", "second", "drained").map(ring::countMatches))
                .containsExactly(2L, 2L, 0L);
    }

    @Test
    void haltedWaveRestoresConfigOfRemovedDevice() {
        fleet.configureLoopbacks();
        fleet.setRolloutPolicy("above: {services: 0}, settle: 0s");
        fleet.deploySuccessfully();
        String originalConfig = fleet.devices.readRunningConfig("edge02");
        fleet.devices.getDevice("edge03").setPortFailed(PORT_NAME, true);

        fleet.replaceInFile(TUNNEL_FILE, "edge02", "edge03");
        fleet.deletePath("nodes/edge02.yaml");
        fleet.assertHalted(fleet.translateAndReconcile());
        assertThat(fleet.devices.readRunningConfig("edge02")).isEqualTo(originalConfig);

        resumeRollout(false);
        fleet.reconciler.reconcileAll().assertSucceeded();
        assertThat(StatusOverview.of(fleet.readFleet()).getDevices())
                .map(StatusEntry::getName)
                .containsExactly("edge01", "edge03");
    }

    @Test
    void neverRollsBackToVersionOfHaltedRollout() {
        RingFleet ring = RingFleet.deployRing(fleet, 4, "above: {services: 0}, waves: [4]");
        String originalConfig = fleet.devices.readRunningConfig("r0");
        ring.breakPseudowires();
        fleet.translateAndReconcile();
        ring.restorePseudowires();
        fleet.faults.rejectTransactions("edge03", "desc1");
        fleet.replaceInFile("services/t0.yaml", "r1", "edge03");
        assertThat(fleet.assertHalted(fleet.translateAndReconcile()).haltMessage())
                .contains("was rejected");

        resumeRollout(false);
        fleet.reconciler.reconcileAll();

        assertThat(fleet.devices.readRunningConfig("r0")).isEqualTo(originalConfig);
    }
}
