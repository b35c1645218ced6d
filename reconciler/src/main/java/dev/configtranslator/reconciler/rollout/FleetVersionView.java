package dev.configtranslator.reconciler.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ManifestPath;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.RolloutPolicy;
import dev.configtranslator.reconciler.inventory.ConfigSummary;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.HealthCheckResult;
import dev.configtranslator.reconciler.state.RolloutUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * The desired version (from the repository) and the applied version (from the device record) of each Config. These
 * versions have no secret versions, and an empty one means that the Config is absent.
 */
final class FleetVersionView {
    private final FleetSnapshot fleet;
    private final RolloutPolicy policy;
    private final Map<DeviceId, ManagedDevice> devicesById;
    private final Map<Map.Entry<ConfigKey, ConfigVersion>, Optional<ConfigSummary>> summaryCache =
            new ConcurrentHashMap<>();
    private final Map<String, DeviceId> deviceIdsByName = new HashMap<>();
    private final Map<DeviceId, Map<ConfigKey, FileInfo>> manifestsByDevice = new ConcurrentHashMap<>();

    /** {@code fleet} must have no rollout constraints applied. */
    FleetVersionView(FleetSnapshot fleet) {
        this.fleet = fleet;
        policy = RolloutPolicy.readPolicy(fleet.tip(), fleet.branch().getRootDirectory());
        devicesById = Maps.uniqueIndex(fleet.devices(), ManagedDevice::id);
        // A renamed device can be looked up by its original name (the id), by the name in its record, and by its Node's
        // name.
        devicesById.keySet().forEach(deviceId -> deviceIdsByName.put(deviceId.text(), deviceId));
        fleet.devices().stream()
                .filter(device -> device.record() != null)
                .forEach(device -> deviceIdsByName.put(
                        requireNonNull(device.record()).identity().name(), device.id()));
        fleet.devices().stream()
                .filter(device -> device.inventoryEntry() != null)
                .forEach(device -> deviceIdsByName.put(device.getName(), device.id()));
    }

    FleetSnapshot getFleet() {
        return fleet;
    }

    RolloutPolicy getPolicy() {
        return policy;
    }

    DeviceId getDeviceId(String deviceName) {
        return deviceIdsByName.getOrDefault(deviceName, new DeviceId(deviceName));
    }

    Optional<ManagedDevice> findDevice(DeviceId deviceId) {
        return Optional.ofNullable(devicesById.get(deviceId));
    }

    String getDeviceName(DeviceId deviceId) {
        return findDevice(deviceId).map(ManagedDevice::getName).orElse(deviceId.text());
    }

    Optional<DeviceRecord> findRecord(DeviceId deviceId) {
        return findDevice(deviceId).map(ManagedDevice::record);
    }

    Optional<ConfigVersion> getDesiredVersion(DeviceConfigKey configKey) {
        return findManifestFile(configKey).map(FleetVersionView::toVersion);
    }

    private static ConfigVersion toVersion(FileInfo manifest) {
        return ConfigVersion.ofBlob(manifest.hash());
    }

    private Optional<FileInfo> findManifestFile(DeviceConfigKey configKey) {
        return Optional.ofNullable(manifestsByDevice
                .computeIfAbsent(
                        configKey.deviceId(),
                        deviceId -> findDevice(deviceId)
                                .map(device -> device.listManifests(fleet.tip()))
                                .orElseGet(TreeMap::new))
                .get(configKey.key()));
    }

    /** Returns whether {@code commit} contains the applied version at the manifest's current path. */
    boolean containsAppliedVersion(DeviceConfigsCommit commit, DeviceConfigKey configKey) {
        return findManifestFile(configKey)
                .map(desiredFile -> commit.findFile(desiredFile.path()))
                .filter(fileInCommit -> Optional.of(toVersion(fileInCommit)).equals(getAppliedVersion(configKey)))
                .isPresent();
    }

    Optional<ConfigVersion> getAppliedVersion(DeviceConfigKey configKey) {
        return findRecord(configKey.deviceId())
                .map(record -> record.ownership().appliedVersions().load().get(configKey.key()))
                .map(ConfigVersion::withoutSecrets);
    }

    /**
     * Returns the failure status that the device record has for {@code version}. An empty {@code version} means removal
     * of the Config.
     */
    Optional<ConfigStatus> findRejection(DeviceConfigKey configKey, Optional<ConfigVersion> version) {
        return findRecord(configKey.deviceId())
                .map(record -> record.status().configStatuses().get(configKey.key()))
                .filter(configStatus -> configStatus.syncStatus().isFailure()
                        && configStatus.getManifestVersion().equals(version));
    }

    /** Returns whether the device rejected the last version that it was sent. */
    boolean isRejected(DeviceConfigKey configKey) {
        return findRecord(configKey.deviceId())
                .map(record -> record.status().configStatuses().get(configKey.key()))
                .filter(configStatus -> configStatus.syncStatus().isFailure()
                        && !configStatus.getManifestVersion().equals(getAppliedVersion(configKey)))
                .isPresent();
    }

    /** Returns the error message if the last reconcile failed for the device as a whole. */
    Optional<String> findDeviceError(DeviceId deviceId) {
        return findRecord(deviceId)
                .map(DeviceRecord::status)
                .filter(deviceStatus -> deviceStatus.syncStatus().isFailure())
                .map(deviceStatus -> Objects.requireNonNullElse(
                        deviceStatus.message(), deviceStatus.syncStatus().getLabel()));
    }

    /** Returns whether the device has failed or is suspended, so that no reconciler can change it now. */
    boolean isUnavailable(DeviceId deviceId) {
        return findDeviceError(deviceId).isPresent() || isSuspended(deviceId);
    }

    /** Returns whether reconcilers must skip the device, for example because it is paused. */
    boolean isSuspended(DeviceId deviceId) {
        return findDevice(deviceId).flatMap(ManagedDevice::findSkipStatus).isPresent();
    }

    boolean isDrained(DeviceId deviceId) {
        return getAppliedVersion(new DeviceConfigKey(deviceId, ConfigKey.DRAIN)).isPresent();
    }

    /** Returns whether the unit's service is paused or released on any of its devices. */
    boolean isSuspended(RolloutUnit unit) {
        return unit.previousVersions().keySet().stream()
                .anyMatch(configKey -> findDevice(configKey.deviceId())
                        .filter(device -> {
                            ConfigStatus configStatus =
                                    device.getStatus().configStatuses().get(configKey.key());
                            ResourceId service = configStatus == null ? unit.service() : configStatus.service();
                            return device.pauses().findServicePause(service).isPresent()
                                    || device.getOwnership().releasedServices().contains(service);
                        })
                        .isPresent());
    }

    /**
     * Returns the unit's devices, except unavailable ones from which it is only being removed. This allows a service to
     * be moved off a failed device.
     */
    Set<DeviceId> getParticipatingDevices(RolloutUnit unit) {
        return unit.previousVersions().keySet().stream()
                .filter(configKey -> !isUnavailable(configKey.deviceId())
                        || getDesiredVersion(configKey).isPresent())
                .map(DeviceConfigKey::deviceId)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    boolean isDeleted(RolloutUnit unit) {
        return unit.previousVersions().keySet().stream()
                .allMatch(configKey -> getDesiredVersion(configKey).isEmpty());
    }

    /**
     * Returns whether every Config of {@code unit} has its desired version, ignoring removals from unavailable devices.
     */
    boolean isFullyApplied(RolloutUnit unit) {
        return unit.previousVersions().keySet().stream()
                .allMatch(configKey -> getAppliedVersion(configKey).equals(getDesiredVersion(configKey))
                        || (getDesiredVersion(configKey).isEmpty() && isUnavailable(configKey.deviceId())));
    }

    Map<ConfigKey, HealthCheckResult> getHealthResults(DeviceId deviceId) {
        return findRecord(deviceId)
                .map(record -> record.health().results().load())
                .orElse(Map.of());
    }

    boolean isUp(DeviceConfigKey configKey) {
        return getHealthResults(configKey.deviceId())
                        .getOrDefault(configKey.key(), HealthCheckResult.NOT_CHECKED)
                        .health()
                == Health.UP;
    }

    /** Returns the version of the device's drain Config, if it has one. */
    Optional<ConfigVersion> getDrainVersion(DeviceId deviceId) {
        FileInfo file = fleet.tip()
                .findFile(RolloutPolicy.getDrainDirectory(fleet.branch().getRootDirectory()) + "/"
                        + getDeviceName(deviceId) + ".yaml");
        return Optional.ofNullable(file).map(FleetVersionView::toVersion);
    }

    Optional<ConfigSummary> findSummary(DeviceConfigKey configKey, Optional<ConfigVersion> version) {
        return version.flatMap(presentVersion -> summaryCache.computeIfAbsent(
                Map.entry(configKey.key(), presentVersion),
                _ -> fleet.configLoader().loadSummary(configKey.key(), presentVersion)));
    }

    /** Returns the version in {@code base} of each manifest whose desired version differs from it. */
    Map<DeviceConfigKey, Optional<ConfigVersion>> findChangesSince(DeviceConfigsCommit base) {
        String root = fleet.branch().getRootDirectory();
        var previousVersions = new TreeMap<DeviceConfigKey, Optional<ConfigVersion>>();
        for (String path : fleet.tip().getPathsChangedSince(base, root)) {
            ManifestPath manifestPath = ManifestPath.parse(path.substring(root.length() + 1));
            if (manifestPath != null && !manifestPath.device().isEmpty()) {
                FileInfo baseFile = base.findFile(path);
                // A device that changes zone has each manifest at two paths.
                previousVersions.merge(
                        new DeviceConfigKey(getDeviceId(manifestPath.device()), ConfigKey.ofManifestPath(path)),
                        Optional.ofNullable(baseFile).map(FleetVersionView::toVersion),
                        (first, second) -> first.isEmpty() ? second : first);
            }
        }
        previousVersions.entrySet().removeIf(change -> change.getValue().equals(getDesiredVersion(change.getKey())));
        return previousVersions;
    }

    /**
     * Like {@link #findChangesSince}, but compares with the versions applied on {@code candidateDevices}. Includes
     * manifests that are not Configs.
     */
    Map<DeviceConfigKey, Optional<ConfigVersion>> findPendingChanges(List<ManagedDevice> candidateDevices) {
        var previousVersions = new TreeMap<DeviceConfigKey, Optional<ConfigVersion>>();
        for (ManagedDevice device : candidateDevices) {
            if (device.isPending(fleet.tip())
                    || !device.getStatus().configStatuses().isEmpty()) {
                Map<ConfigKey, FileInfo> desiredManifests = device.listManifests(fleet.tip());
                for (ConfigKey key : Sets.union(
                        desiredManifests.keySet(),
                        device.getOwnership().appliedVersions().load().keySet())) {
                    var configKey = new DeviceConfigKey(device.id(), key);
                    if (!key.equals(ConfigKey.DRAIN)
                            && !getAppliedVersion(configKey)
                                    .equals(Optional.ofNullable(desiredManifests.get(key))
                                            .map(FleetVersionView::toVersion))) {
                        previousVersions.put(configKey, getAppliedVersion(configKey));
                    }
                }
            }
        }
        return previousVersions;
    }

    /**
     * Groups changed Configs into rollout units. A Config that moves to another service belongs to the new service's
     * unit.
     */
    SortedMap<String, RolloutUnit> groupIntoUnits(Map<DeviceConfigKey, Optional<ConfigVersion>> previousVersions) {
        record Change(DeviceConfigKey configKey, Optional<ConfigVersion> previousVersion, ConfigSummary summary) {}
        // The map is copied first, because a lazy view that blocks on a lock would deadlock the fork-join pool.
        Map<String, List<Change>> changesByUnit = ImmutableMap.copyOf(previousVersions).entrySet().parallelStream()
                .flatMap(change -> {
                    Optional<ConfigSummary> desiredSummary =
                            findSummary(change.getKey(), getDesiredVersion(change.getKey()));
                    return desiredSummary
                            .or(() -> findSummary(change.getKey(), change.getValue()))
                            .map(summary -> new Change(change.getKey(), change.getValue(), summary))
                            .stream();
                })
                .collect(Collectors.groupingBy(change ->
                        change.summary().getUnitName(change.configKey().deviceId())));
        return new TreeMap<>(Maps.transformValues(
                changesByUnit,
                unitChanges -> new RolloutUnit(
                        unitChanges.getFirst().summary().service(),
                        unitChanges.stream()
                                .collect(Collectors.toMap(
                                        Change::configKey, Change::previousVersion, (first, _) -> first, TreeMap::new)),
                        getDependencies(Lists.transform(unitChanges, Change::configKey)))));
    }

    /** Returns the services that the desired versions of {@code configKeys} depend on. */
    List<ResourceId> getDependencies(Collection<DeviceConfigKey> configKeys) {
        return configKeys.stream()
                .flatMap(configKey -> findSummary(configKey, getDesiredVersion(configKey)).stream())
                .flatMap(summary -> summary.dependencies().stream())
                .distinct()
                .sorted()
                .toList();
    }
}
