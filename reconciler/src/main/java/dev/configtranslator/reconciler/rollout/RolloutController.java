package dev.configtranslator.reconciler.rollout;

import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.inventory.RolloutConstraints;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.Wave;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Computes, for one fleet snapshot, the next {@link RolloutState} and the rollout constraints that follow from a state.
 */
public final class RolloutController {
    private final FleetVersionView versionView;

    private final RolloutState storedState;

    /** {@code fleet} must have no rollout constraints applied. */
    public RolloutController(FleetSnapshot fleet) {
        versionView = new FleetVersionView(fleet);
        storedState = fleet.statusSnapshot().readRolloutState();
    }

    public RolloutState getStoredState() {
        return storedState;
    }

    /** Returns the stored state, updated with the changes committed since it was stored. */
    public RolloutState classifyNewChanges() {
        return new ChangeClassifier(versionView).classifyChanges(storedState);
    }

    /**
     * Like {@link #classifyNewChanges}, but also plans rollbacks for rejections and advances one phase if that is due.
     */
    public RolloutState computeNextState(Instant now) {
        RolloutState state = new RollbackPlanner(versionView, now).updateRollbacks(classifyNewChanges());
        return state.rollouts().isEmpty()
                ? state
                : new RolloutStateMachine(
                                versionView,
                                DependencyOrder.of(versionView, constrainDevices(computePins(state), state)),
                                now)
                        .advanceState(state);
    }

    /** Returns the fleet as a run would leave it if no further wave failed. */
    public FleetSnapshot predictFinalFleet(RolloutState state) {
        return applyConstraints(state.retainHaltedRollouts());
    }

    /** Returns the fleet with the constraints that {@code state} and the dependency order currently impose. */
    public FleetSnapshot applyConstraints(RolloutState state) {
        Map<DeviceConfigKey, RolloutConstraints.Pin> pins = computePins(state);
        pins.putAll(
                DependencyOrder.of(versionView, constrainDevices(pins, state)).pins());
        return versionView.getFleet().withDevices(constrainDevices(pins, state));
    }

    private Map<DeviceConfigKey, RolloutConstraints.Pin> computePins(RolloutState state) {
        var pins = new HashMap<DeviceConfigKey, RolloutConstraints.Pin>();
        state.rollbacks().forEach((service, rollback) -> {
            String reason = service.getName() + " is pinned to its previous version, because "
                    + versionView.getDeviceName(
                            Collections.min(rollback.rejectedVersions().keySet())
                                    .deviceId()) + " rejected its Config";
            rollback.getPinnedVersions()
                    .forEach((configKey, version) ->
                            pins.put(configKey, new RolloutConstraints.Pin(version, reason, false)));
        });
        for (Rollout rollout : state.rollouts()) {
            Wave wave = rollout.wave();
            String reason = describeRollout(rollout);
            rollout.units()
                    .forEach((unitName, unit) -> unit.previousVersions().forEach((configKey, version) -> {
                        if (wave == null
                                || !wave.unitNames().contains(unitName)
                                || !wave.hasReachedDevice(configKey.deviceId())) {
                            pins.put(configKey, new RolloutConstraints.Pin(version, reason, rollout.isHalted()));
                        }
                    }));
            if (wave != null) {
                wave.stepsByDevice()
                        .keySet()
                        .forEach(deviceId -> findDrainVersion(wave, deviceId)
                                .ifPresent(version -> pins.put(
                                        new DeviceConfigKey(deviceId, ConfigKey.DRAIN),
                                        new RolloutConstraints.Pin(
                                                Optional.of(version),
                                                "drained for " + rollout.getDisplayName(),
                                                false))));
            }
        }
        return pins;
    }

    /**
     * Returns the drain version to pin, if any. A drained device stays drained during a rollback, but no device is
     * drained for one.
     */
    private Optional<ConfigVersion> findDrainVersion(Wave wave, DeviceId deviceId) {
        return switch (wave.phase()) {
            case DRAINING, APPLYING, CHECKING ->
                wave.stepsByDevice().getOrDefault(deviceId, 0) == wave.step()
                        ? versionView.getDrainVersion(deviceId)
                        : Optional.empty();
            case ROLLING_BACK -> versionView.getAppliedVersion(new DeviceConfigKey(deviceId, ConfigKey.DRAIN));
            case QUEUED, PREPARING, UNDRAINING, SOAKING, CONFIRMING, HALTED -> Optional.empty();
        };
    }

    private List<ManagedDevice> constrainDevices(
            Map<DeviceConfigKey, RolloutConstraints.Pin> pins, RolloutState state) {
        var pinsByDevice = new HashMap<DeviceId, Map<ConfigKey, RolloutConstraints.Pin>>();
        pins.forEach((configKey, pin) -> pinsByDevice
                .computeIfAbsent(configKey.deviceId(), _ -> new HashMap<>())
                .put(configKey.key(), pin));
        Wave wave = state.rollouts().stream()
                .map(Rollout::wave)
                .filter(candidateWave -> candidateWave != null && candidateWave.isInProgress())
                .findFirst()
                .orElse(null);
        Map<DeviceId, Set<ConfigKey>> exemptKeysByDevice = wave == null
                ? Map.of()
                : wave.exemptConfigs().stream()
                        .collect(Collectors.groupingBy(
                                DeviceConfigKey::deviceId,
                                Collectors.mapping(DeviceConfigKey::key, Collectors.toSet())));
        return versionView.getFleet().devices().stream()
                .map(device -> {
                    if (wave == null || !wave.stepsByDevice().containsKey(device.id())) {
                        return device.withConstraints(new RolloutConstraints(
                                pinsByDevice.getOrDefault(device.id(), Map.of()),
                                false,
                                null,
                                Duration.ZERO,
                                Set.of()));
                    }
                    boolean awaitsHealth = wave.phase() != Wave.Phase.PREPARING
                            && !wave.forced()
                            && (wave.isLastStep() || wave.phase() != Wave.Phase.CHECKING);

                    return device.withConstraints(new RolloutConstraints(
                            pinsByDevice.getOrDefault(device.id(), Map.of()),
                            true,
                            wave.getHealthCheckMarker(),
                            awaitsHealth ? versionView.getPolicy().settleTimeout() : Duration.ZERO,
                            exemptKeysByDevice.getOrDefault(device.id(), Set.of())));
                })
                .toList();
    }

    /** Returns a one-line status of {@code rollout}. */
    public String describeRollout(Rollout rollout) {
        return rollout.getDisplayName()
                + (rollout.isHalted()
                        ? " is halted in wave " + (rollout.passedWaveCount() + 1) + ": " + rollout.haltMessage()
                        : " " + describeProgress(rollout));
    }

    private String describeProgress(Rollout rollout) {
        Wave wave = rollout.wave();
        String progressText = ", with " + rollout.passedUnitCount() + " of "
                + MessageFormatter.formatCount(rollout.getTotalUnitCount(), "service") + " done";
        if (wave != null && wave.isInProgress()) {
            List<String> blockingDevices = new WaveAnalysis(versionView, rollout, wave).findBlockingDevices();
            return "is " + wave.phase().getLabel() + " wave " + (rollout.passedWaveCount() + 1)
                    + (wave.phase() == Wave.Phase.SOAKING
                            ? " until "
                                    + wave.phaseStartTime()
                                            .plus(versionView.getPolicy().soakDuration())
                                            .truncatedTo(ChronoUnit.SECONDS)
                            : "")
                    + progressText
                    + (blockingDevices.isEmpty()
                            ? ""
                            : "; blocked by suspended devices "
                                    + MessageFormatter.formatTruncatedList(blockingDevices));
        }
        List<String> unavailableDevices = rollout.units().values().stream()
                .flatMap(unit -> versionView.getParticipatingDevices(unit).stream())
                .distinct()
                .filter(versionView::isUnavailable)
                .map(versionView::getDeviceName)
                .sorted()
                .toList();
        return (versionView.getPolicy().window() != null
                        ? "starts its next wave in the maintenance window"
                        : "waits for its next wave")
                + progressText
                + (unavailableDevices.isEmpty()
                        ? ""
                        : "; unavailable or paused: " + MessageFormatter.formatTruncatedList(unavailableDevices));
    }

    /** Returns the earliest time at which an active rollout may be able to advance without a new commit. */
    public Optional<Instant> findNextWakeTime(RolloutState state, Instant now) {
        return state.rollouts().stream()
                .filter(rollout -> rollout.wave() == null || rollout.wave().phase() != Wave.Phase.HALTED)
                .map(rollout -> rollout.wave() != null && rollout.wave().phase() == Wave.Phase.SOAKING
                        ? rollout.wave()
                                .phaseStartTime()
                                .plus(versionView.getPolicy().soakDuration())
                        : now.truncatedTo(ChronoUnit.MINUTES).plus(Duration.ofMinutes(1)))
                .min(Comparator.naturalOrder());
    }

    /** Returns the names of the devices in the current wave of {@code rollout}. */
    public List<String> getWaveDeviceNames(Rollout rollout) {
        return rollout.wave() == null
                ? List.of()
                : rollout.wave().stepsByDevice().keySet().stream()
                        .map(versionView::getDeviceName)
                        .toList();
    }
}
