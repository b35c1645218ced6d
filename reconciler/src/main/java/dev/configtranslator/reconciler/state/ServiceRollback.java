package dev.configtranslator.reconciler.state;

import com.google.common.collect.Maps;
import dev.configtranslator.model.manifest.ConfigVersion;
import java.util.Map;
import java.util.Optional;

/**
 * A service that is pinned to its previous version because a device rejected one of its Configs.
 *
 * @param rejectedVersions the rejected Configs with their versions. They are not pinned, and are therefore retried.
 * @param previousVersions the versions that the service's Configs had before; empty if there is nothing to roll back
 */
public record ServiceRollback(
        Map<DeviceConfigKey, ConfigVersion> rejectedVersions,
        Map<DeviceConfigKey, Optional<ConfigVersion>> previousVersions) {
    /** Returns the versions to which the Configs that were not rejected are pinned. */
    public Map<DeviceConfigKey, Optional<ConfigVersion>> getPinnedVersions() {
        return Maps.filterKeys(previousVersions, configKey -> !rejectedVersions.containsKey(configKey));
    }
}
