package dev.configtranslator.device.api;

import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.manifest.Protocol;
import java.util.List;

/** The implementation of one management protocol. Thread-safe. */
public interface DeviceDriver {
    Protocol getProtocol();

    /** Returns a session that connects on first use. */
    DeviceSession openSession(DeviceEndpoint endpoint, PlatformProfile platform, ConnectionSettings settings);

    /**
     * Returns the operations that {@link DeviceSession#commitEdit} sends for {@code edit}, with each secret reference
     * shown by name. Opens no connection.
     */
    List<WireOperation> formatEdit(ConfigEdit edit, DeviceInfo device, PlatformProfile platform);
}
