package dev.configtranslator.core.admission;

import com.google.common.collect.Maps;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.model.manifest.MassDeleteThreshold;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Collection;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Blocks removals that exceed the mass-delete threshold until they are confirmed.
 *
 * @param serviceCount the number of services that had a Config before the run
 * @param confirmedCount the number of removals that this run's flag and commit trailers confirm
 * @param inputsChanged whether the input branch or a directory differs from the last run, in which case every removal
 *     needs confirmation
 */
public record MassDeleteGuard(int maxDeletes, int serviceCount, long confirmedCount, boolean inputsChanged) {
    /**
     * Returns the number of services that {@code manifestRefs} count as. Each device's Config of a ConfigSet counts as
     * one.
     */
    public static int countServices(Collection<ManifestRef> manifestRefs) {
        return (int) manifestRefs.stream()
                        .filter(manifestRef -> manifestRef.type() == ManifestRef.Type.CONFIG_SET_MEMBER)
                        .count()
                + (manifestRefs.stream()
                                .anyMatch(manifestRef -> manifestRef.type() == ManifestRef.Type.CONFIG
                                        || manifestRef.type() == ManifestRef.Type.ZONE_OBJECT)
                        ? 1
                        : 0);
    }

    /**
     * Returns the entries of {@code removalCounts} to block. A blocked removal stays blocked until it is confirmed, so
     * that partly reverting an accidental deletion does not release the rest. New removals are compared with the
     * threshold separately.
     */
    Map<ResourceId, Integer> selectHeldRemovals(Map<ResourceId, Integer> removalCounts, Predicate<ResourceId> wasHeld) {
        int newRemovalCount = sumCounts(Maps.filterKeys(removalCounts, id -> !wasHeld.test(id)));
        boolean exceedsThreshold = inputsChanged
                || MassDeleteThreshold.isExceeded(newRemovalCount, maxDeletes, newRemovalCount * 2L > serviceCount);
        Map<ResourceId, Integer> heldRemovals =
                Map.copyOf(Maps.filterKeys(removalCounts, id -> exceedsThreshold || wasHeld.test(id)));
        return sumCounts(heldRemovals) <= confirmedCount ? Map.of() : heldRemovals;
    }

    static int sumCounts(Map<ResourceId, Integer> removalCounts) {
        return removalCounts.values().stream().mapToInt(Integer::intValue).sum();
    }
}
