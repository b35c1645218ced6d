package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.model.manifest.MassDeleteThreshold;
import java.time.Duration;
import java.util.Set;

/**
 * The limits and permissions of a reconciler.
 *
 * @param zones the zones to reconcile; all zones if empty
 * @param batchSize the approximate maximum number of leaves and entries per transaction; a Config is never split
 * @param repairWindow a leaf that drifts again within this time after its repair is no longer repaired
 * @param allowedDeletes the number of services that may lose a Config in a removal that the translator did not write
 */
public record ReconcilePolicy(
        Set<String> zones,
        int batchSize,
        Duration repairWindow,
        int maxDeletes,
        int allowedDeletes,
        boolean overwrite) {
    public static final int DEFAULT_BATCH_SIZE = 10_000;
    public static final Duration DEFAULT_REPAIR_WINDOW = Duration.ofMinutes(30);

    /** Creates a policy for all zones, with the default limits and no permissions. */
    public static ReconcilePolicy ofBatchSize(int batchSize) {
        return new ReconcilePolicy(
                Set.of(), batchSize, DEFAULT_REPAIR_WINDOW, MassDeleteThreshold.DEFAULT_MAX, 0, false);
    }

    boolean includesZone(String zone) {
        return zones.isEmpty() || zones.contains(zone);
    }
}
