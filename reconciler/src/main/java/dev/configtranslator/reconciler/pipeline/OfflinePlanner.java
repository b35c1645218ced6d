package dev.configtranslator.reconciler.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DeviceFingerprint;
import dev.configtranslator.model.manifest.PlatformId;
import dev.configtranslator.reconciler.inventory.DeviceConfigLoader;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.InventoryEntry;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceIdentity;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.PauseState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Plans the change from the commit of {@code before} to that of {@code after} without contacting any device: stages 4 to 6
 * run over a {@link RecordedSession}. Each device is assumed to run the Configs of the first commit, except where its
 * record shows otherwise.
 */
public record OfflinePlanner(FleetSnapshot before, FleetSnapshot after, ReconcileSettings settings) {

    /** A device in both commits. An added or removed device has no manifests in the other commit. */
    public record DeviceChange(ManagedDevice before, ManagedDevice after) {}

    /** Returns the devices whose manifests differ. They are matched as a reconciler matches them with their records. */
    public static List<DeviceChange> findChangedDevices(FleetSnapshot before, FleetSnapshot after) {
        Map<String, ManagedDevice> unmatchedDevices = before.devices().stream()
                .filter(device -> device.inventoryEntry() != null)
                .collect(Collectors.toMap(ManagedDevice::getName, device -> device, (first, _) -> first, TreeMap::new));
        List<ManagedDevice> currentDevices = after.devices().stream()
                .filter(device -> device.inventoryEntry() != null)
                .toList();
        Map<String, String> previousNames = DeviceFingerprint.matchDevices(
                Maps.transformValues(unmatchedDevices, OfflinePlanner::toFingerprint),
                Lists.transform(currentDevices, OfflinePlanner::toFingerprint));
        var changes = new ArrayList<DeviceChange>();
        for (ManagedDevice device : currentDevices) {
            changes.add(new DeviceChange(
                    Optional.ofNullable(previousNames.get(device.getName()))
                            .map(unmatchedDevices::remove)
                            .orElseGet(() -> withoutManifests(device)),
                    device));
        }
        unmatchedDevices.values().forEach(device -> changes.add(new DeviceChange(device, withoutManifests(device))));
        changes.removeIf(change -> Objects.equals(
                change.before().computeFingerprint(before.tip()), change.after().computeFingerprint(after.tip())));
        return changes;
    }

    private static DeviceFingerprint toFingerprint(ManagedDevice device) {
        return device.error() == null
                ? device.getIdentity().toFingerprint()
                : DeviceFingerprint.ofName(device.getName());
    }

    /** The result has no error, so it needs an endpoint. An offline plan never connects to it. */
    private static ManagedDevice withoutManifests(ManagedDevice device) {
        InventoryEntry entry = requireNonNull(device.inventoryEntry());
        DeviceEndpoint endpoint = Objects.requireNonNullElseGet(
                entry.endpoint(),
                () -> new DeviceEndpoint(entry.name(), "", ConnectionProfile.DEFAULT, "", PlatformId.DEFAULT));
        return new ManagedDevice(
                device.id(),
                new InventoryEntry(entry.name(), entry.zone(), List.of(), endpoint, entry.schemaSpecs(), null),
                device.record(),
                null,
                device.pauses());
    }

    public DeviceReport planChange(DeviceChange change) {
        ManagedDevice device = change.after();
        try {
            return device.findSkipStatus()
                    .map(status -> DeviceReport.of(device, status, List.of(), Set.of()))
                    .orElseGet(() -> planDevice(change));
        } catch (DeviceException e) {
            return DeviceReport.of(
                    device, DeviceStatus.NEW.withStatus(SyncStatus.FAILED, e.getMessage()), List.of(), Set.of());
        }
    }

    private DeviceReport planDevice(DeviceChange change) {
        ManagedDevice device = change.after();
        var loader = new DeviceConfigLoader(
                after.configLoader(),
                settings.schemaResolver().getSchema(device.getIdentity().schemaSpecs()));
        Map<ConfigKey, String> hashesBefore =
                Maps.transformValues(change.before().listManifests(before.tip()), FileInfo::hash);
        Map<ConfigKey, String> hashesAfter = Maps.transformValues(device.listManifests(after.tip()), FileInfo::hash);
        Predicate<ConfigKey> isUnchanged = key -> Objects.equals(hashesBefore.get(key), hashesAfter.get(key));
        Map<ConfigKey, ConfigStatus> recordedStatuses = Maps.filterValues(
                device.getStatus().configStatuses(), status -> status.syncStatus() != SyncStatus.DRIFTED);
        DeviceRecord assumedRecord = createAssumedRecord(device, hashesBefore, recordedStatuses.keySet(), loader);

        // An unchanged Config whose status only the device can explain stays excluded. One that other Configs blocked
        // may now be applied.
        var unexplainedStatuses = new HashMap<>(Maps.filterKeys(recordedStatuses, isUnchanged::test));
        if (!unexplainedStatuses.isEmpty()) {
            LoadedState previousState = loadState(before, change.before(), assumedRecord, loader);
            unexplainedStatuses
                    .keySet()
                    .removeAll(
                            planState(before, previousState).plannedStatuses().keySet());
        }
        LoadedState loadedState = loadState(after, device, assumedRecord, loader);
        LoadedState state = loadedState
                .withExcludedConfigs(unexplainedStatuses)
                .withExcludedConfigs(LoadDesiredState.findOperatorOverrides(
                        device,
                        loadedState.configs(),
                        loadedState.ownership(),
                        device.getOwnership().releasedServices()));
        DeviceProgress progress = planState(after, state);

        var status = new DeviceStatus(
                SyncStatus.APPLIED,
                null,
                null,
                null,
                new TreeMap<>(Maps.filterKeys(
                        progress.getConfigStatuses(),
                        key -> !isUnchanged.test(key)
                                || !(state.excludedConfigs().containsKey(key) || recordedStatuses.containsKey(key)))));
        int resentCount =
                hasAddressChanged(change) ? loadVersions(hashesAfter, loader).size() : 0;
        return DeviceReport.of(
                device,
                resentCount == 0
                        ? status
                        : status.withStatus(
                                SyncStatus.PENDING,
                                "its address changes; if the new address is another device, that device receives all "
                                        + MessageFormatter.formatCount(resentCount, "Config") + ", which --live shows"),
                progress.transactions(),
                Set.of());
    }

    /** Returns a record in which the manifests {@code blobHashes} are applied, except that {@code unsyncedKeys} have their recorded version. */
    private static DeviceRecord createAssumedRecord(
            ManagedDevice device,
            Map<ConfigKey, String> blobHashes,
            Set<ConfigKey> unsyncedKeys,
            DeviceConfigLoader loader) {
        OwnershipRecord ownership = device.getOwnership();
        var appliedHashes = new HashMap<>(Maps.filterKeys(blobHashes, key -> !unsyncedKeys.contains(key)));
        unsyncedKeys.forEach(
                key -> Optional.ofNullable(ownership.appliedVersions().load().get(key))
                        .ifPresent(version -> appliedHashes.put(key, version.blobHash())));
        return DeviceRecord.createInitial(device.getIdentity())
                .withOwnership(new OwnershipRecord(
                        LazyValue.of(loadVersions(appliedHashes, loader)),
                        Map.of(),
                        ownership.preexistingValues(),
                        Set.of(),
                        Set.of()));
    }

    /** Returns the version of each of the manifests {@code blobHashes} that is a Config. */
    private static Map<ConfigKey, ConfigVersion> loadVersions(
            Map<ConfigKey, String> blobHashes, DeviceConfigLoader loader) {
        var versions = new TreeMap<ConfigKey, ConfigVersion>();
        blobHashes.forEach((key, blobHash) ->
                loader.loadManifest(key, blobHash).ifPresent(config -> versions.put(key, config.version())));
        return versions;
    }

    /** Loads the manifests of {@code device} in {@code fleet}, for the identity and ownership of {@code record}, without pauses. */
    private LoadedState loadState(
            FleetSnapshot fleet, ManagedDevice device, DeviceRecord record, DeviceConfigLoader loader) {
        DeviceIdentity identity = record.identity();
        var entry = new InventoryEntry(
                identity.name(),
                identity.zone(),
                requireNonNull(device.inventoryEntry()).directories(),
                identity.endpoint(),
                identity.schemaSpecs(),
                null);
        var assumedDevice = new ManagedDevice(device.id(), entry, record, null, PauseState.NONE, device.constraints());
        return new LoadDesiredState(fleet, settings.execution())
                .run(assumedDevice, RemovalConstraints.NONE, loader, Optional.empty());
    }

    /** Plans all changes as one transaction. */
    private DeviceProgress planState(FleetSnapshot fleet, LoadedState state) {
        DeviceConnection connection = RecordedSession.openConnection(
                settings.connector(), state.device().getIdentity().endpoint());
        var pipeline = new DevicePipeline(
                fleet,
                settings.withPolicy(ReconcilePolicy.ofBatchSize(Integer.MAX_VALUE)),
                connection,
                BatchHandler::assumeCommitted);
        // A full read of a RecordedSession cannot fail.
        return ((DeviceOutcome.Completed) pipeline.readAndApply(state).orElseThrow()).progress();
    }

    private static boolean hasAddressChanged(DeviceChange change) {
        return change.before().error() == null
                && !change.before()
                        .getIdentity()
                        .endpoint()
                        .hasSameAddress(change.after().getIdentity().endpoint());
    }
}
