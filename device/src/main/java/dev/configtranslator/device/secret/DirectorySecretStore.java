package dev.configtranslator.device.secret;

import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.model.error.MessageFormatter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Secrets in the layout that Kubernetes mounts: one directory per Secret and one file per key.
 *
 * @param directory null if there are no Secrets
 */
public record DirectorySecretStore(@Nullable Path directory) implements SecretStore {
    @Override
    public Optional<byte[]> read(String secretName, String key) {
        Path file = directory == null ? null : directory.resolve(secretName).resolve(key);
        try {
            return file == null || !Files.isRegularFile(file)
                    ? Optional.empty()
                    : Optional.of(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new DeviceException(
                    DeviceException.Kind.SETUP, "cannot read " + file + ": " + MessageFormatter.describeRootCause(e));
        }
    }

    @Override
    public Set<String> listKeys(String secretName) {
        String[] names = directory == null
                ? null
                : directory.resolve(secretName).toFile().list();
        return names == null ? Set.of() : Set.of(names);
    }

    @Override
    public String describeLocation(String secretName) {
        return "CREDENTIALS_DIR/" + secretName + "/";
    }
}
