package dev.configtranslator.model.manifest;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedMap;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One version of a Config. It includes the versions of the Config's secrets, so that a secret rotation is an ordinary
 * change.
 *
 * @param blobHash the hash of the manifest file
 * @param secretVersions by secret name
 */
public record ConfigVersion(String blobHash, Map<String, String> secretVersions) implements Comparable<ConfigVersion> {
    public ConfigVersion {
        secretVersions = secretVersions.isEmpty() ? Map.of() : ImmutableSortedMap.copyOf(secretVersions);
    }

    /** Returns the version of a manifest file, without secret versions. */
    public static ConfigVersion ofBlob(String blobHash) {
        return new ConfigVersion(blobHash, Map.of());
    }

    /** Parses the result of {@link #toString}. Throws {@link InputException} for text in another format. */
    public static ConfigVersion parse(String text) {
        int separatorIndex = text.indexOf(' ');
        return separatorIndex < 0
                ? ofBlob(text)
                : new ConfigVersion(
                        text.substring(0, separatorIndex), parseSecretVersions(text.substring(separatorIndex)));
    }

    /** Parses the result of {@link #formatSecretVersions}. Throws {@link InputException} for text in another format. */
    public static Map<String, String> parseSecretVersions(String text) {
        try {
            return Splitter.on(' ')
                    .omitEmptyStrings()
                    .withKeyValueSeparator('=')
                    .split(text);
        } catch (IllegalArgumentException _) {
            throw new InputException(
                    "secret versions must be name=version pairs, but are " + MessageFormatter.quoteText(text));
        }
    }

    /** Returns a space and {@code name=version} for each secret, sorted by name. */
    public String formatSecretVersions() {
        return secretVersions.entrySet().stream()
                .map(secret -> " " + secret.getKey() + "=" + secret.getValue())
                .collect(Collectors.joining());
    }

    public boolean hasSecrets() {
        return !secretVersions.isEmpty();
    }

    /** Returns the version of the manifest file alone, which is comparable with the versions in a commit. */
    public ConfigVersion withoutSecrets() {
        return hasSecrets() ? ofBlob(blobHash) : this;
    }

    @Override
    public int compareTo(ConfigVersion other) {
        return toString().compareTo(other.toString());
    }

    /** Returns the stored form. */
    @Override
    public String toString() {
        return hasSecrets() ? blobHash + formatSecretVersions() : blobHash;
    }
}
