package dev.configtranslator.reconciler.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The scope of a change that can be planned from a few list entries, whatever the size of the running configuration.
 * The change only adds or modifies values within entries that no other Config covers. Outside those entries, it sets
 * only values that other Configs have already applied. A removal never qualifies, because any configuration on the
 * device may refer to the removed paths.
 */
public final class IncrementalScope {
    private static final int MAX_GET_REQUESTS = 60;

    private final PathCoverageIndex coverageIndex;
    private final Map<ConfigKey, BoundConfig> appliedConfigs = new TreeMap<>();
    private final Map<ConfigKey, BoundConfig> desiredConfigs = new TreeMap<>();
    private final Set<DataPath> exclusiveEntries = new LinkedHashSet<>();
    private final Set<DataPath> probeEntries = new LinkedHashSet<>();
    private final Map<DataPath, LeafValue> sharedValues = new LinkedHashMap<>();
    private final List<Map.Entry<DataPath, LeafValue>> addedValues = new ArrayList<>();

    private IncrementalScope(PathCoverageIndex coverageIndex) {
        this.coverageIndex = coverageIndex;
    }

    /**
     * Returns the scope of {@code changedConfigs}, or empty if the change needs a full read. {@code previousConfigs}
     * holds the applied version of each changed Config that is not new, by key.
     */
    public static Optional<IncrementalScope> of(
            PathCoverageIndex coverageIndex,
            Map<ConfigKey, BoundConfig> previousConfigs,
            Collection<BoundConfig> changedConfigs) {
        var scope = new IncrementalScope(coverageIndex);
        var previousPaths = HashMultiset.<DataPath>create();
        previousConfigs
                .values()
                .forEach(config -> previousPaths.addAll(config.valuesByPath().keySet()));
        return changedConfigs.stream()
                                .allMatch(config ->
                                        scope.tryAddConfig(previousConfigs.get(config.key()), config, previousPaths))
                        && scope.getReadPaths().size() <= MAX_GET_REQUESTS
                ? Optional.of(scope)
                : Optional.empty();
    }

    private boolean tryAddConfig(
            @Nullable BoundConfig previousConfig, BoundConfig config, Multiset<DataPath> previousPaths) {
        Map<DataPath, LeafValue> previousValues = previousConfig == null ? Map.of() : previousConfig.valuesByPath();
        if (!config.isValid()
                || (previousConfig != null && !previousConfig.isValid())
                || !config.valuesByPath().keySet().containsAll(previousValues.keySet())) {
            return false;
        }
        var configEntries = new HashSet<DataPath>();
        for (var pathValue : config.valuesByPath().entrySet()) {
            DataPath path = pathValue.getKey();
            if (PathCoverageIndex.containsSecret(path, pathValue.getValue())) {
                return false;
            }
            if (path.isWithin(configEntries)) {
                continue;
            }
            PathCoverageIndex.Coverage coverage = coverageIndex.findCoverage(path);
            boolean isUnshared = coverage == null || (coverage.configCount() == 1 && previousValues.containsKey(path));
            boolean isEligible = isUnshared
                    ? configEntries.add(path) && tryAddEntry(path, coverage == null)
                    : isShared(config, path, requireNonNull(coverage), previousPaths);
            if (!isEligible || !isIndependent(path)) {
                return false;
            }
            if (!isUnshared) {
                sharedValues.put(path, pathValue.getValue());
            }
            if (!previousValues.containsKey(path)) {
                addedValues.add(pathValue);
            }
        }
        desiredConfigs.put(config.key(), restrictToEntries(config, configEntries));
        if (previousConfig != null) {
            appliedConfigs.put(previousConfig.key(), restrictToEntries(previousConfig, configEntries));
        }
        return true;
    }

    /**
     * A device reports a path that it cannot read as absent, so a new entry is read together with an existing entry of
     * the same list.
     */
    private boolean tryAddEntry(DataPath path, boolean isNew) {
        DataPath probeEntry = isNew ? coverageIndex.findSampleEntry(path.getNode()) : path;
        if (probeEntry == null || path.getNode().kind() != SchemaNode.Kind.LIST) {
            return false;
        }
        probeEntries.add(probeEntry);
        return exclusiveEntries.add(path);
    }

    private static boolean isShared(
            BoundConfig config, DataPath path, PathCoverageIndex.Coverage coverage, Multiset<DataPath> previousPaths) {
        return coverage.configCount() > Math.max(1, previousPaths.count(path))
                && Objects.equals(config.valuesByPath().get(path), coverage.value())
                && !config.isExclusive(path);
    }

    /**
     * Returns whether {@code path} is outside every choice and user-ordered list, which would tie it to its siblings,
     * and its top-level node has no secrets.
     */
    private boolean isIndependent(DataPath path) {
        return !coverageIndex.hasSecretsIn(path.getTopLevelNode())
                && path.getSteps().stream()
                        .map(DataPath::getNode)
                        .noneMatch(node -> !node.cases().isEmpty() || node.hasTrait(SchemaNode.Trait.USER_ORDERED));
    }

    private static BoundConfig restrictToEntries(BoundConfig config, Set<DataPath> configEntries) {
        return new BoundConfig(
                config.key(),
                config.version(),
                config.service(),
                config.rules(),
                new LinkedHashMap<>(Maps.filterKeys(config.valuesByPath(), path -> path.isWithin(configEntries))),
                List.of());
    }

    /** Returns the applied versions of the changed Configs, restricted to their exclusive entries, by key. */
    public Map<ConfigKey, BoundConfig> getAppliedConfigs() {
        return appliedConfigs;
    }

    /** As {@link #getAppliedConfigs}, for the desired versions. */
    public Map<ConfigKey, BoundConfig> getDesiredConfigs() {
        return desiredConfigs;
    }

    /**
     * Returns the paths to read. Of the shared paths only the leaves are read, because a shared entry may contain every
     * other service.
     */
    public List<DataPath> getReadPaths() {
        return Stream.concat(
                        Sets.union(probeEntries, exclusiveEntries).stream(),
                        sharedValues.keySet().stream()
                                .filter(path -> path.getNode().isLeaf()))
                .toList();
    }

    List<Map.Entry<DataPath, LeafValue>> getAddedValues() {
        return addedValues;
    }

    /**
     * Returns whether {@code running}, read from {@link #getReadPaths}, is unambiguous and shows no drift. An empty
     * entry is ambiguous, because it may be absent.
     */
    public boolean isConfirmedBy(RunningConfig running) {
        Set<DataPath> nonEmptyEntries = running.valuesByPath().keySet().stream()
                .map(DataPath::getEnclosingInstance)
                .collect(Collectors.toSet());
        return running.opaquePaths().isEmpty()
                && nonEmptyEntries.containsAll(probeEntries)
                && running.valuesByPath().entrySet().containsAll(sharedValues.entrySet())
                && exclusiveEntries.stream()
                        .allMatch(entry -> nonEmptyEntries.contains(entry)
                                || !running.valuesByPath().containsKey(entry))
                && appliedConfigs.values().stream()
                        .allMatch(config -> running.valuesByPath()
                                .entrySet()
                                .containsAll(config.valuesByPath().entrySet()));
    }

    /** Returns {@code recordedValues} with the values in this scope replaced by {@code valuesInScope}. */
    public Map<String, PreexistingValue> mergePreexistingValues(
            Map<String, PreexistingValue> recordedValues, Map<String, PreexistingValue> valuesInScope) {
        var mergedValues = new TreeMap<>(recordedValues);
        if (!recordedValues.isEmpty()) {
            desiredConfigs
                    .values()
                    .forEach(config ->
                            config.valuesByPath().keySet().forEach(path -> mergedValues.remove(path.toString())));
        }
        mergedValues.putAll(valuesInScope);
        return mergedValues;
    }
}
