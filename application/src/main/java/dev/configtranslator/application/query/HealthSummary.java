package dev.configtranslator.application.query;

import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.HealthCheckResult;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A health value, with the failing path or another explanation in {@code message} if it is not UP. */
public record HealthSummary(Health health, @Nullable String message) {
    public static final HealthSummary UP = new HealthSummary(Health.UP, null);
    public static final HealthSummary UNCHECKED = new HealthSummary(Health.UNKNOWN, null);

    public static HealthSummary of(HealthCheckResult healthResult) {
        return healthResult.health() == Health.UP
                ? UP
                : new HealthSummary(healthResult.health(), healthResult.message());
    }

    /**
     * Aggregates the Configs that have health checks. The message is that of the worst Config, prefixed with the result
     * of {@code toName}.
     */
    public static HealthSummary aggregateHealth(
            List<ConfigStatusEntry> configs, Function<ConfigStatusEntry, String> toName) {
        var healthValues = EnumSet.noneOf(Health.class);
        ConfigStatusEntry worstConfig = null;
        for (ConfigStatusEntry config : configs) {
            if (config.hasHealthChecks()) {
                healthValues.add(config.healthSummary().health());
                worstConfig = worstConfig == null
                                || config.healthSummary()
                                                .health()
                                                .compareTo(worstConfig
                                                        .healthSummary()
                                                        .health())
                                        > 0
                        ? config
                        : worstConfig;
            }
        }
        if (worstConfig == null || worstConfig.healthSummary().equals(UP)) {
            return worstConfig == null ? UNCHECKED : UP;
        }
        return new HealthSummary(
                Health.aggregate(healthValues),
                toName.apply(worstConfig) + ": " + worstConfig.healthSummary().message());
    }
}
