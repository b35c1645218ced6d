package dev.configtranslator.reconciler.rollout;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.RolloutPolicy;
import dev.configtranslator.reconciler.inventory.ConfigSummary;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.inventory.RolloutConstraints;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Applies a service after its dependencies and removes it before them. Derived from the device records, and not stored.
 *
 * @param pins the Configs that currently stay at their applied version
 * @param pendingServices the services that have a new version pending
 */
record DependencyOrder(Map<DeviceConfigKey, RolloutConstraints.Pin> pins, Set<ResourceId> pendingServices) {
    /** {@code devices} must already have the constraints of the rollouts. */
    static DependencyOrder of(FleetVersionView versionView, List<ManagedDevice> devices) {
        DeviceConfigsCommit tip = versionView.getFleet().tip();
        if (tip.findFile(RolloutPolicy.getDirectory(
                                versionView.getFleet().branch().getRootDirectory()) + "/"
                        + RolloutPolicy.ORDERED_MARKER_FILE)
                == null) {
            return new DependencyOrder(Map.of(), Set.of());
        }
        record PendingChange(
                DeviceConfigKey configKey,
                Optional<ConfigVersion> appliedVersion,
                Optional<ConfigSummary> appliedSummary,
                Optional<ConfigSummary> desiredSummary) {}
        var desiredManifests = new HashMap<DeviceId, Map<ConfigKey, FileInfo>>();
        Map<DeviceConfigKey, Optional<ConfigVersion>> appliedVersions = versionView.findPendingChanges(devices);
        Set<DeviceId> affectedDeviceIds =
                appliedVersions.keySet().stream().map(DeviceConfigKey::deviceId).collect(Collectors.toSet());
        devices.stream()
                .filter(device -> affectedDeviceIds.contains(device.id()))
                .forEach(device -> desiredManifests.put(device.id(), device.listManifests(tip)));
        List<PendingChange> pendingChanges = List.copyOf(appliedVersions.entrySet()).parallelStream()
                .map(entry -> new PendingChange(
                        entry.getKey(),
                        entry.getValue(),
                        versionView.findSummary(entry.getKey(), entry.getValue()),
                        Optional.ofNullable(requireNonNull(desiredManifests.get(
                                                entry.getKey().deviceId()))
                                        .get(entry.getKey().key()))
                                .flatMap(file -> versionView.findSummary(
                                        entry.getKey(), Optional.of(ConfigVersion.ofBlob(file.hash()))))))
                .toList();
        Set<ResourceId> pendingServices = pendingChanges.stream()
                .flatMap(pendingChange -> pendingChange.desiredSummary().stream())
                .map(ConfigSummary::service)
                .collect(Collectors.toSet());
        var pendingDependencyByService = new HashMap<ResourceId, ResourceId>();
        pendingChanges.stream()
                .flatMap(pendingChange -> pendingChange.desiredSummary().stream())
                .forEach(summary -> summary.dependencies().stream()
                        .filter(dependency ->
                                pendingServices.contains(dependency) && !dependency.equals(summary.service()))
                        .findFirst()
                        .ifPresent(
                                dependency -> pendingDependencyByService.putIfAbsent(summary.service(), dependency)));
        // A service that is itself waiting pins no dependency; otherwise a renamed dependency could never replace its
        // predecessor.
        var dependentByService = new HashMap<ResourceId, ResourceId>();
        pendingChanges.stream()
                .flatMap(pendingChange -> pendingChange.appliedSummary().stream())
                .filter(summary -> !pendingDependencyByService.containsKey(summary.service()))
                .forEach(summary -> summary.dependencies()
                        .forEach(dependency -> dependentByService.putIfAbsent(dependency, summary.service())));
        var pins = new HashMap<DeviceConfigKey, RolloutConstraints.Pin>();
        for (PendingChange pendingChange : pendingChanges) {
            pendingChange
                    .desiredSummary()
                    .or(pendingChange::appliedSummary)
                    .map(ConfigSummary::service)
                    .ifPresent(service -> {
                        ResourceId blockingService = pendingServices.contains(service)
                                ? pendingDependencyByService.get(service)
                                : dependentByService.get(service);
                        if (blockingService != null) {
                            pins.put(
                                    pendingChange.configKey(),
                                    new RolloutConstraints.Pin(
                                            pendingChange.appliedVersion(),
                                            service.getName()
                                                    + (pendingServices.contains(service)
                                                            ? " waits for "
                                                            : " is retained while it is a dependency of ")
                                                    + blockingService.getName(),
                                            false));
                        }
                    });
        }
        return new DependencyOrder(pins, pendingServices);
    }
}
