package dev.configtranslator.device.platform;

import dev.configtranslator.model.manifest.ConnectionProfile.PathForm;
import java.util.List;
import java.util.Optional;

/**
 * How a platform's gNMI server differs from others.
 *
 * @param pathForms the forms that its releases accept, in the order in which they are tried
 * @param nativeOrigin the origin of native modules in {@link PathForm#NATIVE_ORIGIN}
 * @param qualifiesIdentityKeys whether an identity in a path key includes its module
 * @param unquotedKeyErrorText part of the error with which a release that requires quoted keys rejects unquoted ones
 * @param serverCommand the configuration command that enables the server
 * @param defaultServerName the name in the server's default certificate
 */
public record GnmiDialect(
        List<PathForm> pathForms,
        String nativeOrigin,
        boolean qualifiesIdentityKeys,
        Optional<String> unquotedKeyErrorText,
        String serverCommand,
        Optional<String> defaultServerName) {}
