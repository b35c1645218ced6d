package dev.configtranslator.simulator.datastore;

import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.yang.LeafType;
import dev.configtranslator.model.yang.LeafValue.Atom;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decodes leaf values strictly by their RFC 7951 types. As in IOS XR, an integer may also be a string. */
final class JsonIetfValueDecoder {
    private JsonIetfValueDecoder() {}

    static DataNode.Leaf decodeLeaf(SchemaNode node, DocumentNode json) {
        if (node.kind() == SchemaNode.Kind.LEAF) {
            return new DataNode.Leaf(List.of(decodeAtom(node, json)));
        }
        if (!(json instanceof Sequence items)) {
            throw createInvalidValueError(node, json);
        }
        List<Atom> values =
                items.items().stream().map(item -> decodeAtom(node, item)).toList();
        if (Set.copyOf(values).size() != values.size()) {
            throw createInvalidValueError(node, json);
        }
        return new DataNode.Leaf(values);
    }

    static Atom decodeAtom(SchemaNode node, DocumentNode json) {
        return Optional.ofNullable(tryDecode(node.type(), json, node.module()))
                .orElseThrow(() -> createInvalidValueError(node, json));
    }

    private static @Nullable Atom tryDecode(LeafType type, DocumentNode json, String module) {
        if (type instanceof LeafType.UnionType union) {
            return union.members().stream()
                    .map(member -> tryDecode(member, json, module))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        if (type == LeafType.SimpleType.EMPTY) {
            return json instanceof Sequence(var items, int _)
                            && items.size() == 1
                            && items.getFirst().isNull()
                    ? Atom.EMPTY
                    : null;
        }
        if (!(json instanceof Scalar scalar)) {
            return null;
        }
        boolean isString = scalar.kind() == Scalar.Kind.QUOTED;
        boolean isValidEncoding = switch (type) {
            case LeafType.NumericType number -> isString || (scalar.kind() == Scalar.Kind.NUMBER && !number.quoted());
            case LeafType.IdentityRefType identities ->
                isString
                        && identities
                                .names()
                                .contains(scalar.text().contains(":") ? scalar.text() : module + ":" + scalar.text());
            default -> type == LeafType.SimpleType.BOOLEAN ? scalar.kind() == Scalar.Kind.BOOLEAN : isString;
        };
        return isValidEncoding ? type.parse(scalar.text()) : null;
    }

    private static RpcErrorException createInvalidValueError(SchemaNode node, DocumentNode json) {
        return new RpcErrorException(RpcErrorException.INVALID_VALUE, node.name() + " = " + Json.write(json));
    }
}
