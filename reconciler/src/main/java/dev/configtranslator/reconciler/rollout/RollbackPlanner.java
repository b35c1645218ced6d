package dev.configtranslator.reconciler.rollout;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.ConfigSummary;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.ServiceRollback;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Keeps a service atomic: while a device rejects its Config of a change, the service's other Configs are rolled back to
 * their previous versions.
 */
record RollbackPlanner(FleetVersionView versionView, Instant now) {
    RolloutState updateRollbacks(RolloutState state) {
        var rollbacks = new TreeMap<>(Maps.filterValues(
                state.rollbacks(),
                rollback -> rollback.rejectedVersions().entrySet().stream()
                        .allMatch(entry -> isRejectionCurrent(entry.getKey(), Optional.of(entry.getValue())))));
        Map<ResourceId, Map<DeviceConfigKey, ConfigVersion>> newRejections =
                new TreeMap<>(Maps.filterEntries(findRejectedVersions(state), entry -> {
                    ServiceRollback rollback = rollbacks.get(entry.getKey());
                    return rollback == null
                            || !rollback.rejectedVersions()
                                    .keySet()
                                    .containsAll(entry.getValue().keySet());
                }));
        if (!newRejections.isEmpty()) {
            Map<ResourceId, Map<DeviceConfigKey, Optional<ConfigVersion>>> rollbackVersions =
                    new RollbackVersionResolver(versionView, Maps.transformValues(newRejections, Map::keySet))
                            .resolveVersions(now);
            newRejections.forEach((service, rejectedVersions) -> rollbacks.put(
                    service, new ServiceRollback(rejectedVersions, rollbackVersions.getOrDefault(service, Map.of()))));
        }
        return new RolloutState(state.classifiedCommit(), state.rollouts(), rollbacks);
    }

    /**
     * Returns the rejected versions by service. Configs in a rollout are excluded, because their wave handles
     * rejections.
     */
    private Map<ResourceId, Map<DeviceConfigKey, ConfigVersion>> findRejectedVersions(RolloutState state) {
        Supplier<Map<DeviceConfigKey, String>> unitNamesByConfig = Suppliers.memoize(state::getUnitNamesByConfig);
        var rejectionsByService = new TreeMap<ResourceId, Map<DeviceConfigKey, ConfigVersion>>();
        for (ManagedDevice device : versionView.getFleet().devices()) {
            device.getStatus().configStatuses().forEach((key, configStatus) -> {
                var configKey = new DeviceConfigKey(device.id(), key);
                Optional<ConfigVersion> version = configStatus.getManifestVersion();
                if (version.isPresent()
                        && !ConfigSummary.hasIndependentConfigs(configStatus.service())
                        && isRejectionCurrent(configKey, version)
                        && versionView.findRejection(configKey, version).isPresent()
                        && !unitNamesByConfig.get().containsKey(configKey)) {
                    rejectionsByService
                            .computeIfAbsent(configStatus.service(), _ -> new TreeMap<>())
                            .put(configKey, version.get());
                }
            });
        }
        return rejectionsByService;
    }

    /**
     * A run that cannot reach the device gives no information about the Config, so only a change of the desired or
     * applied version ends a rejection.
     */
    private boolean isRejectionCurrent(DeviceConfigKey configKey, Optional<ConfigVersion> version) {
        return versionView.getDesiredVersion(configKey).equals(version)
                && !versionView.getAppliedVersion(configKey).equals(version);
    }
}
