package dev.configtranslator.application.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.document.StrictJsonRecords;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.PlatformId;
import org.junit.jupiter.api.Test;

class DeviceRecordFileTest {
    private static DeviceEndpoint createEndpoint(PlatformId platform) {
        return new DeviceEndpoint("192.0.2.1", "edge01", ConnectionProfile.DEFAULT, "login", platform);
    }

    private static DeviceEndpoint readEndpoint(String json) {
        return StrictJsonRecords.read(json, DeviceRecordFile.Endpoint.class).toEndpoint();
    }

    @Test
    void omitsDefaultProtocolAndPlatformFromStoredEndpoint() {
        DeviceEndpoint endpoint = createEndpoint(PlatformId.DEFAULT);
        String json = JsonRecords.write(DeviceRecordFile.Endpoint.of(endpoint));

        assertThat(json).doesNotContain("protocol", "platform");
        assertThat(readEndpoint(json)).isEqualTo(endpoint);
    }

    @Test
    void storesOtherPlatform() {
        DeviceEndpoint endpoint = createEndpoint(new PlatformId("srlinux"));
        String json = JsonRecords.write(DeviceRecordFile.Endpoint.of(endpoint));

        assertThat(json).endsWith("\"platform\":\"srlinux\"}");
        assertThat(readEndpoint(json)).isEqualTo(endpoint);
    }
}
