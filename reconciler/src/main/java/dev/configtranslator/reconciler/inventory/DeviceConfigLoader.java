package dev.configtranslator.reconciler.inventory;

import com.google.common.collect.Maps;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.InDoubtTransaction;
import dev.configtranslator.reconciler.plan.OwnershipState;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.PendingTransactionRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Loads the Configs of one device, parsing each version once. Not thread-safe. */
public final class DeviceConfigLoader {
    private final ConfigLoader loader;
    private final Schema schema;
    private final UnaryOperator<String> secretVersions;
    private final Map<Map.Entry<ConfigKey, String>, Optional<BoundConfig>> configsByBlobHash = new HashMap<>();
    private final Map<Map.Entry<ConfigKey, ConfigVersion>, BoundConfig> configsByVersion = new HashMap<>();

    /** Creates a loader that reads no secret, so all versions of a secret in a manifest are equal. */
    public DeviceConfigLoader(ConfigLoader loader, Schema schema) {
        this(loader, schema, _ -> "");
    }

    /** {@code secretVersions} returns the current version of a secret, by name. */
    public DeviceConfigLoader(ConfigLoader loader, Schema schema, UnaryOperator<String> secretVersions) {
        this.loader = loader;
        this.schema = schema;
        this.secretVersions = secretVersions;
    }

    public Schema getSchema() {
        return schema;
    }

    /** Returns a new loader that returns each of {@code configs} in place of the stored Config of that version. */
    DeviceConfigLoader withReplacements(Iterable<BoundConfig> configs) {
        var newLoader = new DeviceConfigLoader(loader, schema, secretVersions);
        configs.forEach(newLoader::cacheVersion);
        return newLoader;
    }

    /** Loads a manifest with the current secret versions. Returns empty if it is not a Config. */
    public Optional<BoundConfig> loadManifest(ConfigKey key, String blobHash) {
        return configsByBlobHash.computeIfAbsent(Map.entry(key, blobHash), _ -> {
            Optional<BoundConfig> config =
                    Optional.ofNullable(loader.loadDesiredConfig(key, blobHash, schema, secretVersions));
            config.filter(BoundConfig::isValid).ifPresent(this::cacheVersion);
            return config;
        });
    }

    private void cacheVersion(BoundConfig config) {
        configsByVersion.put(Map.entry(config.key(), config.version()), config);
    }

    public BoundConfig loadVersion(ConfigKey key, ConfigVersion version) {
        return configsByVersion.computeIfAbsent(Map.entry(key, version), _ -> loader.loadConfig(key, version, schema));
    }

    public OwnershipState loadOwnershipState(OwnershipRecord ownership) {
        return loadOwnershipState(ownership, _ -> true);
    }

    /** Loads only the applied Configs whose key passes {@code keyFilter}. */
    OwnershipState loadOwnershipState(OwnershipRecord ownership, Predicate<ConfigKey> keyFilter) {
        return new OwnershipState(
                new TreeMap<>(Maps.transformEntries(
                        Maps.filterKeys(ownership.appliedVersions().load(), keyFilter::test), this::loadVersion)),
                new TreeMap<>(Maps.transformValues(ownership.pendingTransactions(), this::loadInDoubtTransaction)),
                ownership.preexistingValues(),
                ownership.retainedPaths());
    }

    private InDoubtTransaction loadInDoubtTransaction(PendingTransactionRecord pendingTransaction) {
        var writes = new SchemaBinder(schema);
        writes.addItem(UnresolvedPath.parse("/"), Json.read(pendingTransaction.writes()));
        return new InDoubtTransaction(
                List.copyOf(Maps.transformEntries(pendingTransaction.configVersions(), this::loadVersion)
                        .values()),
                writes.getValuesByPath(),
                pendingTransaction.observed());
    }
}
