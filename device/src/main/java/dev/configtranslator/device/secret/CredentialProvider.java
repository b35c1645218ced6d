package dev.configtranslator.device.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import dev.configtranslator.device.api.DeviceCredentials;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.model.document.TextDecoder;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Provides device credentials and TLS files from named Secrets, with a default username and password for devices that
 * have none there.
 */
public final class CredentialProvider implements DeviceCredentials {
    private final SecretStore store;
    private final Map<String, String> defaultCredentials;
    // Cached, because every device of a run needs these values and a fleet may have one secret per device.
    private final Supplier<Set<String>> configSecrets =
            Suppliers.memoizeWithExpiration(this::readConfigSecrets, Duration.ofSeconds(10));

    public CredentialProvider(SecretStore store, String username, String password) {
        this.store = store;
        defaultCredentials = Map.of("username", username, "password", password);
    }

    /** Reads from the store on every call, so that a rotated Secret needs no restart. */
    @Override
    public Optional<byte[]> readBytes(String secretName, String key) {
        return secretName.isEmpty() ? Optional.empty() : store.read(secretName, key);
    }

    public Optional<String> readText(String secretName, String key) {
        try {
            return readBytes(secretName, key).map(TextDecoder::decode).map(CharMatcher.anyOf("\r\n")::trimTrailingFrom);
        } catch (InputException e) {
            throw new DeviceException(
                    DeviceException.Kind.SETUP,
                    "cannot read " + key + " in " + describeLocation(secretName) + ": "
                            + MessageFormatter.describeRootCause(e));
        }
    }

    @Override
    public String readLoginField(String secretName, String key) {
        return readText(secretName, key).orElse(defaultCredentials.getOrDefault(key, ""));
    }

    /** Returns a hash of the username and password, or an empty string if they cannot be read. */
    public String computeVersion(String secretName) {
        try {
            return Hashing.sha256()
                    .hashString(
                            readLoginField(secretName, "username") + "\n" + readLoginField(secretName, "password"),
                            UTF_8)
                    .toString();
        } catch (DeviceException _) {
            return "";
        }
    }

    @Override
    public String describeLocation(String secretName) {
        return store.describeLocation(secretName.isEmpty() ? "<credentials>" : secretName);
    }

    /** Returns the value of every secret that a template can reference. */
    public Set<String> getConfigSecrets() {
        return configSecrets.get();
    }

    private Set<String> readConfigSecrets() {
        var values = new HashSet<String>();
        for (String name : store.listKeys(SecretResolver.SECRET_NAME)) {
            try {
                readText(SecretResolver.SECRET_NAME, name).ifPresent(values::add);
            } catch (DeviceException e) {
                // The Configs that reference an unreadable secret report the error. It must not block the other
                // devices.
                if (e.getKind() != DeviceException.Kind.SETUP) {
                    throw e;
                }
            }
        }
        values.remove("");
        return values;
    }
}
