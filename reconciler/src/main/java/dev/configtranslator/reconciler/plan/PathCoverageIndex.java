package dev.configtranslator.reconciler.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Summarizes the paths that a device's applied Configs cover: every shared path, and only the outermost of the unshared
 * paths. That is sufficient to find the entries that are exclusive to a change without parsing the other Configs again.
 */
public final class PathCoverageIndex {
    /** The number of Configs that cover a path. {@code value} is null if their values differ. */
    record Coverage(int configCount, @Nullable LeafValue value) {
        Coverage merge(Coverage other) {
            return new Coverage(configCount + other.configCount, Objects.equals(value, other.value) ? value : null);
        }
    }

    private final Map<DataPath, Coverage> coverageByPath;
    private final Map<SchemaNode, DataPath> sampleEntries = new HashMap<>();
    private final Set<SchemaNode> topLevelNodesWithSecrets = new HashSet<>();

    public PathCoverageIndex(Collection<BoundConfig> appliedConfigs) {
        var fullCoverage = new HashMap<DataPath, Coverage>();
        for (BoundConfig config : appliedConfigs) {
            config.valuesByPath().forEach((path, value) -> {
                fullCoverage.merge(path, new Coverage(1, value), Coverage::merge);
                if (containsSecret(path, value)) {
                    topLevelNodesWithSecrets.add(path.getTopLevelNode());
                }
            });
        }
        coverageByPath = new HashMap<>(Maps.filterKeys(
                fullCoverage,
                path -> path.getEnclosingInstance().isRoot()
                        || requireNonNull(fullCoverage.get(path.getEnclosingInstance()))
                                        .configCount()
                                > 1));
        fullCoverage.keySet().stream()
                .map(DataPath::getEnclosingInstance)
                .filter(coverageByPath::containsKey)
                .forEach(entry -> sampleEntries.putIfAbsent(entry.getNode(), entry));
    }

    static boolean containsSecret(DataPath path, LeafValue value) {
        return value.isSecret() || path.getKeys().stream().anyMatch(LeafValue::isSecret);
    }

    public int size() {
        return coverageByPath.size();
    }

    /**
     * Returns the coverage of {@code path}. If several Configs cover the enclosing entry, null means that no Config
     * covers {@code path}.
     */
    @Nullable
    Coverage findCoverage(DataPath path) {
        return coverageByPath.get(path);
    }

    /** Returns an applied entry of {@code list} that contains more than its keys, or null. */
    @Nullable
    DataPath findSampleEntry(SchemaNode list) {
        return sampleEntries.get(list);
    }

    boolean hasSecretsIn(SchemaNode topLevelNode) {
        return topLevelNodesWithSecrets.contains(topLevelNode);
    }

    /** Adds the new paths of {@code appliedScope}, which must be completely applied. */
    public void add(IncrementalScope appliedScope) {
        appliedScope
                .getAddedValues()
                .forEach(addedValue -> coverageByPath.merge(
                        addedValue.getKey(), new Coverage(1, addedValue.getValue()), Coverage::merge));
    }
}
