package dev.configtranslator.reconciler.pipeline;

import com.google.common.collect.Iterables;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.DeviceConfigLoader;
import dev.configtranslator.reconciler.inventory.DeviceConfigs;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.IncrementalScope;
import dev.configtranslator.reconciler.plan.OwnershipState;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Stage 4: parses a device's desired and applied Configs, and finds those that must not change. */
record LoadDesiredState(FleetSnapshot fleet, ExecutionContext execution) {

    /** Loads only the Configs of {@code scope}, if it is present. */
    LoadedState run(
            ManagedDevice device,
            RemovalConstraints removalConstraints,
            DeviceConfigLoader loader,
            Optional<IncrementalScope> scope) {
        DeviceConfigs configs = scope.map(incrementalScope -> DeviceConfigs.ofScope(loader, incrementalScope))
                .orElseGet(() -> execution.runCpuBound(() -> DeviceConfigs.loadAll(loader, device, fleet.tip())));
        OwnershipState ownership = configs.loadOwnershipState(device.getOwnership());
        Set<ResourceId> releasedServices =
                computeReleasedServices(device, configs, ownership, removalConstraints.releasedServices());
        Map<ConfigKey, ConfigStatus> overrides = findOperatorOverrides(device, configs, ownership, releasedServices);
        var excludedConfigs = new TreeMap<>(configs.invalidConfigs());
        excludedConfigs.putAll(removalConstraints.blockedRemovals());
        excludedConfigs.putAll(overrides);
        return new LoadedState(
                device,
                configs,
                ownership,
                excludedConfigs,
                overrides.keySet(),
                OrphanPolicyResolver.findOrphanKeys(fleet, device),
                releasedServices);
    }

    /**
     * A release follows its service to a new device. It ends when the service is removed, so that a new service with
     * that name is applied. An invalid Config may belong to any service, so it keeps all releases.
     */
    private static Set<ResourceId> computeReleasedServices(
            ManagedDevice device, DeviceConfigs configs, OwnershipState ownership, Set<ResourceId> releasedInFleet) {
        Set<ResourceId> releasedOnDevice = new HashSet<>(
                configs.invalidConfigs().isEmpty()
                        ? Set.of()
                        : device.getOwnership().releasedServices());
        configs.desiredConfigs().values().stream()
                .map(BoundConfig::service)
                .filter(releasedInFleet::contains)
                .forEach(releasedOnDevice::add);
        ownership.appliedConfigs().values().forEach(config -> releasedOnDevice.remove(config.service()));
        return Set.copyOf(releasedOnDevice);
    }

    /** Returns the status of each applied or desired Config whose service is paused or in {@code releasedServices}. */
    static Map<ConfigKey, ConfigStatus> findOperatorOverrides(
            ManagedDevice device, DeviceConfigs configs, OwnershipState ownership, Set<ResourceId> releasedServices) {
        var overrides = new HashMap<ConfigKey, ConfigStatus>();
        for (BoundConfig config : Iterables.concat(
                ownership.appliedConfigs().values(), configs.desiredConfigs().values())) {
            device.findOperatorOverride(config, releasedServices)
                    .ifPresent(configStatus -> overrides.put(config.key(), configStatus));
        }
        return Collections.unmodifiableMap(overrides);
    }
}
