package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Indexes the selected case of each YANG choice, with the owner that selected it. */
final class ChoiceCaseIndex<T> {
    private final Map<DataPath, Map<SchemaNode, T>> ownersByParent = new HashMap<>();

    void add(DataPath path, T owner) {
        for (DataPath ancestor = path; !ancestor.isRoot(); ancestor = ancestor.getParent()) {
            if (!ancestor.getNode().cases().isEmpty()) {
                ownersByParent
                        .computeIfAbsent(ancestor.getParent(), _ -> new LinkedHashMap<>())
                        .putIfAbsent(ancestor.getNode(), owner);
            }
        }
    }

    /** Returns the owner of a selected case that excludes {@code path}, or null. */
    @Nullable
    T findConflictingOwner(DataPath path) {
        for (DataPath ancestor = path;
                !ownersByParent.isEmpty() && !ancestor.isRoot();
                ancestor = ancestor.getParent()) {
            for (var sibling :
                    ownersByParent.getOrDefault(ancestor.getParent(), Map.of()).entrySet()) {
                if (ancestor.getNode().excludesSibling(sibling.getKey())) {
                    return sibling.getValue();
                }
            }
        }
        return null;
    }
}
