package dev.configtranslator.reconciler.inventory;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.DeviceFingerprint;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.PauseState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Matches each inventory entry with its record, and sets an error on a device whose physical identity is ambiguous. */
final class DeviceRecordMatcher {
    private DeviceRecordMatcher() {}

    static List<ManagedDevice> matchDevices(
            DeviceConfigsCommit tip,
            ConfigLoader configLoader,
            List<InventoryEntry> entries,
            SortedMap<DeviceId, DeviceRecord> records,
            PauseState pauses) {
        List<ManagedDevice> devices = matchRecords(entries, records, pauses);
        Multimap<String, ManagedDevice> devicesByIdentifier = ArrayListMultimap.create();
        devices.forEach(device ->
                streamEndpointIdentifiers(device).forEach(identifier -> devicesByIdentifier.put(identifier, device)));
        // The old Node of a rename remains while any service still names it. The Configs of the other services then
        // only appear to be removed from its device.
        var errors = new HashMap<DeviceId, String>();
        for (ManagedDevice oldDevice : devices) {
            streamEndpointIdentifiers(oldDevice)
                    .flatMap(identifier -> devicesByIdentifier.get(identifier).stream())
                    .filter(duplicate -> !duplicate.id().equals(oldDevice.id())
                            && oldDevice.error() == null
                            && hasErrorOrNoAppliedConfig(duplicate)
                            && hasRemovedConfigs(oldDevice, tip)
                            && !duplicate
                                    .findServicesByKey(tip, configLoader, _ -> true)
                                    .isEmpty())
                    .forEach(duplicate -> {
                        String error = oldDevice.getName() + " would lose Configs while " + duplicate.getName()
                                + " has its address or hostname; finish the rename in all services, or correct the Nodes";
                        errors.put(oldDevice.id(), error);
                        // If the duplicate got its own record, it could never inherit the record of the old device.
                        if (duplicate.record() == null && duplicate.error() == null) {
                            errors.put(duplicate.id(), error);
                        }
                    });
        }
        return devices.stream()
                .map(device -> new ManagedDevice(
                        device.id(),
                        device.inventoryEntry(),
                        device.record(),
                        errors.containsKey(device.id()) ? errors.get(device.id()) : device.error(),
                        pauses))
                .toList();
    }

    private static Stream<String> streamEndpointIdentifiers(ManagedDevice device) {
        return device.inventoryEntry() == null
                ? Stream.empty()
                : device.inventoryEntry().toFingerprint().streamIdentifiers();
    }

    private static boolean hasErrorOrNoAppliedConfig(ManagedDevice device) {
        return device.error() != null
                || device.getOwnership().appliedVersions().load().isEmpty();
    }

    private static boolean hasRemovedConfigs(ManagedDevice device, DeviceConfigsCommit tip) {
        Set<ConfigKey> desiredKeys = device.listManifests(tip).keySet();
        return device.getOwnership().appliedVersions().load().keySet().stream()
                .anyMatch(key -> !desiredKeys.contains(key) && !key.equals(ConfigKey.DRAIN));
    }

    /**
     * Matches by name first, so that a device with a new address keeps its record, and then by address or hostname, so
     * that a renamed device keeps it.
     */
    private static List<ManagedDevice> matchRecords(
            List<InventoryEntry> entries, SortedMap<DeviceId, DeviceRecord> records, PauseState pauses) {
        Map<String, String> errors = findEndpointErrors(entries, records.values());
        Map<String, DeviceId> idsByName = DeviceFingerprint.matchDevices(
                Maps.transformValues(records, record -> record.identity().toFingerprint()),
                Lists.transform(
                        entries,
                        entry -> errors.containsKey(entry.name())
                                ? DeviceFingerprint.ofName(entry.name())
                                : entry.toFingerprint()));
        var devices = new ArrayList<ManagedDevice>();
        var unmatchedRecords = new TreeMap<>(records);
        for (InventoryEntry entry : entries) {
            DeviceId id = Objects.requireNonNullElseGet(
                    idsByName.get(entry.name()), () -> generateUniqueId(entry.name(), records.keySet()));
            devices.add(new ManagedDevice(id, entry, unmatchedRecords.remove(id), errors.get(entry.name()), pauses));
        }
        // A Node with an error may be a removed device under a new name.
        Optional<String> unresolvedNodeError = devices.stream()
                .filter(device -> device.error() != null && device.record() == null)
                .findFirst()
                .map(device ->
                        "cleanup is blocked while the address of " + device.getName() + " is missing or ambiguous");
        unmatchedRecords.forEach((id, record) -> {
            String error = entries.stream()
                    .filter(entry -> entry.endpoint() != null
                            && entry.endpoint().hasSameAddress(record.identity().endpoint()))
                    .findFirst()
                    .map(successor -> "cleanup is blocked while " + successor.name() + " has the same address")
                    .or(() -> unresolvedNodeError)
                    .orElse(null);
            devices.add(new ManagedDevice(id, null, record, error, pauses));
        });
        return devices;
    }

    /**
     * Returns the error of each device that cannot be reconciled, by name. Of several devices with one address, only
     * the one recorded at that address is reconciled.
     */
    private static Map<String, String> findEndpointErrors(
            List<InventoryEntry> entries, Collection<DeviceRecord> records) {
        var recordedNamesByAddress = new HashMap<String, String>();
        records.forEach(record -> recordedNamesByAddress.put(
                record.identity().endpoint().getAddress(), record.identity().name()));
        var errors = new HashMap<String, String>();
        var namesByAddress = new HashMap<String, List<String>>();
        for (InventoryEntry entry : entries) {
            DeviceEndpoint endpoint = entry.endpoint();
            if (endpoint == null) {
                errors.put(entry.name(), requireNonNull(entry.error()));
            } else {
                namesByAddress
                        .computeIfAbsent(endpoint.getAddress(), _ -> new ArrayList<>())
                        .add(entry.name());
            }
        }
        namesByAddress.forEach((address, names) -> names.stream()
                .filter(name -> names.size() > 1 && !name.equals(recordedNamesByAddress.get(address)))
                .forEach(name -> errors.put(
                        name,
                        MessageFormatter.formatTruncatedList(names) + " have the same address, " + address
                                + "; correct the Nodes")));
        return errors;
    }

    private static DeviceId generateUniqueId(String name, Set<DeviceId> ids) {
        var id = new DeviceId(name);
        for (int suffix = 2; ids.contains(id); suffix++) {
            id = new DeviceId(name + "+" + suffix);
        }
        return id;
    }
}
