package dev.configtranslator.device.api;

import java.util.Optional;

/**
 * The login data that a driver may read, by the name of a device's Secret. A read failure throws {@link
 * DeviceException}.
 */
public interface DeviceCredentials {
    /** Returns the file {@code key}, such as a certificate. */
    Optional<byte[]> readBytes(String secretName, String key);

    /** {@code key} is {@code username} or {@code password}. */
    String readLoginField(String secretName, String key);

    /** Returns the location of the Secret, for error messages. */
    String describeLocation(String secretName);
}
