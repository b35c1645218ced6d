package dev.configtranslator.model.manifest;

import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.format.StoredEnum;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A value of {@code spec.protocol} in a connection profile. It selects the device's driver. */
public enum Protocol implements StoredEnum {
    GNMI("gnmi");

    public static final Protocol DEFAULT = GNMI;

    private final String storedName;

    Protocol(String storedName) {
        this.storedName = storedName;
    }

    /** Reads the optional field {@code protocol} of {@code parent}. */
    public static Protocol of(Mapping parent) {
        return StoredEnum.findConstant(Protocol.class, parent.getText("protocol", DEFAULT.storedName))
                .orElseThrow(() -> parent.createInvalidValueError(
                        "protocol",
                        Stream.of(values()).map(Protocol::getStoredName).collect(Collectors.joining(" or "))));
    }

    @Override
    public String getStoredName() {
        return storedName;
    }
}
