package dev.configtranslator.reconciler.state;

import com.google.common.collect.Maps;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.plan.BoundConfig;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * The recent drift repairs on one device. They prevent the reconciler from repeatedly reverting an operator's changes.
 *
 * @param repairTimes the time of the last repair of each path
 * @param suspendedPaths the paths that drifted again soon after a repair and are no longer repaired, with the services
 *     that cover them
 */
public record DriftRepairHistory(Map<String, Instant> repairTimes, Map<String, Set<ResourceId>> suspendedPaths) {
    public static final DriftRepairHistory NONE = new DriftRepairHistory(Map.of(), Map.of());

    /** Returns those of {@code repairedPaths} that drifted again within {@code window} of their last repair. */
    public Set<DataPath> findRecurringDrift(Set<DataPath> repairedPaths, Instant now, Duration window) {
        var recurringPaths = new HashSet<DataPath>();
        for (DataPath path : repairTimes.isEmpty() ? Set.<DataPath>of() : repairedPaths) {
            if (path.getSteps().stream()
                    .map(ancestor -> repairTimes.get(ancestor.toString()))
                    .anyMatch(repairTime ->
                            repairTime != null && repairTime.plus(window).isAfter(now))) {
                // If the leaf was deleted with its whole entry, the entry is reported, so that no partial entry is
                // restored.
                recurringPaths.add(path.getSteps().stream()
                        .filter(repairedPaths::contains)
                        .findFirst()
                        .orElseThrow());
            }
        }
        return recurringPaths;
    }

    public DriftRepairHistory withSuspendedPaths(Set<DataPath> recurringPaths) {
        var updatedPaths = new TreeMap<>(suspendedPaths);
        recurringPaths.forEach(path -> updatedPaths.put(path.toString(), Set.of()));
        return new DriftRepairHistory(repairTimes, updatedPaths);
    }

    /** Records the outermost of {@code repairedPaths}, and drops the repairs that are older than {@code window}. */
    public DriftRepairHistory withRepairs(Set<DataPath> repairedPaths, Instant now, Duration window) {
        if (repairedPaths.isEmpty()) {
            return this;
        }
        var updatedTimes = new TreeMap<>(Maps.filterValues(
                repairTimes, repairTime -> repairTime.plus(window).isAfter(now)));
        repairedPaths.stream()
                .filter(path -> !path.getParent().isWithin(repairedPaths))
                .forEach(path -> updatedTimes.put(path.toString(), now));
        return new DriftRepairHistory(updatedTimes, suspendedPaths);
    }

    /** Returns the key of each of {@code configs} that covers a suspended path, with that path. */
    public Map<ConfigKey, String> findSuspendedConfigs(Collection<BoundConfig> configs) {
        var pathsByConfigKey = new TreeMap<ConfigKey, String>();
        forEachSuspendedPath(configs, (config, path) -> pathsByConfigKey.putIfAbsent(config.key(), path));
        return pathsByConfigKey;
    }

    /**
     * Lists, for each suspended path, the services of {@code configs} that cover it. Drops a path that none of them
     * covers.
     */
    public DriftRepairHistory withCoveringServices(Collection<BoundConfig> configs) {
        var services = new TreeMap<String, Set<ResourceId>>();
        forEachSuspendedPath(
                configs,
                (config, path) ->
                        services.computeIfAbsent(path, _ -> new TreeSet<>()).add(config.service()));
        return new DriftRepairHistory(repairTimes, services);
    }

    private void forEachSuspendedPath(Collection<BoundConfig> configs, BiConsumer<BoundConfig, String> action) {
        for (BoundConfig config : suspendedPaths.isEmpty() ? List.<BoundConfig>of() : configs) {
            config.valuesByPath().keySet().stream()
                    .map(DataPath::toString)
                    .filter(suspendedPaths::containsKey)
                    .forEach(path -> action.accept(config, path));
        }
    }

    /** Resumes the repair of the paths that the services selected by {@code serviceFilter} cover. */
    public DriftRepairHistory withResumedServices(Predicate<ResourceId> serviceFilter) {
        var remainingPaths = new TreeMap<>(
                Maps.filterValues(suspendedPaths, services -> services.stream().noneMatch(serviceFilter)));
        return remainingPaths.size() == suspendedPaths.size() ? this : new DriftRepairHistory(Map.of(), remainingPaths);
    }
}
