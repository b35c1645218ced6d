package dev.configtranslator.simulator.datastore;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.SchemaNode.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The changes of one Set. Nodes are copied on write, so a failed Set leaves the configuration unchanged. */
public final class Transaction {
    private final SchemaNode schema;
    private final DataNode.Branch root;
    private final Object ownerToken = new Object();

    Transaction(SchemaNode schema, DataNode.Branch committedRoot) {
        this.schema = schema;
        root = new DataNode.Branch(new LinkedHashMap<>(committedRoot.children()), ownerToken);
    }

    /**
     * Deletes the nodes that {@code path} matches. Reports differ on whether IOS XR accepts deleting an absent path, so
     * this rejects it.
     */
    public void delete(List<PathElement> path) {
        SchemaNode parent = path.size() > 1 ? path.get(path.size() - 2).node() : schema;
        if (parent.hasKey(path.getLast().node())) {
            throw new RpcErrorException("bad-element", "a key cannot be deleted: " + PathElement.formatPath(path));
        }
        var matches = new ArrayList<List<PathElement>>();
        ConfigDatastore.visitMatches(root, path, new ArrayList<>(), (matchedPath, _) -> matches.add(matchedPath));
        if (matches.isEmpty()) {
            throw new RpcErrorException("data-missing", PathElement.formatPath(path));
        }
        matches.forEach(matchedPath -> getWritableParent(matchedPath).children().remove(matchedPath.getLast()));
    }

    public void replace(List<PathElement> path, DocumentNode json) {
        PathElement lastElement = path.getLast();
        if (lastElement.node().kind() == Kind.LIST
                && json instanceof Mapping entry
                && entry.entries().isEmpty()) {
            throw new RpcErrorException(RpcErrorException.INVALID_VALUE, "a list entry cannot be replaced by {}");
        }
        getWritableParent(path)
                .children()
                .computeIfPresent(
                        lastElement,
                        (_, existingNode) -> existingNode instanceof DataNode.Branch
                                ? new DataNode.Branch(new LinkedHashMap<>(), ownerToken)
                                : null);
        update(path, json);
    }

    public void update(List<PathElement> path, DocumentNode json) {
        PathElement parentElement = path.size() > 1 ? path.get(path.size() - 2) : new PathElement(schema, Map.of());
        mergeNode(parentElement, getWritableParent(path), path.getLast(), json);
    }

    /** Loads a complete configuration at the root, which a Set cannot do. */
    public void loadConfiguration(DocumentNode json) {
        mergeMembers(new PathElement(schema, Map.of()), root, json);
    }

    private DataNode.Branch getWritableParent(List<PathElement> path) {
        DataNode.Branch branch = root;
        for (PathElement element : path) {
            if (!element.hasAllKeys()) {
                throw new RpcErrorException(
                        RpcErrorException.MISSING_ELEMENT, "a key of " + PathElement.formatPath(path));
            }
        }
        for (PathElement element : path.subList(0, path.size() - 1)) {
            branch = getWritableBranch(branch, element);
        }
        return branch;
    }

    private DataNode.Branch getWritableBranch(DataNode.Branch parent, PathElement element) {
        if (parent.children().get(element) instanceof DataNode.Branch existing
                && existing.owner().equals(ownerToken)) {
            return existing;
        }
        var branch = new DataNode.Branch(
                new LinkedHashMap<>(
                        parent.children().get(element) instanceof DataNode.Branch existingNode
                                ? existingNode.children()
                                : Map.of()),
                ownerToken);
        putChild(parent, element, branch);
        return branch;
    }

    private static void putChild(DataNode.Branch parent, PathElement element, DataNode dataNode) {
        if (element.node().hasTrait(SchemaNode.Trait.STATE)) {
            throw new RpcErrorException(
                    "operation-not-supported", element.node().name() + " is not configuration");
        }
        // Creating a node of one case removes those of the others (RFC 7950, 7.9).
        if (!element.node().cases().isEmpty()) {
            parent.children().keySet().removeIf(sibling -> element.node().excludesSibling(sibling.node()));
        }
        parent.children().put(element, dataNode);
    }

    private void mergeNode(PathElement parentElement, DataNode.Branch parent, PathElement element, DocumentNode json) {
        SchemaNode node = element.node();
        if (!node.isLeaf()) {
            mergeMembers(element, getWritableBranch(parent, element), json);
        } else if (parentElement.node().hasKey(node)) {
            if (!JsonIetfValueDecoder.decodeAtom(node, json)
                    .equals(parentElement.keys().get(node.name()))) {
                throw new RpcErrorException(
                        RpcErrorException.INVALID_VALUE, "the key " + node.name() + " differs from the path");
            }
        } else {
            DataNode.Leaf leaf = JsonIetfValueDecoder.decodeLeaf(node, json);
            if (node.kind() == Kind.LEAF_LIST && parent.children().get(element) instanceof DataNode.Leaf existingNode) {
                leaf = new DataNode.Leaf(Stream.concat(existingNode.values().stream(), leaf.values().stream())
                        .distinct()
                        .toList());
            }
            putChild(parent, element, leaf);
        }
    }

    private void mergeMembers(PathElement parentElement, DataNode.Branch branch, DocumentNode json) {
        var mergedNodes = new ArrayList<SchemaNode>();
        requireObject(parentElement.node(), json).entries().forEach((name, value) -> {
            PathElement element = PathElement.of(parentElement.node(), name, Map.of());
            if (mergedNodes.stream().anyMatch(element.node()::excludesSibling)) {
                throw new RpcErrorException("bad-element", name + " is in another case than its siblings");
            }
            mergedNodes.add(element.node());
            if (element.node().kind() == Kind.LIST) {
                mergeEntries(parentElement, branch, element.node(), value);
            } else {
                mergeNode(parentElement, branch, element, value);
            }
        });
    }

    private void mergeEntries(PathElement parentElement, DataNode.Branch parent, SchemaNode list, DocumentNode json) {
        if (!(json instanceof Sequence entries)) {
            throw new RpcErrorException(RpcErrorException.INVALID_VALUE, list.name() + " must be an array");
        }
        var seenEntries = new HashSet<PathElement>();
        for (DocumentNode entry : entries.items()) {
            Mapping members = requireObject(list, entry);
            var element = new PathElement(
                    list,
                    Maps.toMap(
                            list.keys(),
                            key -> JsonIetfValueDecoder.decodeAtom(
                                    list.getKeyNode(key),
                                    Optional.ofNullable(members.get(key))
                                            .orElseThrow(() -> new RpcErrorException(
                                                    RpcErrorException.MISSING_ELEMENT, key + " of " + list.name())))));
            if (!seenEntries.add(element)) {
                throw new RpcErrorException("data-exists", PathElement.formatPath(List.of(element)));
            }
            mergeNode(parentElement, parent, element, entry);
        }
    }

    private static Mapping requireObject(SchemaNode node, DocumentNode json) {
        if (json instanceof Mapping object) {
            return object;
        }
        throw new RpcErrorException(RpcErrorException.INVALID_VALUE, node.name() + " must be an object");
    }

    /** Validates the changed nodes, as an IOS XR commit does, and returns the new configuration. */
    public ConfigDatastore commit() {
        pruneAndValidate(schema, root, new ArrayList<>());
        return new ConfigDatastore(schema, root);
    }

    private void pruneAndValidate(SchemaNode node, DataNode.Branch branch, List<PathElement> path) {
        branch.children().entrySet().removeIf(child -> {
            if (child.getValue() instanceof DataNode.Branch childBranch
                    && childBranch.owner().equals(ownerToken)) {
                path.add(child.getKey());
                pruneAndValidate(child.getKey().node(), childBranch, path);
                path.removeLast();
            }
            return isEmptyNode(child.getKey().node(), child.getValue());
        });
        if (isEmptyNode(node, branch) || path.isEmpty()) {
            return;
        }
        for (SchemaNode child : Iterables.concat(node.children().values())) {
            if (child.hasTrait(SchemaNode.Trait.MANDATORY)
                    && !child.hasTrait(SchemaNode.Trait.STATE)
                    && !node.hasKey(child)
                    && !branch.children().containsKey(new PathElement(child, Map.of()))) {
                throw new RpcErrorException(
                        "operation-failed",
                        "Subsystem(1), Code(1): the mandatory leaf " + child.name() + " is missing: "
                                + PathElement.formatPath(path));
            }
        }
    }

    private static boolean isEmptyNode(SchemaNode node, DataNode dataNode) {
        return switch (dataNode) {
            case DataNode.Branch branch ->
                node.kind() == Kind.CONTAINER && branch.children().isEmpty();
            case DataNode.Leaf leaf -> leaf.values().isEmpty();
        };
    }
}
