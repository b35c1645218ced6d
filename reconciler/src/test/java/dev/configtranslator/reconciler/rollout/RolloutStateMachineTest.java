package dev.configtranslator.reconciler.rollout;

import static dev.configtranslator.reconciler.rollout.FleetBuilder.START_TIME;
import static dev.configtranslator.reconciler.rollout.FleetBuilder.toConfigKey;
import static dev.configtranslator.reconciler.rollout.FleetBuilder.toDrainKey;
import static dev.configtranslator.reconciler.rollout.FleetBuilder.toServiceId;
import static dev.configtranslator.reconciler.rollout.FleetBuilder.toServiceNames;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.Wave;
import dev.configtranslator.reconciler.state.Wave.Phase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The first wave has the services a, on d1, and b, on d2. The service c, on d3, remains for the second wave. */
class RolloutStateMachineTest {
    private static final DeviceConfigKey CONFIG_A = toConfigKey("a", "d1");
    private static final DeviceConfigKey CONFIG_B = toConfigKey("b", "d2");
    private static final String WINDOW_POLICY = "waves: [2], window: {from: '12:00', to: '13:00'}";

    private final FleetBuilder fleet = new FleetBuilder();
    private RolloutState state;
    private Instant now = START_TIME;

    RolloutStateMachineTest() {
        fleet.setPolicy("waves: [2]");
        fleet.addChangedService("a", "d1");
        fleet.addChangedService("b", "d2");
        fleet.addChangedService("c", "d3");
        setRollouts(fleet.buildRollout(0, 0));
    }

    @Test
    void advancesWhenAllDevicesCompletePhaseAndEndsAfterLastWave() {
        assertNextPhase(Phase.PREPARING);
        fleet.recordHealthCheck(getWave(), "d1");
        assertUnchangedState();
        fleet.recordHealthCheck(getWave(), "d2");

        assertNextPhase(Phase.APPLYING);
        fleet.applyConfig(CONFIG_A);
        assertUnchangedState();
        fleet.applyConfig(CONFIG_B);

        assertNextPhase(Phase.CHECKING);
        fleet.recordHealthCheck(getWave(), "d1");
        assertUnchangedState();
        fleet.recordHealthCheck(getWave(), "d2");

        assertWavePasses("c");
        assertThat(getRollout().passedUnitCount()).isEqualTo(2);

        advanceToApplying();
        fleet.applyConfig(toConfigKey("c", "d3"));
        assertNextPhase(Phase.CHECKING);
        recordHealthChecks();
        advanceState();
        assertThat(state.rollouts()).isEmpty();
    }

    @Test
    void drainsBeforeChangeAndUndrainsAfterCheck() {
        fleet.addDrainManifests("d1");
        advanceToPreparing();

        assertNextPhase(Phase.DRAINING);
        assertUnchangedState();
        fleet.applyConfig(toDrainKey("d1"));
        assertNextPhase(Phase.APPLYING);
        applyWave();

        assertNextPhase(Phase.UNDRAINING);
        assertUnchangedState();
        fleet.revertConfig(toDrainKey("d1"));
        assertNextPhase(Phase.SOAKING);
        assertNextPhase(Phase.CONFIRMING);
        assertUnchangedState();
        recordHealthChecks();
        assertWavePasses("c");
    }

    @Test
    void haltsOnRejectedDrainRegardlessOfTolerance() {
        fleet.setPolicy("waves: [2], toleratedFailures: 5");
        fleet.addDrainManifests("d1");
        advanceToPreparing();
        assertNextPhase(Phase.DRAINING);

        fleet.rejectConfig(toDrainKey("d1"));

        assertNextPhase(Phase.ROLLING_BACK);
    }

    @Test
    void soaksForConfiguredDurationAndChecksHealthAgain() {
        fleet.setPolicy("waves: [2], soak: 10m");
        advanceToChecking();
        assertNextPhase(Phase.SOAKING);

        now = START_TIME.plusSeconds(599);
        assertUnchangedState();
        now = START_TIME.plusSeconds(600);
        assertNextPhase(Phase.CONFIRMING);

        fleet.setHealth("a", "d1", Health.DOWN);
        recordHealthChecks();
        assertNextPhase(Phase.ROLLING_BACK);
    }

    @Test
    void changesDevicesOfOneGroupInTurnWithinWave() {
        fleet.setPolicy("waves: [1], groups: [[d1, d4]]");
        fleet.addChangedService("a", "d4");
        setRollouts(fleet.buildRollout(0, 0));
        advanceToApplying();

        assertThat(getWave().hasReachedDevice(new DeviceId("d4"))).isFalse();
        fleet.applyConfig(CONFIG_A);
        assertNextPhase(Phase.CHECKING);
        fleet.setHealth("a", "d1", Health.DOWN);
        recordHealthChecks();

        assertNextPhase(Phase.APPLYING);
        assertThat(getWave().hasReachedDevice(new DeviceId("d4"))).isTrue();
        fleet.applyConfig(toConfigKey("a", "d4"));
        now = now.plusSeconds(1);
        assertNextPhase(Phase.CHECKING);
        fleet.setHealth("a", "d1", Health.UP);
        recordHealthChecks();
        assertWavePasses("b", "c");
    }

    @Test
    void haltsAfterRollbackOfWaveWithRejection() {
        advanceToApplying();
        fleet.applyConfig(CONFIG_A);
        fleet.rejectConfig(CONFIG_B);

        assertNextPhase(Phase.ROLLING_BACK);
        assertThat(getRollout().failedSubjects())
                .containsExactly(toServiceId("b").text());
        assertUnchangedState();
        fleet.revertConfig(CONFIG_A);

        assertNextPhase(Phase.HALTED);
        assertThat(getRollout().haltMessage()).contains("b", "d2", "invalid value");
        assertUnchangedState();
    }

    @Test
    void rollsBackWhenDeviceBecomesUnreachable() {
        advanceToApplying();

        fleet.setUnreachable("d2");

        assertNextPhase(Phase.ROLLING_BACK);
        assertThat(getRollout().failedSubjects()).containsExactly("d2");
    }

    @Test
    void failsOnUnchangedServiceOnlyIfItWasUpBeforeWave() {
        fleet.addAppliedService("was-up", "d1");
        fleet.addAppliedService("was-down", "d1");
        fleet.setHealth("was-down", "d1", Health.DOWN);
        advanceToChecking();

        fleet.setHealth("was-up", "d1", Health.DOWN);

        assertNextPhase(Phase.ROLLING_BACK);
        assertThat(getRollout().failedSubjects())
                .containsExactly(toServiceId("was-up").text());
    }

    @ParameterizedTest
    @CsvSource({
        // toleratedFailures, earlier failures, failures in this wave, expected to halt
        "0, 0, 1, true",
        "1, 0, 1, false",
        "1, 0, 2, true",
        "1, 1, 1, true",
        "2, 1, 1, false",
        "0, 1, 0, false"
    })
    void countsFailuresOverWholeRollout(int toleratedFailures, int earlierCount, int newCount, boolean expectedHalted) {
        fleet.setPolicy("waves: [2], toleratedFailures: " + toleratedFailures);
        setRollouts(fleet.buildRollout(0, earlierCount));
        advanceToChecking();
        Stream.of(CONFIG_A, CONFIG_B)
                .limit(newCount)
                .forEach(configKey -> fleet.setHealth(
                        configKey.key().getName(), configKey.deviceId().text(), Health.DOWN));

        if (expectedHalted) {
            assertNextPhase(Phase.ROLLING_BACK);
        } else {
            assertWavePasses("c");
            assertThat(getRollout().failureCount()).isEqualTo(earlierCount + newCount);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, c, 1", "0, b, 0"})
    void defersToleratedOrRepeatedRejection(
            int toleratedFailures, String previouslyRejectedService, int expectedFailureCount) {
        fleet.setPolicy("waves: [3], toleratedFailures: " + toleratedFailures);
        setRollouts(fleet.buildRollout(0, 0, previouslyRejectedService));
        advanceToApplying();
        fleet.applyConfig(CONFIG_A);
        fleet.rejectConfig(CONFIG_B);
        fleet.applyConfig(toConfigKey("c", "d3"));

        assertNextPhase(Phase.APPLYING);
        assertThat(toServiceNames(getWave().unitNames())).containsExactly("a", "c");
        assertNextPhase(Phase.CHECKING);
        recordHealthChecks();
        assertWavePasses("b");
        assertThat(getRollout().failureCount()).isEqualTo(expectedFailureCount);

        // Without a rollout, nothing pins b, so it is retried.
        advanceState();
        assertThat(state.rollouts()).isEmpty();
    }

    @Test
    void acceptsFailuresOfResumedWaveButNotOfLaterWaves() {
        advanceToChecking();
        fleet.setHealth("a", "d1", Health.DOWN);
        assertNextPhase(Phase.ROLLING_BACK);
        Stream.of(CONFIG_A, CONFIG_B).forEach(fleet::revertConfig);
        fleet.setHealth("a", "d1", Health.UP);
        assertNextPhase(Phase.HALTED);

        state = state.resumeRollouts(_ -> true, now);
        advanceToChecking();
        fleet.setHealth("a", "d1", Health.DOWN);
        assertWavePasses("c");

        advanceToApplying();
        fleet.rejectConfig(toConfigKey("c", "d3"));
        assertNextPhase(Phase.ROLLING_BACK);
    }

    @Test
    void startsWavesOnlyInWindowAndCompletesThemOutsideIt() {
        fleet.setPolicy(WINDOW_POLICY);
        now = START_TIME.minusSeconds(1);
        assertUnchangedState();

        now = START_TIME;
        advanceToApplying();

        now = START_TIME.plus(Duration.ofHours(2));
        applyWave();
        assertWavePasses("c");
        assertUnchangedState();
    }

    @Test
    void cancelsWaveIfWindowClosesBeforeItsFirstChange() {
        fleet.setPolicy(WINDOW_POLICY);
        advanceToPreparing();

        now = START_TIME.plus(Duration.ofHours(2));
        advanceState();

        assertThat(getRollout()).isEqualTo(fleet.buildRollout(0, 0));
    }

    @Test
    void omitsServiceWhoseDeviceIsFoundUnreachableWhilePreparing() {
        advanceToPreparing();

        fleet.setUnreachable("d2");

        assertNextPhase(Phase.APPLYING);
        assertThat(toServiceNames(getWave().unitNames())).containsExactly("a");
    }

    @Test
    void blocksAllRolloutsWhileChangedDeviceIsPaused() {
        advanceToChecking();
        setRollouts(createRolloutOf("c"), getRollout());

        fleet.setPausedDevices("d1");
        assertUnchangedState();

        fleet.setPausedDevices();
        assertWavePasses("c");
    }

    @Test
    void startsWaveOfLaterRolloutWhileEarlierRolloutIsHalted() {
        advanceToApplying();
        fleet.rejectConfig(CONFIG_A);
        assertNextPhase(Phase.ROLLING_BACK);
        assertNextPhase(Phase.HALTED);
        Rollout haltedRollout = getRollout();
        fleet.addChangedService("d", "d4");
        setRollouts(haltedRollout, createRolloutOf("d"));

        assertNextPhase(Phase.PREPARING);

        assertThat(state.rollouts().getFirst()).isEqualTo(haltedRollout);
    }

    @ParameterizedTest
    @CsvSource({"2, false", "3, true"})
    void releasesServicesOnUnreachableDevicesOnceHalfHavePassed(int passedUnitCount, boolean expectedReleased) {
        Stream.of("d1", "d2", "d3").forEach(fleet::setUnreachable);
        Rollout rollout = fleet.buildRollout(passedUnitCount, 0);
        setRollouts(rollout);

        advanceState();

        assertThat(state.rollouts()).isEqualTo(expectedReleased ? List.of() : List.of(rollout));
    }

    private Rollout createRolloutOf(String service) {
        Rollout rollout = fleet.buildRollout(0, 0);
        return rollout.withUnits(
                Maps.filterKeys(rollout.units(), toServiceId(service).text()::equals));
    }

    private void setRollouts(Rollout... rollouts) {
        state = RolloutState.EMPTY.withRollouts(List.of(rollouts));
    }

    /** Returns the newest rollout. */
    private Rollout getRollout() {
        return state.rollouts().getLast();
    }

    private Wave getWave() {
        assertThat(getRollout().wave()).as("the current wave").isNotNull();
        return getRollout().wave();
    }

    private void advanceState() {
        state = new RolloutStateMachine(fleet.buildView(), new DependencyOrder(Map.of(), Set.of()), now)
                .advanceState(state);
    }

    private void recordHealthChecks() {
        getWave().stepsByDevice().keySet().forEach(deviceId -> fleet.recordHealthCheck(getWave(), deviceId.text()));
    }

    /** Starts a wave and records its health checks. */
    private void advanceToPreparing() {
        assertNextPhase(Phase.PREPARING);
        recordHealthChecks();
    }

    private void advanceToApplying() {
        advanceToPreparing();
        assertNextPhase(Phase.APPLYING);
    }

    private void advanceToChecking() {
        advanceToApplying();
        applyWave();
    }

    /** Applies a and b, advances to CHECKING, and records its health checks. */
    private void applyWave() {
        Stream.of(CONFIG_A, CONFIG_B).forEach(fleet::applyConfig);
        assertNextPhase(Phase.CHECKING);
        recordHealthChecks();
    }

    private void assertNextPhase(Phase expectedPhase) {
        advanceState();
        assertThat(getWave().phase()).isEqualTo(expectedPhase);
    }

    private void assertUnchangedState() {
        RolloutState previousState = state;
        advanceState();
        assertThat(state).isEqualTo(previousState);
    }

    private void assertWavePasses(String... expectedRemainingServices) {
        advanceState();
        assertThat(getRollout().wave()).isNull();
        assertThat(toServiceNames(getRollout().units().keySet())).containsExactly(expectedRemainingServices);
    }
}
