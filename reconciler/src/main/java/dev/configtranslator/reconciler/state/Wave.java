package dev.configtranslator.reconciler.state;

import com.google.common.collect.Sets;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.model.manifest.DeviceId;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The units of a rollout that change together.
 *
 * @param stepsByDevice the step in which each device changes. All are 0 unless one service is on two devices of a
 *     group.
 * @param exemptConfigs the Configs on the wave's devices that were not up before the wave
 * @param forced whether an operator has accepted the wave's failures
 */
public record Wave(
        Set<String> unitNames,
        Map<DeviceId, Integer> stepsByDevice,
        Phase phase,
        int step,
        Instant phaseStartTime,
        Set<DeviceConfigKey> exemptConfigs,
        boolean forced) {

    /** Declared in the order of a successful wave. Only a failed wave enters REVERTING and HALTED. */
    public enum Phase implements StoredEnum {
        /** The wave was resumed or fixed by an edit, and is waiting to start. */
        QUEUED("queued"),
        /** Health is checked to record which Configs are up before the change. */
        PREPARING("preparing"),
        DRAINING("draining"),
        APPLYING("changing"),
        CHECKING("checking"),
        UNDRAINING("undraining"),
        SOAKING("soaking"),
        /** Health is checked again after a drain or a soak. */
        CONFIRMING("confirming"),
        ROLLING_BACK("reverting"),
        HALTED("halted");
        private final String storedName;

        Phase(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }

        public String getLabel() {
            return storedName;
        }
    }

    public Wave withPhase(Phase nextPhase, Instant now) {
        return new Wave(unitNames, stepsByDevice, nextPhase, step, now, exemptConfigs, forced);
    }

    public Wave toQueued(boolean failuresAccepted, Instant now) {
        return new Wave(unitNames, stepsByDevice, Phase.QUEUED, 0, now, exemptConfigs, failuresAccepted);
    }

    public Wave advanceStep(Phase nextPhase, Instant now) {
        return new Wave(unitNames, stepsByDevice, nextPhase, step + 1, now, exemptConfigs, forced);
    }

    public Wave retainUnits(Set<String> retainedNames) {
        return new Wave(
                new TreeSet<>(Sets.intersection(unitNames, retainedNames)),
                stepsByDevice,
                phase,
                step,
                phaseStartTime,
                exemptConfigs,
                forced);
    }

    public Wave withExemptConfigs(Collection<DeviceConfigKey> additionalConfigs) {
        var mergedConfigs = new TreeSet<>(exemptConfigs);
        mergedConfigs.addAll(additionalConfigs);
        return new Wave(unitNames, stepsByDevice, phase, step, phaseStartTime, mergedConfigs, forced);
    }

    public boolean isLastStep() {
        return stepsByDevice.values().stream().allMatch(deviceStep -> deviceStep <= step);
    }

    public boolean isInProgress() {
        return phase != Phase.QUEUED && phase != Phase.HALTED;
    }

    public boolean isHalted() {
        return phase == Phase.ROLLING_BACK || phase == Phase.HALTED;
    }

    /** Returns whether the device should have the new versions in the current phase and step. */
    public boolean hasReachedDevice(DeviceId deviceId) {
        int deviceStep = stepsByDevice.getOrDefault(deviceId, 0);
        return switch (phase) {
            case QUEUED, PREPARING, ROLLING_BACK, HALTED -> false;
            case DRAINING -> deviceStep < step;
            case APPLYING, CHECKING, UNDRAINING, SOAKING, CONFIRMING -> deviceStep <= step;
        };
    }

    /**
     * Returns the marker that a health result must carry to be valid for this phase, or null if the phase
     * needs no health check.
     */
    public @Nullable String getHealthCheckMarker() {
        return Set.of(Phase.PREPARING, Phase.CHECKING, Phase.CONFIRMING).contains(phase)
                ? phase.getLabel() + " " + phaseStartTime
                : null;
    }
}
