package dev.configtranslator.model.data;

import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.path.UnresolvedPath.Step;
import dev.configtranslator.model.yang.LeafType;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.LeafValue.Atom;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.SchemaNode.Kind;
import dev.configtranslator.model.yang.SecretRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Resolves paths and values against a schema, as leniently as SDCIO: module names may be omitted and numbers quoted.
 * The result maps paths to values, parents first, with one entry for each leaf, list entry and presence container. Keys
 * are part of their list entry's path and have no map entry of their own.
 */
public final class SchemaBinder {
    private final Schema schema;
    private final UnaryOperator<String> secretVersions;
    private final boolean isDeviceResponse;
    private final Map<DataPath, LeafValue> valuesByPath = new LinkedHashMap<>();
    private final List<BindingError> errors = new ArrayList<>();
    private final Map<DataPath, Set<SchemaNode>> choiceNodesByParent = new HashMap<>();

    /**
     * A schema violation: the node {@code source} is invalid at {@code path}, or is an unknown child of {@code path}.
     */
    public record BindingError(DataPath path, DocumentNode source, String reason, Reason structuredReason) {
        public String formatMessage() {
            return path.isRoot() ? reason : path + ": " + reason;
        }
    }

    /**
     * Creates a binder for a Config. {@code secretVersions} returns the current version for a secret name, or an empty
     * string to keep the version in the reference.
     */
    public SchemaBinder(Schema schema, UnaryOperator<String> secretVersions) {
        this(schema, secretVersions, false);
    }

    private SchemaBinder(Schema schema, UnaryOperator<String> secretVersions, boolean isDeviceResponse) {
        this.schema = schema;
        this.secretVersions = secretVersions;
        this.isDeviceResponse = isDeviceResponse;
    }

    /** Creates a binder for a Config that leaves secret versions unresolved. */
    public SchemaBinder(Schema schema) {
        this(schema, _ -> "");
    }

    /** Creates a binder for device responses, in which secrets are plain values. */
    public static SchemaBinder forDeviceResponses(Schema schema) {
        return new SchemaBinder(schema, _ -> "", true);
    }

    public Schema getSchema() {
        return schema;
    }

    public Map<DataPath, LeafValue> getValuesByPath() {
        return valuesByPath;
    }

    public List<BindingError> getErrors() {
        return errors;
    }

    /** Binds one item of a Config. If two items set the same leaf, the later value wins. */
    public void addItem(UnresolvedPath path, DocumentNode value) {
        var steps = new ArrayList<>(path.steps());
        if (!steps.isEmpty()
                && schema.revisions().containsKey(path.origin())
                && !steps.getFirst().name().contains(":")) {
            steps.set(
                    0,
                    new Step(
                            path.origin() + ":" + steps.getFirst().name(),
                            steps.getFirst().keys()));
        }
        bindChildren(DataPath.createRoot(schema), steps, value);
    }

    /**
     * Binds the children of the container or list entry at {@code path}: first {@code remainingSteps}, then the members
     * of {@code value}.
     */
    private void bindChildren(DataPath path, List<Step> remainingSteps, DocumentNode value) {
        if (path.getNode().kind() != Kind.CONTAINER) {
            valuesByPath.put(path, LeafValue.Present.INSTANCE);
        }
        if (!remainingSteps.isEmpty()) {
            bindMember(path, remainingSteps.getFirst(), remainingSteps.subList(1, remainingSteps.size()), value);
        } else if (value instanceof Mapping members) {
            members.entries()
                    .forEach((name, memberValue) -> bindMember(path, new Step(name, Map.of()), List.of(), memberValue));
        } else {
            addError(
                    path,
                    value,
                    "expected a mapping, found " + value.describeValue(),
                    ReasonCode.YANG_VIOLATION,
                    value.getScalarText());
        }
    }

    private void bindMember(DataPath parent, Step step, List<Step> remainingSteps, DocumentNode value) {
        SchemaNode exactMatch = parent.getNode().findMember(step.name());
        List<SchemaNode> candidates =
                exactMatch != null ? List.of(exactMatch) : parent.getNode().getChildrenNamed(step.name());
        if (candidates.isEmpty()) {
            String suggestion = MessageFormatter.formatSuggestion(
                    step.name(), parent.getNode().children().keySet());
            addError(
                    parent,
                    value,
                    "the loaded YANG schema has no node " + MessageFormatter.quoteText(step.name()) + " at this path"
                            + (suggestion.isEmpty() ? ". " + Schema.YANG_DOWNLOAD_HINT : suggestion),
                    ReasonCode.UNKNOWN_YANG_NODE,
                    step.name());
            return;
        }
        SchemaNode node = candidates.size() == 1
                ? candidates.getFirst()
                : selectCandidate(parent, candidates, step, remainingSteps, value);
        if (node != null) {
            bindNode(parent, node, step, remainingSteps, value);
        }
    }

    /**
     * Selects, among same-named nodes of different modules, the one that binds {@code remainingSteps} and {@code value}
     * to the greatest depth. Adds an error and returns null if several bind completely.
     */
    private @Nullable SchemaNode selectCandidate(
            DataPath parent, List<SchemaNode> candidates, Step step, List<Step> remainingSteps, DocumentNode value) {
        var candidatesByErrorDepth = new TreeMap<Integer, List<SchemaNode>>();
        for (SchemaNode candidate : candidates) {
            var trialBinder = new SchemaBinder(schema, secretVersions, isDeviceResponse);
            trialBinder.bindNode(parent, candidate, step, remainingSteps, value);
            int depthReached = trialBinder.errors.stream()
                    .mapToInt(error -> error.path().getSteps().size())
                    .min()
                    .orElse(Integer.MAX_VALUE);
            candidatesByErrorDepth
                    .computeIfAbsent(depthReached, _ -> new ArrayList<>())
                    .add(candidate);
        }
        List<SchemaNode> bestCandidates = candidatesByErrorDepth.lastEntry().getValue();
        if (bestCandidates.size() > 1 && candidatesByErrorDepth.lastKey() == Integer.MAX_VALUE) {
            addError(
                    parent,
                    value,
                    step.name() + " is ambiguous; write one of "
                            + bestCandidates.stream().map(SchemaNode::toString).collect(Collectors.joining(", ")));
            return null;
        }
        return bestCandidates.getFirst();
    }

    private void bindNode(DataPath parent, SchemaNode node, Step step, List<Step> remainingSteps, DocumentNode value) {
        DataPath path = parent.resolveChild(node);
        if (node.hasTrait(SchemaNode.Trait.STATE)) {
            addError(path, value, "is state, which cannot be configured");
        } else if (node.kind() != Kind.LIST && !step.keys().isEmpty()) {
            addError(path, value, "is not a list, so it takes no [key=value]");
        } else if (node.isLeaf() && !remainingSteps.isEmpty()) {
            addError(
                    path,
                    value,
                    "is a leaf, so it has no child "
                            + MessageFormatter.quoteText(
                                    remainingSteps.getFirst().name()),
                    ReasonCode.YANG_VIOLATION,
                    remainingSteps.getFirst().name());
        } else {
            checkChoice(path, value);
            switch (node.kind()) {
                case CONTAINER, PRESENCE -> bindChildren(path, remainingSteps, value);
                case LIST -> bindList(path, step.keys(), remainingSteps, value);
                case LEAF -> bindLeaf(path, value);
                case LEAF_LIST -> bindLeafList(path, value);
            }
        }
    }

    private void checkChoice(DataPath path, DocumentNode value) {
        if (!path.getNode().cases().isEmpty()) {
            Set<SchemaNode> siblings =
                    choiceNodesByParent.computeIfAbsent(path.getParent(), _ -> new LinkedHashSet<>());
            siblings.stream()
                    .filter(path.getNode()::excludesSibling)
                    .findFirst()
                    .ifPresent(other -> addError(
                            path.getParent(),
                            value,
                            path.getNode().name() + " and " + other.name() + " are mutually exclusive; set only one"));
            siblings.add(path.getNode());
        }
    }

    private void bindList(
            DataPath listPath, Map<String, String> pathKeys, List<Step> remainingSteps, DocumentNode value) {
        for (String name : pathKeys.keySet()) {
            if (!listPath.getNode().keys().contains(name)) {
                addError(
                        listPath,
                        value,
                        "has no key " + MessageFormatter.quoteText(name) + "; its keys are "
                                + String.join(", ", listPath.getNode().keys()),
                        ReasonCode.YANG_VIOLATION,
                        name);
                return;
            }
        }
        var seenEntries = new HashSet<DataPath>();
        for (DocumentNode item :
                remainingSteps.isEmpty() && value instanceof Sequence entries ? entries.items() : List.of(value)) {
            DataPath entry = resolveEntryPath(
                    listPath,
                    pathKeys,
                    remainingSteps.isEmpty() && item instanceof Mapping members ? members : Mapping.EMPTY,
                    item);
            if (entry != null && !seenEntries.add(entry)) {
                addError(entry, item, "this entry is listed twice");
            } else if (entry != null) {
                bindChildren(entry, remainingSteps, item);
            }
        }
    }

    private @Nullable DataPath resolveEntryPath(
            DataPath listPath, Map<String, String> pathKeys, Mapping members, DocumentNode item) {
        var keys = new ArrayList<Atom>();
        for (String name : listPath.getNode().keys()) {
            SchemaNode key = listPath.getNode().getKeyNode(name);
            DocumentNode keyValue = pathKeys.containsKey(name)
                    ? new Scalar(pathKeys.get(name), Scalar.Kind.QUOTED, item.line())
                    : members.get(members.get(name) == null ? key.toString() : name);
            if (keyValue == null) {
                addError(listPath, item, "an entry lacks its key " + name);
                return null;
            }
            Atom atom = parseAtom(listPath.resolveChild(key), keyValue);
            if (atom == null) {
                return null;
            }
            keys.add(atom);
        }
        return listPath.getParent().resolveEntry(listPath.getNode(), List.copyOf(keys));
    }

    private void bindLeaf(DataPath path, DocumentNode value) {
        Atom atom = parseAtom(path, value);
        if (atom == null) {
            return;
        }
        DataPath parent = path.getParent();
        if (!parent.getNode().hasKey(path.getNode())) {
            valuesByPath.put(path, atom);
        } else if (!parent.getKeys()
                .get(parent.getNode().keys().indexOf(path.getNode().name()))
                .equals(atom)) {
            addError(
                    path,
                    value,
                    "is " + value.describeValue() + " in the value, which differs from the path",
                    ReasonCode.YANG_VIOLATION,
                    value.getScalarText());
        }
    }

    private void bindLeafList(DataPath path, DocumentNode value) {
        if (!(value instanceof Sequence sequence)) {
            addError(
                    path,
                    value,
                    "expected a list, found " + value.describeValue(),
                    ReasonCode.YANG_VIOLATION,
                    value.getScalarText());
            return;
        }
        var items = new LinkedHashSet<Atom>();
        for (DocumentNode item : sequence.items()) {
            Atom atom = parseAtom(path, item);
            if (atom != null && !items.add(atom)) {
                addError(
                        path,
                        item,
                        item.describeValue() + " is listed twice",
                        ReasonCode.YANG_VIOLATION,
                        item.getScalarText());
            }
        }
        if (!items.isEmpty()) {
            boolean ordered = path.getNode().hasTrait(SchemaNode.Trait.USER_ORDERED);
            valuesByPath.put(
                    path,
                    new LeafValue.LeafList(
                            ordered
                                    ? List.copyOf(items)
                                    : items.stream()
                                            .sorted(Comparator.comparing(Atom::text))
                                            .toList()));
        }
    }

    private @Nullable Atom parseAtom(DataPath path, DocumentNode value) {
        SecretRef secret = isDeviceResponse || path.getNode().kind() != Kind.LEAF ? null : SecretRef.tryParse(value);
        if (secret != null) {
            // The current version overrides one hard-coded in a template, which would pin the secret to an old value.
            String currentVersion = secretVersions.apply(secret.name());
            return (currentVersion.isEmpty() ? secret : new SecretRef(secret.name(), currentVersion)).toAtom();
        }
        if (path.getNode().hasTrait(SchemaNode.Trait.SECRET)) {
            if (isDeviceResponse && value instanceof Scalar text) {
                return new Atom(text.text(), LeafValue.Form.STRING);
            }
            addError(
                    path,
                    new Mapping(Map.of(), value.line()),
                    "is a secret, which must not be in Git; render a reference with the filter | secret, and put a key in the value, not the path");
            return null;
        }
        LeafType type = path.getNode().type();
        Atom atom = switch (value) {
            case Scalar scalar -> scalar.isNull() ? null : type.parse(scalar.text());
            case Sequence(var items, int _) ->
                items.size() == 1 && items.getFirst().isNull() ? findEmptyValue(type) : null;
            case Mapping mapping -> mapping.entries().isEmpty() ? findEmptyValue(type) : null;
        };
        if (atom == null) {
            addError(
                    path,
                    value,
                    "found " + value.describeValue() + ", expected " + type.describeExpected(),
                    ReasonCode.INVALID_YANG_VALUE,
                    value.getScalarText());
        }
        return atom;
    }

    private static @Nullable Atom findEmptyValue(LeafType type) {
        boolean acceptsEmpty = type == LeafType.SimpleType.EMPTY
                || (type instanceof LeafType.UnionType union && union.members().contains(LeafType.SimpleType.EMPTY));
        return acceptsEmpty ? Atom.EMPTY : null;
    }

    private void addError(DataPath path, DocumentNode source, String reason) {
        addError(path, source, reason, ReasonCode.YANG_VIOLATION, null);
    }

    private void addError(
            DataPath path, DocumentNode source, String message, ReasonCode code, @Nullable String offendingValue) {
        errors.add(
                new BindingError(path, source, message, Reason.of(code, offendingValue, path.isRoot() ? null : path)));
    }
}
