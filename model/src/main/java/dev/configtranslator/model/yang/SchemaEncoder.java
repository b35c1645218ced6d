package dev.configtranslator.model.yang;

import com.google.common.collect.Lists;
import dev.configtranslator.model.yang.proto.NodeMessage;
import dev.configtranslator.model.yang.proto.RejectedFileMessage;
import dev.configtranslator.model.yang.proto.RevisionMessage;
import dev.configtranslator.model.yang.proto.SchemaMessage;
import dev.configtranslator.model.yang.proto.TypeMessage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Converts a schema to its protobuf message. Equal schemas give equal messages. */
final class SchemaEncoder {
    private final Map<String, Integer> moduleIndexes = new LinkedHashMap<>();
    private final Map<LeafType, Integer> typeIndexes = new LinkedHashMap<>();

    private SchemaEncoder() {}

    static SchemaMessage encodeSchema(Schema schema) {
        var encoder = new SchemaEncoder();
        var message = SchemaMessage.newBuilder().addAllTopLevelNodes(encoder.encodeChildren(schema.root()));
        message.addAllModules(encoder.moduleIndexes.keySet());
        encoder.typeIndexes.keySet().forEach(type -> message.addTypes(encodeType(type)));
        schema.revisions()
                .forEach((module, date) -> message.addRevisions(
                        RevisionMessage.newBuilder().setModule(module).setDate(date)));
        for (Schema.RejectedFile file : schema.rejectedFiles()) {
            message.addRejectedFiles(RejectedFileMessage.newBuilder()
                    .setFile(file.file())
                    .setLine(file.line())
                    .setMessage(file.message()));
        }
        return message.build();
    }

    private List<NodeMessage> encodeChildren(SchemaNode parent) {
        var messages = new ArrayList<NodeMessage>();
        parent.children().values().forEach(nodes -> nodes.forEach(node -> messages.add(encodeNode(node))));
        return messages;
    }

    private NodeMessage encodeNode(SchemaNode node) {
        var message = NodeMessage.newBuilder()
                .setModuleIndex(moduleIndexes.computeIfAbsent(node.module(), _ -> moduleIndexes.size()))
                .setName(node.name())
                .setKind(encodeKind(node.kind()))
                .addAllTraits(node.traits().stream()
                        .map(SchemaEncoder::encodeTrait)
                        .sorted()
                        .toList())
                .addAllKeys(node.keys())
                .setTypeIndex(typeIndexes.computeIfAbsent(node.type(), _ -> typeIndexes.size()))
                .addAllChildren(encodeChildren(node));
        new TreeMap<>(node.cases())
                .forEach((choice, name) -> message.addCases(
                        NodeMessage.Case.newBuilder().setChoice(choice).setName(name)));
        if (node.defaultValue() != null) {
            message.setDefaultValue(node.defaultValue());
        }
        return message.build();
    }

    private static NodeMessage.Kind encodeKind(SchemaNode.Kind kind) {
        return switch (kind) {
            case CONTAINER -> NodeMessage.Kind.CONTAINER;
            case PRESENCE -> NodeMessage.Kind.PRESENCE;
            case LIST -> NodeMessage.Kind.LIST;
            case LEAF -> NodeMessage.Kind.LEAF;
            case LEAF_LIST -> NodeMessage.Kind.LEAF_LIST;
        };
    }

    private static NodeMessage.Trait encodeTrait(SchemaNode.Trait trait) {
        return switch (trait) {
            case STATE -> NodeMessage.Trait.STATE;
            case MANDATORY -> NodeMessage.Trait.MANDATORY;
            case USER_ORDERED -> NodeMessage.Trait.USER_ORDERED;
            case SECRET -> NodeMessage.Trait.SECRET;
            case DELETES_PARENT -> NodeMessage.Trait.DELETES_PARENT;
        };
    }

    private static TypeMessage encodeType(LeafType type) {
        var message = TypeMessage.newBuilder();
        return (switch (type) {
                    case LeafType.SimpleType.EMPTY -> message.setKind(TypeMessage.Kind.EMPTY);
                    case LeafType.SimpleType.BOOLEAN -> message.setKind(TypeMessage.Kind.BOOLEAN);
                    case LeafType.SimpleType.BINARY -> message.setKind(TypeMessage.Kind.BINARY);
                    case LeafType.NumericType numeric ->
                        message.setKind(TypeMessage.Kind.NUMERIC)
                                .addAllIntervals(Lists.transform(numeric.ranges(), SchemaEncoder::encodeInterval))
                                .setFractionDigits(numeric.fractionDigits())
                                .setQuoted(numeric.quoted());
                    case LeafType.StringType string ->
                        message.setKind(TypeMessage.Kind.STRING)
                                .addAllIntervals(Lists.transform(string.lengths(), SchemaEncoder::encodeInterval))
                                .addAllPatterns(Lists.transform(string.patterns(), SchemaEncoder::encodePattern));
                    case LeafType.EnumerationType(var names) ->
                        message.setKind(TypeMessage.Kind.ENUMERATION).addAllNames(names);
                    case LeafType.BitsType(var names) ->
                        message.setKind(TypeMessage.Kind.BITS).addAllNames(names);
                    case LeafType.IdentityRefType(var names) ->
                        message.setKind(TypeMessage.Kind.IDENTITY_REF).addAllNames(names);
                    case LeafType.UnionType(var members) ->
                        message.setKind(TypeMessage.Kind.UNION)
                                .addAllMembers(Lists.transform(members, SchemaEncoder::encodeType));
                })
                .build();
    }

    private static TypeMessage.Interval encodeInterval(LeafType.Interval interval) {
        return TypeMessage.Interval.newBuilder()
                .setMin(interval.min().toPlainString())
                .setMax(interval.max().toPlainString())
                .build();
    }

    private static TypeMessage.Pattern encodePattern(LeafType.PatternRestriction restriction) {
        return TypeMessage.Pattern.newBuilder()
                .setJavaRegex(restriction.pattern().pattern())
                .setInverted(restriction.inverted())
                .setTypeName(restriction.typeName())
                .setSource(restriction.source())
                .build();
    }
}
