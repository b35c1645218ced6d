package dev.configtranslator.application.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.reconciler.inventory.ConfigSummary;
import dev.configtranslator.reconciler.state.RolloutState;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The parsed files of the device-configs repository. Each key contains a content hash, so an entry is never stale, and
 * one instance can serve all repositories and runs of a process.
 *
 * @param manifests the manifests that define endpoints, which every run reads for every device
 * @param rolloutStates the file of a large rollout is read in every run, but changes only between phases
 */
public record RepositoryCaches(
        Cache<String, Manifest> manifests,
        Cache<Map.Entry<ConfigKey, ConfigVersion>, Optional<ConfigSummary>> summaries,
        Cache<String, RolloutState> rolloutStates) {
    private static final int MAX_MANIFEST_COUNT = 30_000;
    private static final int MAX_SUMMARY_COUNT = 20_000;

    public RepositoryCaches() {
        this(
                createBuilder(MAX_MANIFEST_COUNT).softValues().build(),
                createBuilder(MAX_SUMMARY_COUNT).build(),
                createBuilder(1).softValues().build());
    }

    /** Returns the caches by the name under which their metrics are published. */
    public Map<String, Cache<?, ?>> getCachesByName() {
        return Map.of("manifests", manifests, "config_summaries", summaries, "rollout_states", rolloutStates);
    }

    /** Creates a cache for values that can become stale, whose entries expire {@code ttl} after they were loaded. */
    static <K, V> Cache<K, V> createExpiringCache(Duration ttl, InstantSource clock) {
        return Caffeine.newBuilder()
                .expireAfterWrite(ttl)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(Runnable::run)
                .build();
    }

    private static Caffeine<Object, Object> createBuilder(int maxSize) {
        return Caffeine.newBuilder()
                .maximumSize(maxSize)
                .executor(Runnable::run)
                .recordStats();
    }
}
