package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.reconciler.plan.BoundConfig;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The health checks of a device's applied Configs and their results, both with the same Config keys. Storing the checks
 * lets a resync run them without parsing the Configs.
 *
 * @param checkRequestId the id of the last health check that a rollout requested and that was run; null if there
 * was none
 */
public record HealthRecord(
        LazyValue<Map<ConfigKey, Map<String, String>>> checks,
        LazyValue<Map<ConfigKey, HealthCheckResult>> results,
        @Nullable String checkRequestId) {
    public static final HealthRecord NONE = new HealthRecord(LazyValue.of(Map.of()), LazyValue.of(Map.of()), null);

    /**
     * Returns the record after {@code updatedConfigs} are applied in a new version, when {@code appliedKeys} are the
     * keys of all applied Configs.
     */
    public HealthRecord withAppliedConfigs(Collection<BoundConfig> updatedConfigs, Set<ConfigKey> appliedKeys) {
        if (updatedConfigs.isEmpty() && appliedKeys.containsAll(results.load().keySet())) {
            return this;
        }
        var updatedChecks = new TreeMap<>(checks.load());
        var updatedResults = new TreeMap<>(results.load());
        for (BoundConfig config : updatedConfigs) {
            updatedChecks.compute(
                    config.key(),
                    (_, _) -> config.rules().healthChecks().isEmpty()
                            ? null
                            : config.rules().healthChecks());
            updatedResults.put(config.key(), HealthCheckResult.NOT_CHECKED);
        }
        updatedChecks.keySet().retainAll(appliedKeys);
        updatedResults.keySet().retainAll(updatedChecks.keySet());
        return new HealthRecord(
                updatedChecks.equals(checks.load()) ? checks : LazyValue.of(updatedChecks),
                LazyValue.of(updatedResults),
                checkRequestId);
    }

    public HealthRecord withResults(Map<ConfigKey, HealthCheckResult> newResults, @Nullable String requestId) {
        var updatedResults = new TreeMap<>(results.load());
        updatedResults.putAll(newResults);
        return new HealthRecord(checks, newResults.isEmpty() ? results : LazyValue.of(updatedResults), requestId);
    }
}
