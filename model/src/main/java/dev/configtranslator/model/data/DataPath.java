package dev.configtranslator.model.data;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A path in a device's configuration, resolved against the schema. */
public final class DataPath {
    private final @Nullable DataPath parent;
    private final SchemaNode node;
    private final List<LeafValue.Atom> keys;
    private final SchemaNode topLevelNode;
    private final int hash;

    private DataPath(@Nullable DataPath parent, SchemaNode node, List<LeafValue.Atom> keys) {
        this.parent = parent;
        this.node = node;
        this.keys = keys;
        topLevelNode = parent == null || parent.isRoot() ? node : parent.topLevelNode;
        int combinedHash = (parent == null ? 0 : parent.hash) * 0x01000193 + node.hashCode();
        for (LeafValue.Atom key : keys) {
            combinedHash = combinedHash * 0x01000193 + key.text().hashCode();
        }
        hash = combinedHash;
    }

    public static DataPath createRoot(Schema schema) {
        return new DataPath(null, schema.root(), List.of());
    }

    public DataPath resolveChild(SchemaNode child) {
        return new DataPath(this, child, List.of());
    }

    /** Returns the path of an entry of {@code list}. {@code keyValues} are in the order of the list's keys. */
    public DataPath resolveEntry(SchemaNode list, List<LeafValue.Atom> keyValues) {
        return new DataPath(this, list, keyValues);
    }

    public boolean isRoot() {
        return parent == null;
    }

    public DataPath getParent() {
        return requireNonNull(parent);
    }

    public SchemaNode getNode() {
        return node;
    }

    public List<LeafValue.Atom> getKeys() {
        return keys;
    }

    /** Returns the schema node of the first step. */
    public SchemaNode getTopLevelNode() {
        return topLevelNode;
    }

    /** Returns the nearest ancestor that is a list entry or presence container, or the root if there is none. */
    public DataPath getEnclosingInstance() {
        DataPath ancestor = getParent();
        return ancestor.isRoot() || ancestor.node.kind() != SchemaNode.Kind.CONTAINER
                ? ancestor
                : ancestor.getEnclosingInstance();
    }

    /** Returns whether this path is in {@code paths} or is a descendant of one of them. */
    public boolean isWithin(Set<DataPath> paths) {
        return !paths.isEmpty()
                && !isRoot()
                && (paths.contains(this) || getParent().isWithin(paths));
    }

    /** Returns whether this path equals or descends from {@code prefix}, which may omit module names and keys. */
    public boolean startsWith(UnresolvedPath prefix) {
        List<DataPath> steps = getSteps();
        return prefix.steps().size() <= steps.size()
                && IntStream.range(0, prefix.steps().size())
                        .allMatch(i -> steps.get(i).matchesStep(prefix.steps().get(i)));
    }

    private boolean matchesStep(UnresolvedPath.Step prefixStep) {
        return (prefixStep.name().equals(node.name()) || prefixStep.name().equals(node.toString()))
                && prefixStep.keys().entrySet().stream()
                        .allMatch(key -> node.keys().contains(key.getKey())
                                && keys.get(node.keys().indexOf(key.getKey()))
                                        .equals(node.getKeyNode(key.getKey())
                                                .type()
                                                .parse(key.getValue())));
    }

    /** Returns every ancestor except the root, outermost first, followed by this path. */
    public List<DataPath> getSteps() {
        var steps = new ArrayList<DataPath>();
        for (DataPath step = this; !step.isRoot(); step = step.getParent()) {
            steps.add(step);
        }
        return steps.reversed();
    }

    /** Returns the RFC 7951 member name of the last step. */
    public String getMemberName() {
        return node.getMemberNameIn(getParent().node);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof DataPath that
                        && hash == that.hash
                        && node.equals(that.node)
                        && keys.equals(that.keys)
                        && Objects.equals(parent, that.parent));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** Returns the canonical text, which is unique to this path. Device records store it. */
    @Override
    public String toString() {
        var text = new StringBuilder();
        for (DataPath step : getSteps()) {
            text.append('/').append(step.getMemberName());
            for (int i = 0; i < step.keys.size(); i++) {
                String value = step.keys
                        .get(i)
                        .text()
                        .replace("\\", "\\\\")
                        .replace("[", "\\[")
                        .replace("]", "\\]");
                text.append('[')
                        .append(step.node.keys().get(i))
                        .append('=')
                        .append(value)
                        .append(']');
            }
        }
        return isRoot() ? "/" : text.toString();
    }
}
