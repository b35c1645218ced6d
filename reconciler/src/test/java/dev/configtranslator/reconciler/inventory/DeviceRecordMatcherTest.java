package dev.configtranslator.reconciler.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.reconciler.state.DeviceIdentity;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.PauseState;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The only record is that of edge01, at 192.0.2.1 with the hostname pe1, on which the Config "a" is applied. */
class DeviceRecordMatcherTest {
    private static final DeviceId RECORD_ID = new DeviceId("edge01");

    private final InMemoryDeviceConfigsBranch branch =
            new InMemoryDeviceConfigsBranch(InstantSource.fixed(Instant.EPOCH));
    private final DeviceRecord record = DeviceRecord.createInitial(
                    new DeviceIdentity("edge01", "zone0", createEndpoint("192.0.2.1", "pe1"), null))
            .withOwnership(new OwnershipRecord(
                    LazyValue.of(Map.of(new ConfigKey("services/a"), ConfigVersion.ofBlob("hash"))),
                    Map.of(),
                    Map.of(),
                    Set.of(),
                    Set.of()));

    @ParameterizedTest
    @CsvSource({
        "edge01,  192.0.2.9, other, true",
        "renamed, 192.0.2.1, other, true",
        "renamed, 192.0.2.9, PE1,   true",
        "renamed, 192.0.2.9, other, false"
    })
    void matchesRecordByNameAddressOrHostname(String name, String host, String hostName, boolean expectedMatch) {
        Map<String, ManagedDevice> devices = matchDevices(createEntry(name, host, hostName));

        assertThat(devices.get(name).record()).isEqualTo(expectedMatch ? record : null);
        assertThat(devices.get(name).id()).isEqualTo(expectedMatch ? RECORD_ID : new DeviceId(name));
        assertThat(devices.keySet()).isEqualTo(expectedMatch ? Set.of(name) : Set.of(name, "edge01"));
        assertThat(listSkippedDevices(devices)).isEmpty();
    }

    @Test
    void prefersNameToAddress() {
        Map<String, ManagedDevice> devices =
                matchDevices(createEntry("added", "192.0.2.1", "pe1"), createEntry("edge01", "192.0.2.9", "pe9"));

        assertThat(devices.get("edge01").record()).isEqualTo(record);
        assertThat(devices.get("added").record()).isNull();
    }

    @Test
    void skipsOnlyNewDeviceThatDuplicatesRecordedAddress() {
        Map<String, ManagedDevice> devices =
                matchDevices(createEntry("added", "192.0.2.1", "pe2"), createEntry("edge01", "192.0.2.1", "pe1"));

        assertThat(listSkippedDevices(devices)).containsExactly("added");
    }

    @Test
    void skipsBothDevicesWhileRenameIsIncomplete() {
        Map<String, ManagedDevice> devices = matchDevices(
                createEntry("edge01", "192.0.2.1", "pe1", "not-renamed"),
                createEntry("renamed", "192.0.2.9", "pe1", "a"));

        assertThat(listSkippedDevices(devices)).containsExactly("edge01", "renamed");
    }

    @Test
    void blocksCleanupOfRemovedDeviceWhileNewDeviceHasNoAddress() {
        Map<String, ManagedDevice> devices =
                matchDevices(new InventoryEntry("added", "zone0", List.of(), null, null, "no DiscoveryRule"));

        assertThat(listSkippedDevices(devices)).containsExactly("added", "edge01");
    }

    private static DeviceEndpoint createEndpoint(String host, String hostName) {
        return new DeviceEndpoint(host, hostName, ConnectionProfile.DEFAULT, "", new IosXrProfile().getId());
    }

    private InventoryEntry createEntry(String name, String host, String hostName) {
        return createEntry(name, host, hostName, "a");
    }

    private InventoryEntry createEntry(String name, String host, String hostName, String configName) {
        String directory = branch.getRootDirectory() + "/zone0/services/" + name;
        branch.writeFile(
                directory + "/" + configName + ".yaml",
                "{apiVersion: config.sdcio.dev/v1alpha1, kind: Config, metadata: {name: %s}}".formatted(configName));
        return new InventoryEntry(name, "zone0", List.of(directory), createEndpoint(host, hostName), null, null);
    }

    private Map<String, ManagedDevice> matchDevices(InventoryEntry... entries) {
        DeviceConfigsCommit tip = branch.commitTranslation();
        return Maps.uniqueIndex(
                DeviceRecordMatcher.matchDevices(
                        tip,
                        new ManifestConfigLoader(
                                tip, new IosXrProfile(), Caffeine.newBuilder().build()),
                        List.of(entries),
                        new TreeMap<>(Map.of(RECORD_ID, record)),
                        PauseState.NONE),
                ManagedDevice::getName);
    }

    private static List<String> listSkippedDevices(Map<String, ManagedDevice> devices) {
        return devices.values().stream()
                .filter(device -> device.error() != null)
                .map(ManagedDevice::getName)
                .sorted()
                .toList();
    }
}
