package dev.configtranslator.model.manifest;

import com.google.common.base.Ascii;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The attributes by which a device is recognized after its Node was renamed or edited.
 *
 * @param address the host and port, in a form in which equal text means the same device; null if unknown
 * @param hostName stored in lower case; null if unknown
 */
public record DeviceFingerprint(
        String name, @Nullable String address, @Nullable String hostName) {
    public DeviceFingerprint {
        hostName = hostName == null ? null : Ascii.toLowerCase(hostName);
    }

    /** Returns the fingerprint of a device whose address and hostname are unknown or ambiguous. */
    public static DeviceFingerprint ofName(String name) {
        return new DeviceFingerprint(name, null, null);
    }

    /** Returns whether {@code other} has this address or this hostname, whatever its name. */
    public boolean isSameDevice(DeviceFingerprint other) {
        return (address != null && address.equals(other.address))
                || (hostName != null && hostName.equals(other.hostName));
    }

    /** Returns the address and the hostname, as far as they are known. */
    public Stream<String> streamIdentifiers() {
        return Stream.of(address, hostName).filter(Objects::nonNull);
    }

    /**
     * Returns, by the name of each of {@code currentDevices}, the key of the same device in {@code previousDevices}.
     * New devices are omitted, and no key is returned twice. Names are matched first, so that a device with a new
     * address keeps its key, and then addresses and hostnames, so that a renamed device keeps it.
     */
    public static <K> Map<String, K> matchDevices(
            Map<K, DeviceFingerprint> previousDevices, List<DeviceFingerprint> currentDevices) {
        var keysByName = new HashMap<String, K>();
        var keysByAddress = new HashMap<String, K>();
        var keysByHostName = new HashMap<String, K>();
        previousDevices.forEach((key, device) -> {
            keysByName.put(device.name, key);
            Optional.ofNullable(device.address).ifPresent(address -> keysByAddress.put(address, key));
            Optional.ofNullable(device.hostName).ifPresent(hostName -> keysByHostName.put(hostName, key));
        });
        BiMap<String, K> matches = HashBiMap.create();
        currentDevices.forEach(device -> device.addMatch(keysByName.get(device.name), matches));
        for (DeviceFingerprint device : currentDevices) {
            device.addMatch(keysByAddress.get(device.address), matches);
            device.addMatch(keysByHostName.get(device.hostName), matches);
        }
        return matches;
    }

    private <K> void addMatch(@Nullable K key, BiMap<String, K> matches) {
        if (key != null && !matches.containsValue(key)) {
            matches.putIfAbsent(name, key);
        }
    }
}
