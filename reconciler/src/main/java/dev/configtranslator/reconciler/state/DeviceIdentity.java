package dev.configtranslator.reconciler.state;

import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.model.manifest.DeviceFingerprint;
import org.jspecify.annotations.Nullable;

/**
 * A device's name, zone, last endpoint and the specs of its Schemas. The endpoint locates a device that was
 * removed or renamed.
 */
public record DeviceIdentity(
        String name,
        String zone,
        DeviceEndpoint endpoint,
        @Nullable String schemaSpecs) {
    public DeviceFingerprint toFingerprint() {
        return endpoint.toFingerprint(name);
    }
}
