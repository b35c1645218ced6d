package dev.configtranslator.device.api;

import dev.configtranslator.model.manifest.ConnectionProfile;
import java.util.Optional;

/**
 * What a session has learned about its device.
 *
 * @param hostName empty if the device reports none
 * @param profile the configured profile, with the options that the session has detected
 */
public record DeviceInfo(Optional<String> hostName, ConnectionProfile profile) {}
