package dev.configtranslator.device.api;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.model.error.MessageFormatter;

/** An operation on one device failed. The message includes the device's error text. */
public final class DeviceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Kind kind;

    /** The category of the failure. */
    public enum Kind {
        /** The device did not respond. */
        UNREACHABLE,
        TLS,
        AUTHENTICATION,
        /** The device was still locked or over its request limit after all retries. */
        BUSY,
        /** The device rejected the content of the request. */
        REJECTED,
        /** The path does not exist on the device. */
        ABSENT,
        /** The local setup is invalid: the hostname, the schema or the credential files. */
        SETUP,
        /** The response is invalid or does not establish the outcome. */
        INDETERMINATE;

        public boolean isRejection() {
            return this == REJECTED || this == ABSENT;
        }
    }

    public DeviceException(Kind kind, String message) {
        super(MessageFormatter.toSingleLine(message), null, false, false);
        this.kind = kind;
    }

    public Kind getKind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
