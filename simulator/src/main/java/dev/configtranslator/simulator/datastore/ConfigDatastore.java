package dev.configtranslator.simulator.datastore;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.SchemaNode.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * The complete configuration of a device at one commit. It is immutable, so it can be read while the next commit is
 * prepared.
 */
public final class ConfigDatastore {
    private final SchemaNode schema;
    private final DataNode.Branch root;

    /** A node that a Get matched, with its fully keyed path. */
    public record Match(List<PathElement> path, DocumentNode value) {}

    ConfigDatastore(SchemaNode schema, DataNode.Branch root) {
        this.schema = schema;
        this.root = root;
    }

    public static ConfigDatastore createEmpty(Schema schema) {
        return new ConfigDatastore(schema.root(), new DataNode.Branch(Map.of(), schema));
    }

    public Transaction beginTransaction() {
        return new Transaction(schema, root);
    }

    /** Returns the configuration as RFC 7951 JSON. */
    public Mapping toJson() {
        return encodeBranch(new PathElement(schema, Map.of()), root);
    }

    public List<Match> findMatches(List<PathElement> path) {
        var matches = new ArrayList<Match>();
        visitMatches(
                root,
                path,
                new ArrayList<>(),
                (matchedPath, dataNode) -> matches.add(new Match(
                        matchedPath, matchedPath.isEmpty() ? toJson() : encodeNode(matchedPath.getLast(), dataNode))));
        return matches;
    }

    /** Calls {@code visitor} for each node that {@code path} matches. */
    static void visitMatches(
            DataNode dataNode,
            List<PathElement> path,
            List<PathElement> currentPath,
            BiConsumer<List<PathElement>, DataNode> visitor) {
        if (currentPath.size() == path.size()) {
            visitor.accept(List.copyOf(currentPath), dataNode);
        } else if (dataNode instanceof DataNode.Branch branch) {
            PathElement requestedElement = path.get(currentPath.size());
            LeafValue.Atom key = currentPath.isEmpty()
                            || !currentPath.getLast().node().hasKey(requestedElement.node())
                    ? null
                    : currentPath.getLast().keys().get(requestedElement.node().name());
            Map<PathElement, DataNode> children =
                    key == null ? branch.children() : Map.of(requestedElement, new DataNode.Leaf(List.of(key)));
            for (PathElement element : requestedElement.hasAllKeys()
                    ? List.of(requestedElement)
                    : children.keySet().stream()
                            .filter(requestedElement::matchesElement)
                            .toList()) {
                DataNode child = children.get(element);
                if (child != null) {
                    currentPath.add(element);
                    visitMatches(child, path, currentPath, visitor);
                    currentPath.removeLast();
                }
            }
        }
    }

    private static DocumentNode encodeNode(PathElement element, DataNode dataNode) {
        return switch (dataNode) {
            case DataNode.Branch branch -> encodeBranch(element, branch);
            case DataNode.Leaf(var values) ->
                element.node().kind() == Kind.LEAF ? values.getFirst().toDoc() : new LeafValue.LeafList(values).toDoc();
        };
    }

    private static Mapping encodeBranch(PathElement element, DataNode.Branch branch) {
        var members = new LinkedHashMap<String, DocumentNode>();
        element.node()
                .keys()
                .forEach(key ->
                        members.put(key, requireNonNull(element.keys().get(key)).toDoc()));
        branch.children().forEach((child, dataNode) -> {
            String name = child.node().getMemberNameIn(element.node());
            if (child.node().kind() == Kind.LIST) {
                ((Sequence) members.computeIfAbsent(name, _ -> new Sequence(new ArrayList<>(), 0)))
                        .items()
                        .add(encodeNode(child, dataNode));
            } else {
                members.put(name, encodeNode(child, dataNode));
            }
        });
        return new Mapping(members, 0);
    }
}
