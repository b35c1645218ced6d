package dev.configtranslator.reconciler.inventory;

import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import dev.configtranslator.reconciler.state.StatusStore;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The devices of the device-configs repository, each with its record.
 *
 * @param tip the device-configs commit, which is not older than any record in {@code statusSnapshot}
 */
public record FleetSnapshot(
        DeviceConfigsBranch branch,
        DeviceConfigsCommit tip,
        ConfigLoader configLoader,
        StatusStore statusStore,
        StatusSnapshot statusSnapshot,
        List<ManagedDevice> devices) {
    /** Matches {@code inventory}, the devices of {@code tip}, with the records in {@code statusSnapshot}. */
    public static FleetSnapshot of(
            DeviceConfigsBranch branch,
            DeviceConfigsCommit tip,
            List<InventoryEntry> inventory,
            ConfigLoader configLoader,
            StatusStore statusStore,
            StatusSnapshot statusSnapshot) {
        return new FleetSnapshot(
                branch,
                tip,
                configLoader,
                statusStore,
                statusSnapshot,
                DeviceRecordMatcher.matchDevices(
                        tip, configLoader, inventory, statusSnapshot.readRecords(), statusSnapshot.readPauses()));
    }

    public FleetSnapshot withDevices(List<ManagedDevice> newDevices) {
        return new FleetSnapshot(branch, tip, configLoader, statusStore, statusSnapshot, newDevices);
    }

    /** Returns the same inventory, matched with the records in {@code otherSnapshot}. */
    public FleetSnapshot withStatusSnapshot(StatusSnapshot otherSnapshot) {
        List<InventoryEntry> inventory = devices.stream()
                .flatMap(device -> Stream.ofNullable(device.inventoryEntry()))
                .toList();
        return of(branch, tip, inventory, configLoader, statusStore, otherSnapshot);
    }

    /** Returns a value that changes with each commit to the device-configs branch or the status store. */
    public String getVersion() {
        return tip.getId() + statusSnapshot.findId().orElse("");
    }

    public SortedSet<String> getZones() {
        return devices.stream().map(ManagedDevice::getZone).collect(Collectors.toCollection(TreeSet::new));
    }

    public ManagedDevice getDevice(String name) {
        return devices.stream()
                .filter(device -> device.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new SettingException("unknown device " + MessageFormatter.quoteText(name)
                        + MessageFormatter.formatSuggestion(
                                name,
                                devices.stream().map(ManagedDevice::getName).toList())));
    }

    /**
     * Finds a new device that takes over services from {@code removedDevice} and has no applied Config yet. Both may be
     * the same physical device.
     */
    public Optional<ManagedDevice> findPendingSuccessor(ManagedDevice removedDevice) {
        DeviceRecord record = removedDevice.record();
        if (removedDevice.inventoryEntry() != null || record == null) {
            return Optional.empty();
        }
        Set<ResourceId> services = record.ownership().appliedVersions().load().entrySet().stream()
                .map(config -> configLoader.findServiceId(config.getKey(), config.getValue()))
                .filter(service -> service != null && !service.isConfigSet())
                .collect(Collectors.toSet());
        return devices.stream()
                .filter(device -> device.inventoryEntry() != null
                        && (device.record() == null
                                || device.record()
                                        .ownership()
                                        .appliedVersions()
                                        .load()
                                        .isEmpty())
                        && !device.findServicesByKey(tip, configLoader, services::contains)
                                .isEmpty())
                .findFirst();
    }

    /** Returns the ids of the services that were released on any device. */
    public Set<ResourceId> getReleasedServices() {
        return devices.stream()
                .map(ManagedDevice::record)
                .filter(Objects::nonNull)
                .flatMap(record -> record.ownership().releasedServices().stream())
                .collect(Collectors.toSet());
    }

    /** Returns a writer whose writes fail if they conflict with a commit after {@code statusSnapshot}. */
    public StatusWriter openStatusWriter() {
        return new StatusWriter(statusStore, statusSnapshot);
    }
}
