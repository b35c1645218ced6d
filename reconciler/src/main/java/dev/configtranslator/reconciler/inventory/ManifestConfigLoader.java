package dev.configtranslator.reconciler.inventory;

import com.github.benmanes.caffeine.cache.Cache;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigSpec;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.StatePathRules;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.reconciler.plan.BoundConfig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Loads Configs by parsing their manifests.
 *
 * @param objects must read any stored file by its hash alone
 * @param statePathRules a Config with a health check that they forbid is invalid. A hand-written manifest has not
 *     passed the validation of the translator.
 */
public record ManifestConfigLoader(
        FileTree objects,
        StatePathRules statePathRules,
        Cache<Map.Entry<ConfigKey, ConfigVersion>, Optional<ConfigSummary>> summaryCache)
        implements ConfigLoader {
    @Override
    public @Nullable BoundConfig loadDesiredConfig(
            ConfigKey key, String blobHash, Schema schema, UnaryOperator<String> secretVersions) {
        try {
            Manifest manifest = parseManifest(key, blobHash);
            if (!manifest.isConfig()) {
                return null;
            }
            var secrets = new TreeMap<String, String>();
            ConfigSpec spec = ConfigSpec.of(manifest, statePathRules);
            SchemaBinder binder =
                    spec.bindItems(new SchemaBinder(schema, name -> secrets.computeIfAbsent(name, secretVersions)));
            return new BoundConfig(
                    key,
                    new ConfigVersion(blobHash, secrets),
                    ConfigSummary.getServiceId(manifest, key),
                    BoundConfig.Rules.of(spec),
                    binder.getValuesByPath(),
                    binder.getErrors().stream()
                            .map(SchemaBinder.BindingError::formatMessage)
                            .toList());
        } catch (InputException e) {
            return createInvalidConfig(
                    key,
                    ConfigVersion.ofBlob(blobHash),
                    (e.getLine() > 0 ? "line " + e.getLine() + ": " : "") + e.getMessage());
        }
    }

    @Override
    public BoundConfig loadConfig(ConfigKey key, ConfigVersion version, Schema schema) {
        BoundConfig config = loadDesiredConfig(
                key,
                version.blobHash(),
                schema,
                name -> version.secretVersions().getOrDefault(name, ""));
        return config == null
                ? createInvalidConfig(key, version, "the file is no longer a Config")
                : new BoundConfig(
                        key, version, config.service(), config.rules(), config.valuesByPath(), config.errors());
    }

    @Override
    public Optional<ConfigSummary> loadSummary(ConfigKey key, ConfigVersion version) {
        return summaryCache.get(Map.entry(key, version), _ -> {
            try {
                Manifest manifest = parseManifest(key, version.blobHash());
                return manifest.isConfig()
                        ? Optional.of(ConfigSummary.of(manifest, key, ConfigSpec.of(manifest, statePathRules)))
                        : Optional.empty();
            } catch (InputException _) {
                return Optional.of(ConfigSummary.ofInvalidManifest(key, version));
            }
        });
    }

    @Override
    public ConfigSpec loadSpec(ConfigKey key, ConfigVersion version) {
        return ConfigSpec.of(parseManifest(key, version.blobHash()));
    }

    @Override
    public @Nullable ResourceId findServiceId(ConfigKey key, ConfigVersion version) {
        try {
            Manifest manifest = parseManifest(key, version.blobHash());
            return manifest.isConfig() ? ConfigSummary.getServiceId(manifest, key) : null;
        } catch (InputException _) {
            return ResourceId.ofConfig(key.getName());
        }
    }

    private Manifest parseManifest(ConfigKey key, String blobHash) {
        return InventoryReader.parseManifest(objects, new FileInfo(key.text(), blobHash, false));
    }

    private static BoundConfig createInvalidConfig(ConfigKey key, ConfigVersion version, String error) {
        return new BoundConfig(
                key,
                version,
                ResourceId.ofConfig(key.getName()),
                new BoundConfig.Rules(Integer.MAX_VALUE, false, false, false, Set.of(), Map.of()),
                Map.of(),
                List.of(error));
    }
}
