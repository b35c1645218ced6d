package dev.configtranslator.device.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.PlatformId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceEndpointTest {
    private static DeviceEndpoint createEndpoint(String host, String hostName) {
        return new DeviceEndpoint(host, hostName, ConnectionProfile.DEFAULT, "login", PlatformId.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource({"2001:db8::1, 2001:DB8:0::1, true", "PE1.example, pe1.example, true", "192.0.2.1, 192.0.2.2, false"})
    void comparesCanonicalAddressesRegardlessOfHostName(String firstHost, String secondHost, boolean expected) {
        assertThat(createEndpoint(firstHost, "a").hasSameAddress(createEndpoint(secondHost, "b")))
                .isEqualTo(expected);
    }
}
