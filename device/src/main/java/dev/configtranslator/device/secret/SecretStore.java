package dev.configtranslator.device.secret;

import java.util.Optional;
import java.util.Set;

/**
 * Named Secrets, each with values by key. A read failure throws {@link DeviceException}, and is never reported as an
 * absent value.
 */
public interface SecretStore {
    Optional<byte[]> read(String secretName, String key);

    Set<String> listKeys(String secretName);

    /** Returns the location of the Secret, for error messages. */
    String describeLocation(String secretName);
}
