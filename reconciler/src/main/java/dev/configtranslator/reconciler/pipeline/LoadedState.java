package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.DeviceConfigs;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.OwnershipState;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The desired state of one device, and its ownership as recorded before the reconcile.
 *
 * @param excludedConfigs the Configs that keep their applied version, each with the status to report
 * @param repairExcludedKeys those of {@code excludedConfigs} whose drift is not repaired either
 * @param orphanKeys the Configs that stay on the device, although their applied version lacks the orphan policy
 * @param releasedServices the services that count as released on this device
 */
record LoadedState(
        ManagedDevice device,
        DeviceConfigs configs,
        OwnershipState ownership,
        Map<ConfigKey, ConfigStatus> excludedConfigs,
        Set<ConfigKey> repairExcludedKeys,
        Set<ConfigKey> orphanKeys,
        Set<ResourceId> releasedServices) {

    LoadedState withExcludedConfigs(Map<ConfigKey, ConfigStatus> configStatuses) {
        var newExcludedConfigs = new TreeMap<>(excludedConfigs);
        newExcludedConfigs.putAll(configStatuses);
        return new LoadedState(
                device, configs, ownership, newExcludedConfigs, repairExcludedKeys, orphanKeys, releasedServices);
    }
}
