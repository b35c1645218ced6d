package dev.configtranslator.model.yang;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A data node of the schema. Choices are flattened: their nodes are children of the enclosing node and record their
 * {@code cases}. Nodes are compared by identity.
 *
 * @param children sorted by unqualified name; several modules may each add a child with the same name
 * @param cases the case that contains this node, by the name of each enclosing choice
 * @param defaultValue the text of a leaf's default, or null
 */
public record SchemaNode(
        String module,
        String name,
        Kind kind,
        Set<Trait> traits,
        List<String> keys,
        Map<String, List<SchemaNode>> children,
        Map<String, String> cases,
        LeafType type,
        @Nullable String defaultValue) {
    /** The node type. A presence container exists independently; any other container exists only if it has children. */
    public enum Kind {
        CONTAINER,
        PRESENCE,
        LIST,
        LEAF,
        LEAF_LIST
    }

    /** Boolean properties. A leaf is MANDATORY only if it has no {@code when} condition and is not in a case. */
    public enum Trait {
        STATE,
        MANDATORY,
        USER_ORDERED,
        /** A password or an SNMP community. */
        SECRET,
        /** An empty leaf whose deletion also deletes all its siblings. */
        DELETES_PARENT
    }

    static SchemaNode createRoot(Map<String, List<SchemaNode>> children) {
        return new SchemaNode(
                "", "", Kind.CONTAINER, Set.of(), List.of(), children, Map.of(), LeafType.SimpleType.EMPTY, null);
    }

    public boolean isDefault(@Nullable LeafValue value) {
        return defaultValue != null && value != null && value.equals(type.parse(defaultValue));
    }

    public boolean hasTrait(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isLeaf() {
        return kind == Kind.LEAF || kind == Kind.LEAF_LIST;
    }

    public List<SchemaNode> getChildrenNamed(String localName) {
        return children.getOrDefault(localName, List.of());
    }

    /** Returns the child for an RFC 7951 member name, or null. An unqualified name refers to this node's module. */
    public @Nullable SchemaNode findMember(String memberName) {
        int colonIndex = memberName.indexOf(':');
        String childModule = colonIndex < 0 ? module : memberName.substring(0, colonIndex);
        for (SchemaNode child : getChildrenNamed(memberName.substring(colonIndex + 1))) {
            if (child.module.equals(childModule)) {
                return child;
            }
        }
        return null;
    }

    /** Returns this node's RFC 7951 member name within {@code parent}. */
    public String getMemberNameIn(SchemaNode parent) {
        return module.equals(parent.module) ? name : module + ":" + name;
    }

    public SchemaNode getKeyNode(String keyName) {
        return requireNonNull(findMember(keyName));
    }

    public boolean hasKey(SchemaNode child) {
        return keys.contains(child.name) && child.module.equals(module);
    }

    /** Returns whether this node and {@code sibling} are in different cases of the same choice. */
    public boolean excludesSibling(SchemaNode sibling) {
        return cases.entrySet().stream()
                .anyMatch(caseEntry -> !sibling.cases
                        .getOrDefault(caseEntry.getKey(), caseEntry.getValue())
                        .equals(caseEntry.getValue()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return module + ":" + name;
    }
}
