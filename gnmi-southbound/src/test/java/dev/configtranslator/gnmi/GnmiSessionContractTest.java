package dev.configtranslator.gnmi;

import dev.configtranslator.device.api.ConnectionSettings;
import dev.configtranslator.device.api.DeviceDriver;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.fixtures.DeviceSessionContractTest;
import dev.configtranslator.fixtures.FaultInjector;
import dev.configtranslator.fixtures.SimulatorFixture;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.manifest.ConnectionProfile.PathForm;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class GnmiSessionContractTest extends DeviceSessionContractTest {
    private GnmiDeviceFixture fixture;

    @BeforeEach
    void startDevice(@TempDir Path directory) {
        fixture = new GnmiDeviceFixture(directory);
    }

    @AfterEach
    @Override
    protected void stopDevice() {
        fixture.close();
    }

    @Override
    protected DeviceDriver getDriver() {
        return new GnmiDriver();
    }

    @Override
    protected PlatformProfile getPlatform() {
        return new IosXrProfile();
    }

    @Override
    protected DeviceEndpoint getEndpoint() {
        return fixture.createEndpoint(HOST_NAME, PathForm.AUTO);
    }

    @Override
    protected ConnectionSettings createSettings(boolean hasCorrectPassword) {
        return new ConnectionSettings(
                GnmiDeviceFixture.createCredentials(hasCorrectPassword ? SimulatorFixture.PASSWORD : "incorrect"),
                GnmiDeviceFixture.TIMEOUT,
                GnmiDeviceFixture.RETRY_DELAY);
    }

    @Override
    protected void mergeConfigOutOfBand(DocumentNode json) {
        fixture.getDevice().mergeConfig(json);
    }

    @Override
    protected void dropNextCommitResponse() {
        fixture.simulator.faults.setNextFault(HOST_NAME, FaultInjector.Fault.DROP_RESPONSE);
    }
}
