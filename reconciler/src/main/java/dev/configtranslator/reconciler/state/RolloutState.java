package dev.configtranslator.reconciler.state;

import com.google.common.collect.Lists;
import dev.configtranslator.model.manifest.ResourceId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The active rollouts and rollbacks. Stored on the status branch, where a push that loses a race has no effect.
 *
 * @param classifiedCommit the device-configs commit up to which changes have been classified as immediate or staged;
 *     null before the first run
 * @param rollouts oldest first; no service is in two rollouts, or in both a rollout and {@code rollbacks}
 * @param rollbacks by service
 */
public record RolloutState(
        @Nullable String classifiedCommit, List<Rollout> rollouts, SortedMap<ResourceId, ServiceRollback> rollbacks) {
    public static final RolloutState EMPTY = new RolloutState(null, List.of(), new TreeMap<>());

    public boolean isEmpty() {
        return rollouts.isEmpty() && rollbacks.isEmpty();
    }

    public boolean hasSameRolloutsAndRollbacks(RolloutState other) {
        return rollouts.equals(other.rollouts) && rollbacks.equals(other.rollbacks);
    }

    /** Drops rollouts that have no units left, because they are complete. */
    public RolloutState withRollouts(List<Rollout> newRollouts) {
        return new RolloutState(
                classifiedCommit,
                newRollouts.stream()
                        .filter(rollout -> !rollout.units().isEmpty())
                        .toList(),
                rollbacks);
    }

    public RolloutState replaceRollout(int index, Rollout replacement) {
        var newRollouts = new ArrayList<>(rollouts);
        newRollouts.set(index, replacement);
        return withRollouts(newRollouts);
    }

    /** Returns the name of the rollout unit that each pinned Config belongs to. */
    public Map<DeviceConfigKey, String> getUnitNamesByConfig() {
        var unitNamesByConfig = new HashMap<DeviceConfigKey, String>();
        rollouts.forEach(rollout -> rollout.units()
                .forEach((unitName, unit) -> unit.previousVersions()
                        .keySet()
                        .forEach(configKey -> unitNamesByConfig.put(configKey, unitName))));
        return unitNamesByConfig;
    }

    public Optional<Rollout> findRollout(String unitName) {
        return rollouts.stream()
                .filter(rollout -> rollout.units().containsKey(unitName))
                .findFirst();
    }

    /**
     * Queues the wave of each halted rollout that matches {@code filter} again, and accepts its failures. Later waves
     * are evaluated normally.
     */
    public RolloutState resumeRollouts(Predicate<Rollout> filter, Instant now) {
        return withRollouts(Lists.transform(rollouts, rollout -> {
            Wave wave = rollout.wave();
            return wave != null && wave.isHalted() && filter.test(rollout)
                    ? rollout.withWave(wave.toQueued(true, now))
                    : rollout;
        }));
    }

    /** Removes the rollouts that match {@code filter}, so that all of their units are applied at once. */
    public RolloutState removeRollouts(Predicate<Rollout> filter) {
        return withRollouts(rollouts.stream().filter(filter.negate()).toList());
    }

    /** Removes the rollouts that a run would continue. */
    public RolloutState retainHaltedRollouts() {
        return removeRollouts(rollout -> !rollout.isHalted());
    }
}
