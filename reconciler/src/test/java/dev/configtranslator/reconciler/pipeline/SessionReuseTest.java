package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.ConnectionSettings;
import dev.configtranslator.device.api.DeviceDriver;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceInfo;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.WireOperation;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.manifest.Protocol;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.RingFleet;
import dev.configtranslator.reconciler.state.Rollout;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Health is read over the session that wrote the device, except where a rollout must know that the device still accepts
 * a login.
 */
class SessionReuseTest {
    private final InMemoryFleetFixture fleet = new InMemoryFleetFixture();

    /** Makes the reconciler call {@code beforeOpen} with the port of each session that it opens. */
    private void interceptSessions(Consumer<Integer> beforeOpen) {
        fleet.reconciler.driver = new DeviceDriver() {
            @Override
            public Protocol getProtocol() {
                return fleet.devices.getProtocol();
            }

            @Override
            public DeviceSession openSession(
                    DeviceEndpoint endpoint, PlatformProfile platform, ConnectionSettings settings) {
                beforeOpen.accept(endpoint.profile().port());
                return fleet.devices.openSession(endpoint, platform, settings);
            }

            @Override
            public List<WireOperation> formatEdit(ConfigEdit edit, DeviceInfo device, PlatformProfile platform) {
                return fleet.devices.formatEdit(edit, device, platform);
            }
        };
    }

    @Test
    void writesDeviceAndReadsItsHealthOverOneSession() {
        RingFleet ring = RingFleet.deployRing(fleet, 3, "above: {routers: 100, services: 100}");
        List<Integer> openedPorts = new CopyOnWriteArrayList<>();
        interceptSessions(openedPorts::add);
        ring.changeTagRewrite();

        fleet.deploySuccessfully();

        ring.assertAllUp();
        assertThat(fleet.faults.getWrittenDevices())
                .hasSize(3)
                .allSatisfy(device -> assertThat(openedPorts).containsOnlyOnce(fleet.devices.getPort(device)));
    }

    @Test
    void haltsRolloutWhenChangedDeviceAcceptsNoNewSession() {
        RingFleet ring = RingFleet.deployRing(fleet, 8, "above: {routers: 1, services: 1}");
        interceptSessions(port -> {
            if (fleet.faults.getWrittenDevices().stream().anyMatch(device -> fleet.devices.getPort(device) == port)) {
                throw new DeviceException(DeviceException.Kind.UNREACHABLE, "connection refused");
            }
        });
        ring.changeTagRewrite();

        fleet.translateAndReconcile().assertFailed();

        assertThat(fleet.readRollouts()).singleElement().matches(Rollout::isHalted);
        assertThat(fleet.faults.getWrittenDevices()).hasSizeBetween(1, 4);
    }
}
