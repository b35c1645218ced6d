package dev.configtranslator.simulator.gnmi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Encodes stored configuration as a Get returns it: with passwords hashed and {@code quirks} applied. */
record GetResponseEncoder(Set<Quirk> quirks, boolean partial) {
    private static final String UNKNOWN_MODULE_PREFIX = "Cisco-IOS-XR-not-loaded-cfg:";

    DocumentNode encodeValue(SchemaNode node, DocumentNode value) {
        return switch (value) {
            case Mapping members -> encodeObject(node, members);
            case Sequence items when node.kind() == SchemaNode.Kind.LIST -> encodeEntries(node, items.items());
            case Scalar flag
            when flag.kind() == Scalar.Kind.BOOLEAN && quirks.contains(Quirk.BOOLEANS_AS_STRINGS) ->
                Scalar.of(flag.text());
            case Scalar text
            when node.hasTrait(SchemaNode.Trait.SECRET) ->
                Scalar.of(Hashing.sha256()
                        .hashString(text.text(), UTF_8)
                        .toString()
                        .substring(0, 20));
            default -> value;
        };
    }

    private DocumentNode encodeEntries(SchemaNode list, List<DocumentNode> storedEntries) {
        var entries = new ArrayList<>(
                storedEntries.subList(0, partial ? storedEntries.size() / 2 : storedEntries.size()).stream()
                        .map(entry -> encodeValue(list, entry))
                        .toList());
        if (quirks.contains(Quirk.UNKNOWN_NODES) && list.keys().contains("active")) {
            entries.add(DocumentNodes.createMapping("active", "act"));
        }
        return Sequence.of(entries);
    }

    private DocumentNode encodeObject(SchemaNode node, Mapping storedObject) {
        var members = new LinkedHashMap<String, DocumentNode>();
        storedObject.entries().forEach((name, value) -> {
            SchemaNode child = requireNonNull(node.findMember(name));
            members.put(name, node.hasKey(child) ? value : encodeValue(child, value));
        });
        if (quirks.contains(Quirk.DEFAULTS_ECHOED) && !node.module().isEmpty()) {
            for (SchemaNode leaf : Iterables.concat(node.children().values())) {
                LeafValue.Atom defaultValue =
                        leaf.defaultValue() == null || !leaf.cases().isEmpty() || leaf.hasTrait(SchemaNode.Trait.STATE)
                                ? null
                                : leaf.type().parse(leaf.defaultValue());
                members.computeIfAbsent(
                        leaf.getMemberNameIn(node),
                        _ -> defaultValue == null ? null : encodeValue(leaf, defaultValue.toDoc()));
            }
        }
        return new Mapping(members, 0);
    }

    /** Adds an unknown node to a top-level container if {@link Quirk#UNKNOWN_NODES} is enabled. */
    DocumentNode addUnknownNode(DocumentNode value) {
        return quirks.contains(Quirk.UNKNOWN_NODES) && value instanceof Mapping members
                ? members.withEntry(UNKNOWN_MODULE_PREFIX + "statistics", DocumentNodes.createMapping("period", 30))
                : value;
    }
}
