package dev.configtranslator.reconciler.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.reconciler.inventory.ConfigLoader;
import dev.configtranslator.reconciler.inventory.DeviceConfigs;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.IncrementalScope;
import dev.configtranslator.reconciler.plan.PathCoverageIndex;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Caches, within a memory limit, the {@link PathCoverageIndex} of each device that a watching reconciler has read in
 * full.
 */
final class PathCoverageCache {
    /**
     * With more changed Configs than this, no incremental scope is tried, because one Get per entry would cost too
     * much.
     */
    private static final int MAX_CHANGED_CONFIGS = 20;

    private static final int BYTES_PER_PATH = 300;

    private record CacheEntry(Schema schema, HashCode appliedDigest, PathCoverageIndex coverageIndex) {}

    private final Cache<DeviceId, CacheEntry> cache = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(Runtime.getRuntime().maxMemory() / 6 / BYTES_PER_PATH)
            .<DeviceId, CacheEntry>weigher((_, entry) -> entry.coverageIndex().size())
            .build();

    /** Updates the cache with the result of a device's reconcile. */
    void updateEntry(DeviceId device, DeviceConfigs configs, OwnershipRecord ownership, DeviceStatus status) {
        CacheEntry previousEntry = cache.asMap().remove(device);
        IncrementalScope scope = configs.scope().orElse(null);
        if (!isFullyApplied(ownership, status)
                || ownership.appliedVersions().load().isEmpty()
                || (scope != null && previousEntry == null)) {
            return;
        }
        if (scope != null) {
            requireNonNull(previousEntry).coverageIndex().add(scope);
        }
        cache.put(
                device,
                new CacheEntry(
                        configs.loader().getSchema(),
                        hashAppliedVersions(ownership),
                        scope != null
                                ? requireNonNull(previousEntry).coverageIndex()
                                : new PathCoverageIndex(configs.loadOwnershipState(ownership)
                                        .appliedConfigs()
                                        .values())));
    }

    /** Returns null if the device must be read in full. */
    @Nullable
    IncrementalScope findIncrementalScope(ManagedDevice device, FleetSnapshot fleet, Supplier<Schema> schema) {
        DeviceRecord record = device.getRecordOrInitial();
        OwnershipRecord ownership = record.ownership();
        CacheEntry entry = cache.getIfPresent(device.id());
        if (entry == null
                || !isFullyApplied(ownership, record.status())
                || !record.repairHistory().suspendedPaths().isEmpty()
                || !record.identity().equals(device.getIdentity())
                || !entry.schema().root().equals(schema.get().root())
                || !entry.appliedDigest().equals(hashAppliedVersions(ownership))) {
            return null;
        }
        SortedMap<ConfigKey, FileInfo> manifests = device.listManifests(fleet.tip());
        Map<ConfigKey, ConfigVersion> appliedVersions =
                ownership.appliedVersions().load();
        List<ConfigKey> changedKeys = manifests.entrySet().stream()
                .filter(manifest -> {
                    ConfigVersion appliedVersion = appliedVersions.get(manifest.getKey());
                    return appliedVersion == null
                            || !appliedVersion
                                    .blobHash()
                                    .equals(manifest.getValue().hash());
                })
                .map(Map.Entry::getKey)
                .toList();
        if (changedKeys.size() > MAX_CHANGED_CONFIGS || !manifests.keySet().containsAll(appliedVersions.keySet())) {
            return null;
        }
        ConfigLoader loader = fleet.configLoader();
        var appliedConfigs = new HashMap<ConfigKey, BoundConfig>();
        var changedConfigs = new ArrayList<BoundConfig>();
        for (ConfigKey key : changedKeys) {
            Optional.ofNullable(appliedVersions.get(key))
                    .ifPresent(version -> appliedConfigs.put(key, loader.loadConfig(key, version, schema.get())));
            BoundConfig config = loader.loadDesiredConfig(
                    key, requireNonNull(manifests.get(key)).hash(), schema.get(), _ -> "");
            if (config != null) {
                changedConfigs.add(config);
            } else if (appliedConfigs.containsKey(key)) {
                return null;
            }
        }
        return changedConfigs.isEmpty()
                ? null
                : IncrementalScope.of(entry.coverageIndex(), appliedConfigs, changedConfigs)
                        .orElse(null);
    }

    private static boolean isFullyApplied(OwnershipRecord ownership, DeviceStatus status) {
        return status.syncStatus() == SyncStatus.APPLIED
                && status.configStatuses().isEmpty()
                && ownership.pendingTransactions().isEmpty()
                && ownership.retainedPaths().isEmpty()
                && ownership.releasedServices().isEmpty();
    }

    private static HashCode hashAppliedVersions(OwnershipRecord ownership) {
        Hasher hasher = Hashing.sha256().newHasher();
        ownership
                .appliedVersions()
                .load()
                .forEach((key, version) -> hasher.putBytes((key + " " + version + "\n").getBytes(UTF_8)));
        return hasher.hash();
    }
}
