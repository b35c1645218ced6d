package dev.configtranslator.device.api;

import java.time.Duration;

/**
 * The connection settings common to all devices.
 *
 * @param timeout the timeout of each request
 * @param retryDelay the delay before the first retry of any operation; it doubles with each retry
 */
public record ConnectionSettings(DeviceCredentials credentials, Duration timeout, Duration retryDelay) {
    public static final Duration DEFAULT_RETRY_DELAY = Duration.ofMillis(200);
}
