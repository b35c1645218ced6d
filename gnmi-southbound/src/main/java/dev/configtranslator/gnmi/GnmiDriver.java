package dev.configtranslator.gnmi;

import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.ConnectionSettings;
import dev.configtranslator.device.api.DeviceDriver;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceInfo;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.WireOperation;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.manifest.Protocol;
import java.util.List;

/** Manages devices over gNMI, with one Set for each transaction. */
public final class GnmiDriver implements DeviceDriver {
    @Override
    public Protocol getProtocol() {
        return Protocol.GNMI;
    }

    @Override
    public DeviceSession openSession(DeviceEndpoint endpoint, PlatformProfile platform, ConnectionSettings settings) {
        return new GnmiSession(endpoint, platform, settings);
    }

    @Override
    public List<WireOperation> formatEdit(ConfigEdit edit, DeviceInfo device, PlatformProfile platform) {
        return SetRequestFormatter.listOperations(GnmiRequestEncoder.of(device.profile(), platform.getGnmiDialect())
                .encodeSet(edit));
    }
}
