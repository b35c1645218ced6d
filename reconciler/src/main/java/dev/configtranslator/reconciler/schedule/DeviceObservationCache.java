package dev.configtranslator.reconciler.schedule;

import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.reconciler.inventory.DeviceConfigs;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.IncrementalScope;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What earlier reconciles saw of each device, so that a later one can read less of it or nothing. Thread-safe. */
public final class DeviceObservationCache {
    private final boolean enabled;
    private final Map<DeviceId, Observation> observations = new ConcurrentHashMap<>();
    private final PathCoverageCache coverageCache = new PathCoverageCache();

    /**
     * Includes the record revision, because a changed record may require a different outcome for the same running
     * configuration.
     */
    private record Observation(int recordRevision, String configRevision) {
        static Observation of(ManagedDevice device, String configRevision) {
            return new Observation(device.getRecordOrInitial().revision(), configRevision);
        }
    }

    private DeviceObservationCache(boolean enabled) {
        this.enabled = enabled;
    }

    public static DeviceObservationCache create() {
        return new DeviceObservationCache(true);
    }

    /** Creates a cache that stays empty, so that a single run spends no request and no memory on filling it. */
    public static DeviceObservationCache createDisabled() {
        return new DeviceObservationCache(false);
    }

    /** Returns empty if the device must be read in full. */
    public Optional<IncrementalScope> findIncrementalScope(
            ManagedDevice device, FleetSnapshot fleet, Supplier<Schema> schema) {
        return Optional.ofNullable(coverageCache.findIncrementalScope(device, fleet, schema));
    }

    /** Must be called before the configuration is read, so that the next run detects a commit between the two reads. */
    public Optional<String> readConfigRevision(ManagedDevice device, DeviceSession session) {
        return enabled && !device.getOwnership().isEmpty() ? session.getConfigRevision() : Optional.empty();
    }

    /**
     * Returns whether the device's configuration and its record are unchanged since the configuration was last read.
     */
    public boolean isUnchanged(ManagedDevice device, Optional<String> configRevision) {
        return configRevision.isPresent()
                && Observation.of(device, configRevision.get()).equals(observations.get(device.id()));
    }

    /**
     * Records a reconcile of {@code configs} that began at {@code configRevision} and resulted in {@code ownership} and
     * {@code status}.
     */
    public void recordReconcile(
            ManagedDevice device,
            Optional<String> configRevision,
            DeviceConfigs configs,
            OwnershipRecord ownership,
            DeviceStatus status) {
        if (enabled) {
            coverageCache.updateEntry(device.id(), configs, ownership, status);
            observations.compute(
                    device.id(),
                    (_, _) -> configRevision
                            .map(revision -> Observation.of(device, revision))
                            .orElse(null));
        }
    }

    /** Makes the next resync read every device. */
    public void clearConfigRevisions() {
        observations.clear();
    }
}
