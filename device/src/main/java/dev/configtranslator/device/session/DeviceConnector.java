package dev.configtranslator.device.session;

import dev.configtranslator.device.api.ConnectionSettings;
import dev.configtranslator.device.api.DeviceDriver;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.DeviceInfo;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.device.api.DriverRegistry;
import dev.configtranslator.device.api.EditFormatter;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.device.platform.PlatformRegistry;
import dev.configtranslator.device.secret.CredentialProvider;
import dev.configtranslator.device.secret.MaskingSession;
import dev.configtranslator.device.secret.SecretResolver;
import dev.configtranslator.device.secret.SecretVersionCache;
import dev.configtranslator.model.error.InputException;
import java.time.Duration;
import java.util.Optional;

/**
 * Opens connections to devices of any protocol and platform. Thread-safe. Its methods throw {@link DeviceException} for
 * an endpoint whose protocol or platform is unknown.
 *
 * @param timeout the timeout of each request
 * @param retryDelay the delay before the first retry of any operation
 */
public record DeviceConnector(
        DriverRegistry drivers,
        PlatformRegistry platforms,
        CredentialProvider credentials,
        SecretVersionCache secretVersions,
        Duration timeout,
        Duration retryDelay) {
    /** Returns a connection whose session masks secrets and stabilizes reads. It connects on first use. */
    public DeviceConnection openConnection(DeviceEndpoint endpoint) {
        EditFormatter formatter = createOfflineFormatter(endpoint);
        DeviceDriver driver = formatter.driver();
        PlatformProfile platform = formatter.platform();
        var secretResolver = new SecretResolver(credentials, secretVersions);
        DeviceSession driverSession =
                driver.openSession(endpoint, platform, new ConnectionSettings(credentials, timeout, retryDelay));
        // Reads are compared after masking, because the written values and the baseline contain references.
        var session = new StableReadSession(
                new MaskingSession(driverSession, secretResolver, platform), platform.getReadPolicy(), retryDelay);
        return new DeviceConnection(endpoint, driver, platform, session, secretResolver);
    }

    /** Returns a formatter for a device that is not contacted, so nothing is detected. */
    public EditFormatter createOfflineFormatter(DeviceEndpoint endpoint) {
        try {
            return new EditFormatter(
                    drivers.getDriver(endpoint.profile().protocol()),
                    new DeviceInfo(Optional.empty(), endpoint.profile()),
                    platforms.getProfile(endpoint.platform()));
        } catch (InputException e) {
            throw new DeviceException(DeviceException.Kind.SETUP, String.valueOf(e.getMessage()));
        }
    }
}
