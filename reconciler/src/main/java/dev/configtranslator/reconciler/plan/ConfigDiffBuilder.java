package dev.configtranslator.reconciler.plan;

import com.google.common.collect.Maps;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.ConfigKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Groups the changed leaves of a planned transaction by Config. */
public final class ConfigDiffBuilder {
    private final Plan plan;
    private final Map<DataPath, LeafDiff> unassignedDiffs = new LinkedHashMap<>();
    private final Map<List<Object>, ConfigDiff> configDiffs = new LinkedHashMap<>();
    private final Map<DataPath, ConfigDiff> configDiffsByDeletedPath = new HashMap<>();

    private ConfigDiffBuilder(Plan plan, RunningConfig running) {
        this.plan = plan;
        Set<DataPath> deletedPaths = Set.copyOf(plan.edit().deletes());
        if (!deletedPaths.isEmpty()) {
            Maps.filterKeys(running.valuesByPath(), path -> path.isWithin(deletedPaths))
                    .forEach((path, value) -> unassignedDiffs.put(path, new LeafDiff(path, value, null, false)));
        }
        plan.edit()
                .writes()
                .forEach((path, value) -> unassignedDiffs.put(
                        path,
                        new LeafDiff(
                                path,
                                running.valuesByPath().get(path),
                                value,
                                plan.overwrittenPaths().contains(path))));
    }

    /** {@code appliedConfigs} and {@code running} must be the inputs from which {@code plan} was computed. */
    public static List<ConfigDiff> buildDiffs(
            Plan plan, Map<ConfigKey, BoundConfig> appliedConfigs, RunningConfig running) {
        var builder = new ConfigDiffBuilder(plan, running);
        plan.effectiveConfigs().forEach((key, config) -> {
            BoundConfig previousConfig = appliedConfigs.get(key);
            if (previousConfig == null) {
                builder.assignDiffs(config, config, ConfigDiff.Reason.ADDED);
            } else if (!previousConfig.version().equals(config.version())) {
                builder.assignDiffs(config, config, ConfigDiff.Reason.CHANGED);
                builder.assignDiffs(previousConfig, config, ConfigDiff.Reason.CHANGED);
            }
        });
        Maps.filterKeys(appliedConfigs, key -> !plan.effectiveConfigs().containsKey(key))
                .values()
                .forEach(previousConfig ->
                        builder.assignDiffs(previousConfig, previousConfig, ConfigDiff.Reason.REMOVED));
        plan.effectiveConfigs()
                .values()
                .forEach(config -> builder.assignDiffs(config, config, ConfigDiff.Reason.REPAIRED));
        builder.assignRemainingDiffs();
        return List.copyOf(builder.configDiffs.values());
    }

    private void assignDiffs(BoundConfig coveringConfig, BoundConfig config, ConfigDiff.Reason reason) {
        for (DataPath path : unassignedDiffs.isEmpty()
                ? Set.<DataPath>of()
                : coveringConfig.valuesByPath().keySet()) {
            LeafDiff difference =
                    reason != ConfigDiff.Reason.REPAIRED && plan.repairedPaths().contains(path)
                            ? null
                            : unassignedDiffs.remove(path);
            if (difference != null) {
                ConfigDiff configDiff = getOrCreateDiff(config, reason);
                configDiff.differences().add(difference);
                if (difference.after() == null) {
                    configDiffsByDeletedPath.put(path, configDiff);
                }
            }
        }
    }

    /**
     * Assigns a default value that the device reported to the diff that deletes its enclosing entry, and any other
     * difference to the deletion of retained paths.
     */
    private void assignRemainingDiffs() {
        unassignedDiffs.forEach((path, difference) -> {
            ConfigDiff enclosingDiff = configDiffsByDeletedPath.get(path.getEnclosingInstance());
            (enclosingDiff != null ? enclosingDiff : getOrCreateDiff(null, ConfigDiff.Reason.CLEANED_UP))
                    .differences()
                    .add(difference);
        });
    }

    private ConfigDiff getOrCreateDiff(@Nullable BoundConfig config, ConfigDiff.Reason reason) {
        return configDiffs.computeIfAbsent(
                config == null ? List.of(reason) : List.of(config.key(), reason),
                _ -> new ConfigDiff(config == null ? null : ConfigRef.of(config), reason, new ArrayList<>()));
    }
}
