package dev.configtranslator.reconciler.rollout;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.RolloutPolicy;
import dev.configtranslator.model.manifest.StateFormat;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.InMemoryDeviceConfigsBranch;
import dev.configtranslator.reconciler.inventory.InventoryEntry;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.inventory.ManifestConfigLoader;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.DeviceIdentity;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.HealthCheckResult;
import dev.configtranslator.reconciler.state.HealthRecord;
import dev.configtranslator.reconciler.state.InMemoryStatusStore;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.PauseState;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.Wave;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the manifests and device records that rollout decisions read. A service is named {@code a}, or {@code Vpn/a}
 * for a kind other than Tunnel. A device exists from its first mention.
 */
final class FleetBuilder {
    /** A Tuesday. */
    static final Instant START_TIME = Instant.parse("2030-01-01T12:00:00Z");

    private static final String ROOT_DIRECTORY = InMemoryDeviceConfigsBranch.ROOT_DIRECTORY;

    private final InMemoryDeviceConfigsBranch branch = new InMemoryDeviceConfigsBranch(InstantSource.fixed(START_TIME));
    private final Map<String, DeviceState> devicesByName = new TreeMap<>();
    private final Map<DeviceConfigKey, ConfigVersion> desiredVersions = new HashMap<>();
    private final Map<DeviceConfigKey, Optional<ConfigVersion>> previousVersions = new TreeMap<>();
    private final Multimap<String, ResourceId> dependenciesByService = ArrayListMultimap.create();
    private PauseState pauses = PauseState.NONE;

    private static final class DeviceState {
        final Map<ConfigKey, ConfigVersion> appliedVersions = new TreeMap<>();
        final Map<ConfigKey, ConfigStatus> configStatuses = new TreeMap<>();
        final Map<ConfigKey, HealthCheckResult> healthResults = new TreeMap<>();
        SyncStatus syncStatus = SyncStatus.APPLIED;

        @Nullable
        String checkRequestId;
    }

    static ResourceId toServiceId(String service) {
        String kind = service.contains("/") ? FileTree.getParentPath(service) : "Tunnel";
        return ResourceId.of(kind, "example.com", "default", FileTree.getFileName(service));
    }

    static DeviceConfigKey toConfigKey(String service, String device) {
        return new DeviceConfigKey(new DeviceId(device), new ConfigKey("services/" + FileTree.getFileName(service)));
    }

    static DeviceConfigKey toDrainKey(String device) {
        return new DeviceConfigKey(new DeviceId(device), ConfigKey.DRAIN);
    }

    /** Returns the names of the services in {@code unitNames}. */
    static List<String> toServiceNames(Set<String> unitNames) {
        return unitNames.stream().map(FileTree::getFileName).sorted().toList();
    }

    /** {@code spec} is the content of a YAML flow mapping. */
    void setPolicy(String spec) {
        branch.writeFile(
                RolloutPolicy.getFilePath(ROOT_DIRECTORY),
                Json.write(YamlReader.read("{%s: 1, spec: {%s}}".formatted(StateFormat.VERSION_FIELD, spec))
                        .getFirst()));
    }

    /** Must precede the calls that write the manifests of {@code service}. */
    void addDependency(String service, String dependency) {
        dependenciesByService.put(service, toServiceId(dependency));
        branch.writeFile(RolloutPolicy.getDirectory(ROOT_DIRECTORY) + "/" + RolloutPolicy.ORDERED_MARKER_FILE, "");
    }

    /** Adds a service that is applied and up, and has no pending change. */
    void addAppliedService(String service, String... devices) {
        for (String device : devices) {
            writeManifest(service, device, "old");
            applyConfig(toConfigKey(service, device));
            setHealth(service, device, Health.UP);
        }
    }

    /** Adds a service that is applied and up, and has a new version pending. */
    void addChangedService(String service, String... devices) {
        addAppliedService(service, devices);
        for (String device : devices) {
            recordPreviousVersion(toConfigKey(service, device));
            writeManifest(service, device, "new");
        }
    }

    /** Adds a service that is applied and up on {@code device}, and has its removal from there pending. */
    void addRemovedService(String service, String device) {
        addAppliedService(service, device);
        recordPreviousVersion(toConfigKey(service, device));
        desiredVersions.remove(toConfigKey(service, device));
        branch.deleteFile(getManifestPath(service, device));
    }

    void addDrainManifests(String... devices) {
        for (String device : devices) {
            desiredVersions.put(
                    toDrainKey(device),
                    branch.writeFile(
                            RolloutPolicy.getDrainDirectory(ROOT_DIRECTORY) + "/" + device + ".yaml", "drain"));
        }
    }

    private void recordPreviousVersion(DeviceConfigKey configKey) {
        previousVersions.put(configKey, Optional.of(desiredVersions.get(configKey)));
    }

    private void writeManifest(String service, String device, String note) {
        String manifest = """
                apiVersion: config.sdcio.dev/v1alpha1
                kind: Config
                metadata:
                  name: %1$s
                  annotations: {config-translator.dev/service: "%2$s", config-translator.dev/dependsOn: "%3$s"}
                spec: {priority: 100, config: [{path: "/port[name=%1$s]", value: {note: %4$s}}]}
                """.formatted(
                        FileTree.getFileName(service),
                        toServiceId(service).text(),
                        dependenciesByService.get(service).stream()
                                .map(ResourceId::text)
                                .collect(Collectors.joining(",")),
                        note);
        desiredVersions.put(toConfigKey(service, device), branch.writeFile(getManifestPath(service, device), manifest));
    }

    private static String getDirectory(String device) {
        return ROOT_DIRECTORY + "/zone0/services/" + device;
    }

    private static String getManifestPath(String service, String device) {
        return getDirectory(device) + "/" + FileTree.getFileName(service) + ".yaml";
    }

    private DeviceState getDeviceState(String device) {
        return devicesByName.computeIfAbsent(device, _ -> new DeviceState());
    }

    /** Records that the device has the desired version of a Config. */
    void applyConfig(DeviceConfigKey configKey) {
        setAppliedVersion(configKey, Optional.ofNullable(desiredVersions.get(configKey)));
    }

    /** Records that the device has the version from before the change. That of a drain Config is absence. */
    void revertConfig(DeviceConfigKey configKey) {
        setAppliedVersion(configKey, previousVersions.getOrDefault(configKey, Optional.empty()));
    }

    private void setAppliedVersion(DeviceConfigKey configKey, Optional<ConfigVersion> version) {
        getDeviceState(configKey.deviceId().text())
                .appliedVersions
                .compute(configKey.key(), (_, _) -> version.orElse(null));
    }

    /** Records that the device rejected the desired version of a Config. */
    void rejectConfig(DeviceConfigKey configKey) {
        getDeviceState(configKey.deviceId().text())
                .configStatuses
                .put(
                        configKey.key(),
                        new ConfigStatus(
                                SyncStatus.FAILED,
                                toServiceId(configKey.key().getName()),
                                Optional.of(desiredVersions.get(configKey)),
                                "invalid value",
                                Reason.of(ReasonCode.REJECTED)));
    }

    void setHealth(String service, String device, Health health) {
        getDeviceState(device)
                .healthResults
                .merge(
                        toConfigKey(service, device).key(),
                        new HealthCheckResult(health, health == Health.UP ? null : "state is down", START_TIME, 0),
                        HealthCheckResult::withObservation);
    }

    /** Records that {@code device} ran the health check that {@code wave} requests in its current phase. */
    void recordHealthCheck(Wave wave, String device) {
        getDeviceState(device).checkRequestId = wave.getHealthCheckMarker();
    }

    void setUnreachable(String device) {
        getDeviceState(device).syncStatus = SyncStatus.UNREACHABLE;
    }

    void setPausedDevices(String... devices) {
        pauses = PauseState.NONE.withPaused(
                Stream.of(devices).map(PauseState::toDeviceSubject).toList(), "maintenance");
    }

    /** Returns a rollout of the changed and removed services that is between two waves. */
    Rollout buildRollout(int passedUnitCount, int failureCount, String... previouslyRejectedServices) {
        return new Rollout(
                "commit",
                buildView().groupIntoUnits(previousVersions),
                passedUnitCount,
                0,
                failureCount,
                null,
                null,
                Set.of(),
                Stream.of(previouslyRejectedServices)
                        .map(service -> toServiceId(service).text())
                        .collect(Collectors.toSet()),
                Set.of());
    }

    FleetVersionView buildView() {
        DeviceConfigsCommit tip = branch.commitTranslation();
        var statusStore = new InMemoryStatusStore(InstantSource.fixed(START_TIME));
        return new FleetVersionView(new FleetSnapshot(
                branch,
                tip,
                new ManifestConfigLoader(
                        tip, new IosXrProfile(), Caffeine.newBuilder().build()),
                statusStore,
                statusStore.readSnapshot(),
                devicesByName.keySet().stream().map(this::buildDevice).toList()));
    }

    private ManagedDevice buildDevice(String name) {
        DeviceState state = getDeviceState(name);
        var endpoint =
                new DeviceEndpoint(name + ".invalid", "", ConnectionProfile.DEFAULT, "", new IosXrProfile().getId());
        DeviceRecord record = DeviceRecord.createInitial(new DeviceIdentity(name, "zone0", endpoint, null))
                .withOwnership(new OwnershipRecord(
                        LazyValue.of(Map.copyOf(state.appliedVersions)), Map.of(), Map.of(), Set.of(), Set.of()))
                .withStatus(new DeviceStatus(state.syncStatus, null, null, null, Map.copyOf(state.configStatuses)))
                .withHealth(HealthRecord.NONE.withResults(state.healthResults, state.checkRequestId));
        var entry = new InventoryEntry(name, "zone0", List.of(getDirectory(name)), endpoint, null, null);
        return new ManagedDevice(new DeviceId(name), entry, record, null, pauses);
    }
}
