package dev.configtranslator.model.data;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Encodes values by path as RFC 7951 JSON. */
public final class JsonIetfEncoder {
    private final Map<DataPath, Mapping> objectsByPath = new HashMap<>();
    private final Map<DataPath, DocumentNode> subtreesByPath = new LinkedHashMap<>();

    private JsonIetfEncoder() {}

    /**
     * Returns one subtree for each path whose enclosing list entry or presence container is not in {@code
     * valuesByPath}. Each contains its descendants.
     */
    public static Map<DataPath, DocumentNode> encodeSubtrees(Map<DataPath, LeafValue> valuesByPath) {
        var encoder = new JsonIetfEncoder();
        valuesByPath.forEach((path, value) -> {
            DocumentNode doc = value instanceof LeafValue.Present ? encoder.createObject(path) : value.toDoc();
            if (valuesByPath.containsKey(path.getEnclosingInstance())) {
                encoder.attachToParent(path, doc);
            } else {
                encoder.subtreesByPath.put(path, doc);
            }
        });
        return encoder.subtreesByPath;
    }

    /** Returns a single tree from the root, including the ancestors of every path in {@code valuesByPath}. */
    public static DocumentNode encodeFromRoot(Map<DataPath, LeafValue> valuesByPath) {
        return encodeAtDepth(valuesByPath, 0).values().stream().findFirst().orElse(Mapping.EMPTY);
    }

    /**
     * Returns one subtree for each path of {@code depth} steps that is in {@code valuesByPath} or is an ancestor of
     * such a path.
     */
    public static Map<DataPath, DocumentNode> encodeAtDepth(Map<DataPath, LeafValue> valuesByPath, int depth) {
        var encoder = new JsonIetfEncoder();
        valuesByPath.forEach((path, value) -> encoder.attachToParent(
                path, value instanceof LeafValue.Present ? encoder.createObject(path) : value.toDoc()));
        var subtrees = new LinkedHashMap<DataPath, DocumentNode>();
        valuesByPath.forEach((path, value) -> {
            List<DataPath> steps = path.getSteps();
            if (steps.size() >= depth) {
                DataPath subtreePath = depth == 0 ? steps.getFirst().getParent() : steps.get(depth - 1);
                subtrees.putIfAbsent(
                        subtreePath,
                        encoder.objectsByPath.containsKey(subtreePath)
                                ? requireNonNull(encoder.objectsByPath.get(subtreePath))
                                : value.toDoc());
            }
        });
        return subtrees;
    }

    private Mapping createObject(DataPath path) {
        var object = new Mapping(new LinkedHashMap<>(), 0);
        for (int i = 0; i < path.getKeys().size(); i++) {
            object.entries()
                    .put(path.getNode().keys().get(i), path.getKeys().get(i).toDoc());
        }
        objectsByPath.put(path, object);
        return object;
    }

    private void attachToParent(DataPath path, DocumentNode doc) {
        Mapping parent = objectsByPath.get(path.getParent());
        if (parent == null) {
            parent = createObject(path.getParent());
            if (!path.getParent().isRoot()) {
                attachToParent(path.getParent(), parent);
            }
        }
        if (path.getNode().kind() == SchemaNode.Kind.LIST) {
            ((Sequence) parent.entries().computeIfAbsent(path.getMemberName(), _ -> new Sequence(new ArrayList<>(), 0)))
                    .items()
                    .add(doc);
        } else {
            parent.entries().put(path.getMemberName(), doc);
        }
    }
}
