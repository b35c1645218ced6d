package dev.configtranslator.model.document;

import com.google.common.base.CharMatcher;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds documents from YAML parser events, because data binding would convert 7.10 to 7.1 and lose line numbers. */
public final class YamlReader {
    private static final String STANDARD_TAG_PREFIX = "tag:yaml.org,2002:";

    private final Parser parser;
    private final InputLimits limits = new InputLimits();
    private final Map<String, AnchoredNode> anchors = new HashMap<>();
    private int maxDepth;

    private record AnchoredNode(DocumentNode doc, long valueCount, long characterCount, int height) {}

    private YamlReader(String text) {
        // The scanner copies an incomplete value at each buffer refill, so a small buffer makes long values quadratic.
        var settings = LoadSettings.builder()
                .setBufferSize(Math.clamp(text.length() + 1L, 16, 1 << 20))
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        parser = new ParserImpl(settings, new StreamReader(settings, text));
    }

    /** Parses {@code text} and returns its non-empty documents. */
    public static List<DocumentNode> read(String text) {
        try {
            return new YamlReader(text).readDocuments();
        } catch (MarkedYamlEngineException e) {
            throw createSyntaxError(e, text);
        } catch (ReaderException e) {
            int index = Math.max(0, text.indexOf(e.getCodePoint()));
            throw new InputException(
                            CharMatcher.is('\n').countIn(text.substring(0, index)) + 1,
                            "invalid YAML: the text contains the control character U+%04X".formatted(e.getCodePoint()))
                    .withReason(ReasonCode.INVALID_YAML);
        } catch (YamlEngineException e) {
            throw new InputException("invalid YAML: " + MessageFormatter.describeRootCause(e))
                    .withReason(ReasonCode.INVALID_YAML);
        }
    }

    private static InputException createSyntaxError(MarkedYamlEngineException e, String text) {
        int line = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(0);
        String context = e.getContextMark()
                .filter(mark -> mark.getLine() + 1 != line)
                .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
                .orElse("");
        // A no-break space, common in text pasted from a web page or word processor, is invisible, so the message names
        // it.
        boolean hasNoBreakSpace = text.lines()
                .skip(Math.max(0, line - 2))
                .limit(2)
                .anyMatch(nearbyLine -> nearbyLine.indexOf('\u00a0') >= 0);
        String hint = hasNoBreakSpace ? "; replace the no-break space (U+00A0) on this line or the one before" : "";
        return new InputException(
                        line, MessageFormatter.toSingleLine("invalid YAML: " + e.getProblem() + context + hint))
                .withReason(ReasonCode.INVALID_YAML, e.getProblem());
    }

    private List<DocumentNode> readDocuments() {
        var documents = new ArrayList<DocumentNode>();
        while (parser.hasNext()) {
            if (parser.next().getEventId() == Event.ID.DocumentStart) {
                anchors.clear();
                DocumentNode document = readNode(1);
                if (!document.isNull()) {
                    documents.add(document);
                }
            }
        }
        return documents;
    }

    private DocumentNode readNode(int depth) {
        var event = (NodeEvent) parser.next();
        int line = event.getStartMark().orElseThrow().getLine() + 1;
        if (event instanceof AliasEvent alias) {
            return resolveAlias(alias.getAlias().getValue(), depth, line);
        }
        Optional<String> tag =
                event instanceof ScalarEvent scalar ? scalar.getTag() : ((CollectionStartEvent) event).getTag();
        if (tag.isPresent()) {
            rejectCustomTag(tag.get(), line);
        }
        long initialValueCount = limits.getValueCount();
        long initialCharacterCount = limits.getCharacterCount();
        int outerMaxDepth = maxDepth;
        maxDepth = depth;
        limits.addAndCheck(
                1, event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0, depth, line);
        DocumentNode doc = switch (event) {
            case ScalarEvent scalar -> toScalar(scalar, line);
            case MappingStartEvent _ -> readMapping(depth, line);
            default -> readSequence(depth, line);
        };
        event.getAnchor()
                .ifPresent(anchor -> anchors.put(
                        anchor.getValue(),
                        new AnchoredNode(
                                doc,
                                limits.getValueCount() - initialValueCount,
                                limits.getCharacterCount() - initialCharacterCount,
                                maxDepth - depth)));
        maxDepth = Math.max(maxDepth, outerMaxDepth);
        return doc;
    }

    private DocumentNode resolveAlias(String name, int depth, int line) {
        AnchoredNode anchoredNode = anchors.get(name);
        if (anchoredNode == null) {
            throw new InputException(
                    line,
                    "the alias *" + name
                            + " refers to an undefined or enclosing anchor; quote the value if it is text");
        }
        limits.addAndCheck(
                anchoredNode.valueCount(), anchoredNode.characterCount(), depth + anchoredNode.height(), line);
        maxDepth = Math.max(maxDepth, depth + anchoredNode.height());
        return anchoredNode.doc();
    }

    private static void rejectCustomTag(String tag, int line) {
        if (!tag.startsWith(STANDARD_TAG_PREFIX)) {
            throw new InputException(
                            line,
                            "YAML reads " + MessageFormatter.quoteText(tag)
                                    + " as a tag; quote the value if it is text")
                    .withReason(ReasonCode.INVALID_YAML, tag);
        }
    }

    private static Scalar toScalar(ScalarEvent event, int line) {
        boolean plain = event.getTag()
                .map(tag -> !tag.equals(STANDARD_TAG_PREFIX + "str"))
                .orElse(event.isPlain());
        return plain
                ? Scalar.parsePlain(event.getValue(), line)
                : new Scalar(event.getValue(), Scalar.Kind.QUOTED, line);
    }

    private Sequence readSequence(int depth, int line) {
        var items = new ArrayList<DocumentNode>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(readNode(depth + 1));
        }
        parser.next();
        return new Sequence(List.copyOf(items), line);
    }

    private Mapping readMapping(int depth, int line) {
        var entries = new LinkedHashMap<String, DocumentNode>();
        var explicitKeys = new HashSet<String>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            DocumentNode key = readNode(depth + 1);
            String name = key.asText("a key");
            if (!explicitKeys.add(name)) {
                throw createDuplicateKeyError(name, key.line());
            }
            DocumentNode value = readNode(depth + 1);
            if (name.equals("<<") && ((Scalar) key).kind() == Scalar.Kind.PLAIN) {
                // Explicit keys take precedence regardless of position; among merged mappings, the earlier one does.
                for (DocumentNode mergeSource :
                        value instanceof Sequence sequence ? sequence.items() : List.of(value)) {
                    mergeSource.asMapping("the value of <<").entries().forEach(entries::putIfAbsent);
                }
            } else {
                entries.put(name, value);
            }
        }
        parser.next();
        return new Mapping(entries.isEmpty() ? Map.of() : entries, line);
    }

    public static InputException createDuplicateKeyError(String key, int line) {
        return new InputException(line, "duplicate key " + MessageFormatter.quoteText(key))
                .withReason(ReasonCode.INVALID_YAML, key);
    }
}
