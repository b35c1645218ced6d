package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.device.session.DeviceConnector;
import dev.configtranslator.model.progress.ProgressListener;
import dev.configtranslator.reconciler.inventory.SchemaProvider;
import java.util.function.Predicate;

/**
 * The settings of a reconcile.
 *
 * @param parallelism the number of devices that are read and written concurrently
 * @param ownsZone tests whether this replica currently owns a zone, among the replicas that serve it
 * @param maxReportedDifferences for a transaction with more differences than this, a report keeps only the size
 */
public record ReconcileSettings(
        SchemaProvider schemaResolver,
        DeviceConnector connector,
        ExecutionContext execution,
        int parallelism,
        ReconcilePolicy policy,
        Predicate<String> ownsZone,
        ProgressListener progress,
        int maxReportedDifferences) {
    public ReconcileSettings(
            SchemaProvider schemaResolver,
            DeviceConnector connector,
            ExecutionContext execution,
            int parallelism,
            ReconcilePolicy policy) {
        this(
                schemaResolver,
                connector,
                execution,
                parallelism,
                policy,
                _ -> true,
                ProgressListener.NONE,
                Integer.MAX_VALUE);
    }

    public ReconcileSettings withReporting(ProgressListener listener, int maxDifferences) {
        return new ReconcileSettings(
                schemaResolver, connector, execution, parallelism, policy, ownsZone, listener, maxDifferences);
    }

    public ReconcileSettings withPolicy(ReconcilePolicy newPolicy) {
        return new ReconcileSettings(
                schemaResolver,
                connector,
                execution,
                parallelism,
                newPolicy,
                ownsZone,
                progress,
                maxReportedDifferences);
    }

    public ReconcileSettings withZoneOwnership(Predicate<String> zoneFilter) {
        return new ReconcileSettings(
                schemaResolver,
                connector,
                execution,
                parallelism,
                policy,
                zoneFilter,
                progress,
                maxReportedDifferences);
    }
}
