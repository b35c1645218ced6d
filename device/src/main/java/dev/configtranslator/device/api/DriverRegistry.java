package dev.configtranslator.device.api;

import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.manifest.Protocol;
import java.util.List;

/** The available drivers. */
public record DriverRegistry(List<DeviceDriver> drivers) {
    /** Throws {@link InputException} if no driver implements {@code protocol}. */
    public DeviceDriver getDriver(Protocol protocol) {
        return drivers.stream()
                .filter(driver -> driver.getProtocol() == protocol)
                .findFirst()
                .orElseThrow(() -> new InputException("no driver implements the protocol " + protocol.getStoredName()));
    }
}
