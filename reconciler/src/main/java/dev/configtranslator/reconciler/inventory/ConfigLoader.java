package dev.configtranslator.reconciler.inventory;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigSpec;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.reconciler.plan.BoundConfig;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Loads any version of a Config that a device-configs commit or the status store contains. Thread-safe. */
public interface ConfigLoader {
    /**
     * Loads a Config with the current versions of its secrets, which {@code secretVersions} returns by name. Returns
     * null for a manifest of another kind, and a Config with an error for a manifest that cannot be parsed.
     */
    @Nullable
    BoundConfig loadDesiredConfig(ConfigKey key, String blobHash, Schema schema, UnaryOperator<String> secretVersions);

    /** Loads a recorded {@code version}, with the secret versions that it names. Any other manifest has an error. */
    BoundConfig loadConfig(ConfigKey key, ConfigVersion version, Schema schema);

    /** Returns empty for a manifest of another kind. */
    Optional<ConfigSummary> loadSummary(ConfigKey key, ConfigVersion version);

    /** Throws {@link InputException} unless the manifest has a valid Config spec. */
    ConfigSpec loadSpec(ConfigKey key, ConfigVersion version);

    /**
     * Returns the id of the resource that a Config was rendered from, or null for a manifest of another kind. A
     * hand-written Config is its own service.
     */
    @Nullable
    ResourceId findServiceId(ConfigKey key, ConfigVersion version);
}
