package dev.configtranslator.device.session;

import com.google.common.base.Ascii;
import dev.configtranslator.device.api.DeviceDriver;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.EditFormatter;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.device.secret.SecretResolver;
import dev.configtranslator.model.error.MessageFormatter;
import java.util.Optional;

/**
 * A session with one device, and what belongs to it. Not thread-safe.
 *
 * @param secretResolver {@code session} can send only the secrets that this resolver has resolved or found on the
 *     device
 */
public record DeviceConnection(
        DeviceEndpoint endpoint,
        DeviceDriver driver,
        PlatformProfile platform,
        DeviceSession session,
        SecretResolver secretResolver)
        implements AutoCloseable {
    /**
     * Throws {@link DeviceException} if {@code endpoint.hostName()} is set and the reported hostname differs from it,
     * so that a mistyped address cannot configure the wrong device.
     */
    public void verifyHostName() {
        Optional<String> reportedHostName = session.getDeviceInfo().hostName();
        if (endpoint.hostName().isEmpty()) {
            return;
        }
        String actualHostName = reportedHostName.orElseThrow(() -> new DeviceException(
                DeviceException.Kind.SETUP,
                "the device at %s does not report its hostname, so nothing is written; run probe, or set the Node's checkHostName to false"
                        .formatted(endpoint.getAddress())));
        if (!Ascii.equalsIgnoreCase(actualHostName, endpoint.hostName())) {
            throw new DeviceException(
                    DeviceException.Kind.SETUP,
                    "hostname mismatch at %s: expected %s, actual %s; correct the Node's address or hostName"
                            .formatted(
                                    endpoint.getAddress(),
                                    MessageFormatter.quoteText(endpoint.hostName()),
                                    MessageFormatter.quoteText(actualHostName)));
        }
    }

    /** Returns a formatter with the options that the session has detected so far. */
    public EditFormatter createEditFormatter() {
        return new EditFormatter(driver, session.getDeviceInfo(), platform);
    }

    @Override
    public void close() {
        session.close();
    }
}
