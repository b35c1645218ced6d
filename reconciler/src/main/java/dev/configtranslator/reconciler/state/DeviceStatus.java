package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The status of a device after its last reconcile.
 *
 * @param message the error that affects the whole device, or null
 * @param commit the device-configs commit that the device was last reconciled to, or null
 * @param fingerprint the hash of the device's manifests in that commit, or null
 * @param configStatuses the Configs that are not in sync, by key
 */
public record DeviceStatus(
        SyncStatus syncStatus,
        @Nullable String message,
        @Nullable String commit,
        @Nullable String fingerprint,
        Map<ConfigKey, ConfigStatus> configStatuses) {
    public static final DeviceStatus NEW = new DeviceStatus(SyncStatus.PENDING, null, null, null, Map.of());

    public DeviceStatus withStatus(SyncStatus newStatus, @Nullable String newMessage) {
        return new DeviceStatus(newStatus, newMessage, commit, fingerprint, configStatuses);
    }

    /** Returns the worst of the device's status and the statuses of its Configs, ignoring released Configs. */
    public SyncStatus getOverallStatus() {
        return configStatuses.values().stream()
                .map(ConfigStatus::syncStatus)
                .filter(configStatus -> configStatus != SyncStatus.RELEASED)
                .reduce(syncStatus, (first, second) -> first.compareTo(second) >= 0 ? first : second);
    }

    /** Whether every Config has the same status as in {@code stored}, regardless of wording. */
    public boolean matchesStoredConfigStatuses(DeviceStatus stored) {
        return configStatuses.size() == stored.configStatuses.size()
                && configStatuses.entrySet().stream().allMatch(entry -> {
                    ConfigStatus storedStatus = stored.configStatuses.get(entry.getKey());
                    return storedStatus != null && entry.getValue().matchesStored(storedStatus);
                });
    }
}
