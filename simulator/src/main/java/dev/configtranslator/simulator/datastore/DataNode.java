package dev.configtranslator.simulator.datastore;

import dev.configtranslator.model.yang.LeafValue;
import java.util.List;
import java.util.Map;

/** A node of a stored configuration. */
sealed interface DataNode {
    /** A leaf, or the items of a leaf-list. */
    record Leaf(List<LeafValue.Atom> values) implements DataNode {}

    /**
     * A container or a list entry, with its children in creation order.
     *
     * @param owner the token of the transaction that may modify it in place; any other transaction copies it first
     */
    record Branch(Map<PathElement, DataNode> children, Object owner) implements DataNode {}
}
