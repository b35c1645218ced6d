package dev.configtranslator.reconciler.plan;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the out-of-order entries of ordered-by-user lists. gNMI cannot move an entry, so they are deleted and written
 * again.
 */
final class ListOrderPlanner {
    private ListOrderPlanner() {}

    /**
     * Returns the entries that must move, each with the Config that defines the order of its list: the one with the
     * highest precedence.
     */
    static Map<DataPath, BoundConfig> findMisorderedEntries(
            MergedConfig desiredConfig, Map<DataPath, LeafValue> runningValues) {
        var misorderedEntries = new LinkedHashMap<DataPath, BoundConfig>();
        Map<DataPath, List<DataPath>> runningEntriesByList = groupEntriesByList(runningValues.keySet());

        groupEntriesByList(desiredConfig.getOwnersByPath().keySet()).forEach((list, entries) -> {
            BoundConfig orderingConfig =
                    requireNonNull(desiredConfig.getOwnersByPath().get(entries.getFirst()));
            var indexByEntry = new HashMap<DataPath, Integer>();
            runningEntriesByList
                    .getOrDefault(list, List.of())
                    .forEach(entry -> indexByEntry.put(entry, indexByEntry.size()));
            int previousIndex = -1;
            for (DataPath entry : entries) {
                if (!orderingConfig.valuesByPath().containsKey(entry)) {
                    break;
                }
                // A new entry is appended, so every entry that must follow it has to move too.
                int index = indexByEntry.getOrDefault(entry, Integer.MAX_VALUE);
                if (index < previousIndex) {
                    misorderedEntries.put(entry, orderingConfig);
                }
                previousIndex = index < previousIndex ? Integer.MAX_VALUE : index;
            }
        });
        return misorderedEntries;
    }

    private static Map<DataPath, List<DataPath>> groupEntriesByList(Set<DataPath> paths) {
        return paths.stream()
                .filter(path -> path.getNode().kind() == SchemaNode.Kind.LIST
                        && path.getNode().hasTrait(SchemaNode.Trait.USER_ORDERED))
                .collect(Collectors.groupingBy(
                        path -> path.getParent().resolveChild(path.getNode()),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }
}
