package dev.configtranslator.gnmi;

import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DriverRegistry;
import dev.configtranslator.device.platform.PlatformRegistry;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.device.secret.CredentialProvider;
import dev.configtranslator.device.secret.DirectorySecretStore;
import dev.configtranslator.device.secret.SecretVersionCache;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.device.session.DeviceConnector;
import dev.configtranslator.fixtures.SimulatorFixture;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.ConnectionProfile.PathForm;
import dev.configtranslator.model.manifest.PlatformId;
import dev.configtranslator.model.manifest.Protocol;
import dev.configtranslator.simulator.gnmi.Quirk;
import dev.configtranslator.simulator.gnmi.SimulatedDevice;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One simulated device on a loopback port, and connections to it with a retry delay of 1 ms. */
final class GnmiDeviceFixture implements AutoCloseable {
    static final String DEVICE_NAME = "edge01";
    static final Duration TIMEOUT = Duration.ofSeconds(30);
    static final Duration RETRY_DELAY = Duration.ofMillis(1);

    final SimulatorFixture simulator;
    private final int port;

    GnmiDeviceFixture(Path directory, Quirk... quirks) {
        simulator = new SimulatorFixture(directory, TestPaths.LAB_YANG, quirks);
        port = simulator.startDevice(DEVICE_NAME, null);
    }

    static CredentialProvider createCredentials(String password) {
        return new CredentialProvider(new DirectorySecretStore(null), SimulatorFixture.USERNAME, password);
    }

    SimulatedDevice getDevice() {
        return simulator.getDevice(DEVICE_NAME);
    }

    String readRunningConfig() {
        return simulator.readRunningConfig(DEVICE_NAME);
    }

    DeviceEndpoint createEndpoint(String expectedHostName, PathForm form) {
        return new DeviceEndpoint(
                "127.0.0.1",
                expectedHostName,
                new ConnectionProfile(Protocol.GNMI, port, true, false, "", form, false),
                "",
                PlatformId.DEFAULT);
    }

    DeviceConnection openConnection() {
        return openConnection(DEVICE_NAME, PathForm.AUTO);
    }

    DeviceConnection openConnection(String expectedHostName, PathForm form) {
        return new DeviceConnector(
                        new DriverRegistry(List.of(new GnmiDriver())),
                        new PlatformRegistry(List.of(new IosXrProfile())),
                        createCredentials(SimulatorFixture.PASSWORD),
                        new SecretVersionCache(),
                        TIMEOUT,
                        RETRY_DELAY)
                .openConnection(createEndpoint(expectedHostName, form));
    }

    @Override
    public void close() {
        simulator.close();
    }
}
