package dev.configtranslator.model.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeviceFingerprintTest {
    private static final Map<Integer, DeviceFingerprint> PREVIOUS_DEVICES = Map.of(
            1, new DeviceFingerprint("a", "192.0.2.1:57400", "host-a"),
            2, new DeviceFingerprint("b", "192.0.2.2:57400", null));

    private static Map<String, Integer> matchDevices(DeviceFingerprint... currentDevices) {
        return DeviceFingerprint.matchDevices(PREVIOUS_DEVICES, List.of(currentDevices));
    }

    @Test
    void matchesByNameBeforeAnyAddress() {
        assertThat(matchDevices(
                        new DeviceFingerprint("new", "192.0.2.1:57400", null),
                        new DeviceFingerprint("a", "192.0.2.2:57400", null)))
                .isEqualTo(Map.of("a", 1));
    }

    @Test
    void matchesRenamedDeviceByAddressBeforeHostName() {
        assertThat(matchDevices(new DeviceFingerprint("new", "192.0.2.2:57400", "host-a")))
                .isEqualTo(Map.of("new", 2));
    }

    @Test
    void matchesRenamedDeviceByHostNameIgnoringCase() {
        assertThat(matchDevices(new DeviceFingerprint("new", "192.0.2.9:57400", "HOST-A")))
                .isEqualTo(Map.of("new", 1));
    }

    @Test
    void neverMatchesUnknownAttributes() {
        assertThat(matchDevices(DeviceFingerprint.ofName("new"))).isEmpty();
        assertThat(DeviceFingerprint.ofName("a").isSameDevice(DeviceFingerprint.ofName("a")))
                .isFalse();
    }
}
