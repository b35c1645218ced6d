package dev.configtranslator.reconciler.state;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A large change that is applied in waves.
 *
 * @param id the source commit that introduced it, or the device-configs commit if there is none
 * @param units the units that have not passed yet, by name
 * @param passedUnitCount the number of units that have passed, in {@code passedWaveCount} waves and with {@code
 *     failureCount} tolerated failures
 * @param wave the current wave; null between waves
 * @param haltMessage why the rollout is halted; null if it is not
 * @param failedSubjects the ids of the services and devices whose failures halted the wave
 * @param previouslyRejectedUnits the units that a device rejected before the rollout began; their rejection does not
 *     count as a failure
 * @param deferredUnits the units whose rejection did not halt the rollout. They stay pinned until other units have
 *     validated the change.
 */
public record Rollout(
        String id,
        SortedMap<String, RolloutUnit> units,
        int passedUnitCount,
        int passedWaveCount,
        int failureCount,
        @Nullable Wave wave,
        @Nullable String haltMessage,
        Set<String> failedSubjects,
        Set<String> previouslyRejectedUnits,
        Set<String> deferredUnits) {
    private static final int SHORT_ID_LENGTH = 10;

    public boolean isHalted() {
        return wave != null && wave.isHalted();
    }

    public int getTotalUnitCount() {
        return passedUnitCount + units.size();
    }

    public Rollout withWave(@Nullable Wave newWave) {
        return new Rollout(
                id,
                units,
                passedUnitCount,
                passedWaveCount,
                failureCount,
                newWave,
                null,
                failedSubjects,
                previouslyRejectedUnits,
                deferredUnits);
    }

    public Rollout withHaltedWave(Wave newWave, @Nullable String message, Set<String> subjects) {
        return new Rollout(
                id,
                units,
                passedUnitCount,
                passedWaveCount,
                failureCount,
                newWave,
                message,
                new TreeSet<>(subjects),
                previouslyRejectedUnits,
                deferredUnits);
    }

    /** Queues the halted wave again if {@code editedNames} contains all of {@code failedSubjects}. */
    public Rollout requeueWaveIfFixed(Set<String> editedNames) {
        return wave != null && wave.isHalted() && !failedSubjects.isEmpty() && editedNames.containsAll(failedSubjects)
                ? withWave(wave.toQueued(false, wave.phaseStartTime()))
                : this;
    }

    /** Removes {@code rejectedUnits} from the wave, so that they are rolled back immediately. */
    public Rollout deferUnits(Set<String> rejectedUnits, int toleratedFailureCount) {
        Wave remainingWave = requireNonNull(wave)
                .retainUnits(Sets.difference(units.keySet(), rejectedUnits))
                .withExemptConfigs(rejectedUnits.stream()
                        .flatMap(unitName -> requireNonNull(units.get(unitName)).previousVersions().keySet().stream())
                        .toList());
        return new Rollout(
                id,
                units,
                passedUnitCount,
                passedWaveCount,
                failureCount + toleratedFailureCount,
                remainingWave,
                haltMessage,
                failedSubjects,
                previouslyRejectedUnits,
                new TreeSet<>(Sets.union(deferredUnits, rejectedUnits)));
    }

    public Rollout withoutDeferredUnits() {
        return withUnits(new TreeMap<>(Maps.filterKeys(units, unitName -> !deferredUnits.contains(unitName))));
    }

    public Rollout withUnits(SortedMap<String, RolloutUnit> newUnits) {
        return new Rollout(
                id,
                newUnits,
                passedUnitCount,
                passedWaveCount,
                failureCount,
                wave == null ? null : wave.retainUnits(newUnits.keySet()),
                haltMessage,
                failedSubjects,
                previouslyRejectedUnits,
                deferredUnits);
    }

    /** Ends the wave, and removes those of its units that satisfy {@code hasPassed} from the rollout. */
    public Rollout completeWave(Predicate<RolloutUnit> hasPassed, int toleratedFailureCount) {
        Set<String> passedUnits = Set.copyOf(Sets.filter(
                requireNonNull(wave).unitNames(), unitName -> hasPassed.test(requireNonNull(units.get(unitName)))));
        return new Rollout(
                id,
                new TreeMap<>(Maps.filterKeys(units, unitName -> !passedUnits.contains(unitName))),
                passedUnitCount + passedUnits.size(),
                passedWaveCount + (passedUnits.isEmpty() ? 0 : 1),
                failureCount + toleratedFailureCount,
                null,
                null,
                Set.of(),
                previouslyRejectedUnits,
                deferredUnits);
    }

    public String getDisplayName() {
        return "rollout " + getShortId();
    }

    public String getShortId() {
        return Ascii.truncate(id, SHORT_ID_LENGTH, "");
    }
}
