package dev.configtranslator.model.yang;

import static com.google.common.base.Preconditions.checkArgument;

import dev.configtranslator.model.yang.proto.NodeMessage;
import dev.configtranslator.model.yang.proto.RejectedFileMessage;
import dev.configtranslator.model.yang.proto.RevisionMessage;
import dev.configtranslator.model.yang.proto.SchemaMessage;
import dev.configtranslator.model.yang.proto.TypeMessage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Converts a protobuf message to a schema. It uses loops, because each lambda adds to the start-up time. */
final class SchemaDecoder {
    /** The limit of decimal64 in RFC 7950. */
    private static final int MAX_FRACTION_DIGITS = 18;

    /** A 64-bit number with its sign and decimal point is shorter. */
    private static final int MAX_NUMBER_LENGTH = 32;

    private final List<String> modules;
    private final List<LeafType> types = new ArrayList<>();
    private final Map<String, Pattern> patternsByRegex = new HashMap<>();

    private SchemaDecoder(SchemaMessage message) {
        modules = List.copyOf(message.getModulesList());
        for (TypeMessage type : message.getTypesList()) {
            types.add(decodeType(type));
        }
    }

    /** Throws {@link IllegalArgumentException} if {@code message} is not a consistent schema. */
    static Schema decodeSchema(SchemaMessage message) {
        var revisions = new TreeMap<String, String>();
        for (RevisionMessage revision : message.getRevisionsList()) {
            revisions.put(revision.getModule(), revision.getDate());
        }
        var rejectedFiles = new ArrayList<Schema.RejectedFile>();
        for (RejectedFileMessage file : message.getRejectedFilesList()) {
            rejectedFiles.add(new Schema.RejectedFile(file.getFile(), file.getLine(), file.getMessage()));
        }
        return new Schema(
                SchemaNode.createRoot(new SchemaDecoder(message).decodeChildren(message.getTopLevelNodesList())),
                revisions,
                List.copyOf(rejectedFiles));
    }

    private Map<String, List<SchemaNode>> decodeChildren(List<NodeMessage> messages) {
        Map<String, List<SchemaNode>> childrenByName = LinkedHashMap.newLinkedHashMap(messages.size());
        for (NodeMessage message : messages) {
            SchemaNode child = decodeNode(message);
            List<SchemaNode> sameNameNodes = childrenByName.putIfAbsent(child.name(), List.of(child));
            if (sameNameNodes != null) {
                var mergedNodes = new ArrayList<>(sameNameNodes);
                mergedNodes.add(child);
                childrenByName.put(child.name(), List.copyOf(mergedNodes));
            }
        }
        return childrenByName;
    }

    private SchemaNode decodeNode(NodeMessage message) {
        var traits = EnumSet.noneOf(SchemaNode.Trait.class);
        for (int index = 0; index < message.getTraitsCount(); index++) {
            traits.add(decodeTrait(message.getTraits(index)));
        }
        var cases = new HashMap<String, String>();
        for (NodeMessage.Case choiceCase : message.getCasesList()) {
            cases.put(choiceCase.getChoice(), choiceCase.getName());
        }
        var node = new SchemaNode(
                getElement(modules, message.getModuleIndex()),
                message.getName(),
                decodeKind(message.getKind()),
                Set.copyOf(traits),
                List.copyOf(message.getKeysList()),
                message.getChildrenCount() == 0 ? Map.of() : decodeChildren(message.getChildrenList()),
                Map.copyOf(cases),
                getElement(types, message.getTypeIndex()),
                message.hasDefaultValue() ? message.getDefaultValue() : null);
        for (String key : node.keys()) {
            checkArgument(node.findMember(key) != null, "key %s is not a child of %s", key, node);
        }
        return node;
    }

    private static <T> T getElement(List<T> table, int index) {
        checkArgument(
                index >= 0 && index < table.size(), "index %s is outside a table of size %s", index, table.size());
        return table.get(index);
    }

    private static SchemaNode.Kind decodeKind(NodeMessage.Kind kind) {
        return switch (kind) {
            case CONTAINER -> SchemaNode.Kind.CONTAINER;
            case PRESENCE -> SchemaNode.Kind.PRESENCE;
            case LIST -> SchemaNode.Kind.LIST;
            case LEAF -> SchemaNode.Kind.LEAF;
            case LEAF_LIST -> SchemaNode.Kind.LEAF_LIST;
            case UNRECOGNIZED -> throw new IllegalArgumentException("unknown node kind");
        };
    }

    private static SchemaNode.Trait decodeTrait(NodeMessage.Trait trait) {
        return switch (trait) {
            case STATE -> SchemaNode.Trait.STATE;
            case MANDATORY -> SchemaNode.Trait.MANDATORY;
            case USER_ORDERED -> SchemaNode.Trait.USER_ORDERED;
            case SECRET -> SchemaNode.Trait.SECRET;
            case DELETES_PARENT -> SchemaNode.Trait.DELETES_PARENT;
            case UNRECOGNIZED -> throw new IllegalArgumentException("unknown trait");
        };
    }

    private LeafType decodeType(TypeMessage message) {
        return switch (message.getKind()) {
            case EMPTY -> LeafType.SimpleType.EMPTY;
            case BOOLEAN -> LeafType.SimpleType.BOOLEAN;
            case BINARY -> LeafType.SimpleType.BINARY;
            case NUMERIC -> {
                int fractionDigits = message.getFractionDigits();
                checkArgument(
                        fractionDigits >= 0 && fractionDigits <= MAX_FRACTION_DIGITS,
                        "invalid fraction_digits %s",
                        fractionDigits);
                yield new LeafType.NumericType(decodeIntervals(message), fractionDigits, message.getQuoted());
            }
            case STRING -> new LeafType.StringType(decodeIntervals(message), decodePatterns(message));
            case ENUMERATION -> new LeafType.EnumerationType(List.copyOf(message.getNamesList()));
            case BITS -> new LeafType.BitsType(List.copyOf(message.getNamesList()));
            case IDENTITY_REF -> new LeafType.IdentityRefType(List.copyOf(message.getNamesList()));
            case UNION -> {
                var members = new ArrayList<LeafType>();
                for (TypeMessage member : message.getMembersList()) {
                    members.add(decodeType(member));
                }
                yield new LeafType.UnionType(List.copyOf(members));
            }
            case UNRECOGNIZED -> throw new IllegalArgumentException("unknown type kind");
        };
    }

    private static List<LeafType.Interval> decodeIntervals(TypeMessage message) {
        var intervals = new ArrayList<LeafType.Interval>();
        for (TypeMessage.Interval interval : message.getIntervalsList()) {
            intervals.add(new LeafType.Interval(decodeNumber(interval.getMin()), decodeNumber(interval.getMax())));
        }
        return List.copyOf(intervals);
    }

    /** Rejects an exponent, with which a short {@code text} could expand to gigabytes in an error message. */
    private static BigDecimal decodeNumber(String text) {
        checkArgument(
                text.length() <= MAX_NUMBER_LENGTH && text.indexOf('e') < 0 && text.indexOf('E') < 0,
                "invalid interval bound");
        return new BigDecimal(text);
    }

    private List<LeafType.PatternRestriction> decodePatterns(TypeMessage message) {
        var restrictions = new ArrayList<LeafType.PatternRestriction>();
        for (TypeMessage.Pattern pattern : message.getPatternsList()) {
            restrictions.add(new LeafType.PatternRestriction(
                    patternsByRegex.computeIfAbsent(pattern.getJavaRegex(), Pattern::compile),
                    pattern.getInverted(),
                    pattern.getTypeName(),
                    pattern.getSource()));
        }
        return List.copyOf(restrictions);
    }
}
