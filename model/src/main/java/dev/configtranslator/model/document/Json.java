package dev.configtranslator.model.document;

import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Reads and writes documents as JSON. */
public final class Json {
    // Many keys are paths or names that occur once, so canonicalizing them would only churn the parser's symbol table.
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build();

    private Json() {}

    /** Parses JSON written by a device or by this program, without {@link InputLimits}. */
    public static DocumentNode read(String text) {
        return parse(text, null);
    }

    /** Parses a user-supplied file, enforcing {@link InputLimits}. */
    public static List<DocumentNode> readFile(String text) {
        return text.isBlank() ? List.of() : List.of(parse(text, new InputLimits()));
    }

    public static String write(DocumentNode doc) {
        return write(doc, ObjectWriteContext.empty());
    }

    public static String writePretty(DocumentNode doc) {
        PrettyPrinter printer = createPrettyPrinter();
        return write(doc, new ObjectWriteContext.Base() {
                    @Override
                    public PrettyPrinter getPrettyPrinter() {
                        return printer;
                    }
                })
                + "\n";
    }

    static PrettyPrinter createPrettyPrinter() {
        var indenter = new DefaultIndenter("  ", "\n");
        var separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        return new DefaultPrettyPrinter(separators).withObjectIndenter(indenter).withArrayIndenter(indenter);
    }

    private static DocumentNode parse(String text, @Nullable InputLimits limits) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() == null) {
                throw new InputException("invalid JSON: the text is empty");
            }
            DocumentNode doc = readNode(parser, limits, 1);
            if (parser.nextToken() != null) {
                throw new InputException(
                        parser.currentTokenLocation().getLineNr(), "invalid JSON: trailing text after the value");
            }
            return doc;
        } catch (JacksonException e) {
            throw createInvalidJsonError(e);
        }
    }

    static InputException createInvalidJsonError(JacksonException e) {
        int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
        return new InputException(line, "invalid JSON: " + MessageFormatter.toSingleLine(e.getOriginalMessage()));
    }

    static DocumentNode readNode(JsonParser parser, @Nullable InputLimits limits, int depth) {
        int line = 0;
        if (limits != null) {
            line = parser.currentTokenLocation().getLineNr();
            limits.addAndCheck(1, 0, depth, line);
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                var entries = new LinkedHashMap<String, DocumentNode>();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String key = parser.currentName();
                    parser.nextToken();
                    DocumentNode value = readNode(parser, limits, depth + 1);
                    if (entries.put(key, value) != null) {
                        throw YamlReader.createDuplicateKeyError(key, value.line());
                    }
                }
                yield new Mapping(entries, line);
            }
            case START_ARRAY -> {
                var items = new ArrayList<DocumentNode>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(readNode(parser, limits, depth + 1));
                }
                yield new Sequence(items, line);
            }
            case VALUE_STRING -> new Scalar(parser.getString(), Scalar.Kind.QUOTED, line);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Scalar(parser.getString(), Scalar.Kind.NUMBER, line);
            default -> Scalar.parsePlain(parser.getString(), line);
        };
    }

    private static String write(DocumentNode doc, ObjectWriteContext context) {
        var text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(context, text)) {
            writeNode(doc, generator);
        }
        return text.toString();
    }

    static void writeNode(DocumentNode doc, JsonGenerator generator) {
        switch (doc) {
            case Scalar scalar when scalar.isText() -> generator.writeString(scalar.text());
            case Scalar scalar -> generator.writeRawValue(scalar.text());
            case Sequence sequence -> {
                generator.writeStartArray();
                sequence.items().forEach(item -> writeNode(item, generator));
                generator.writeEndArray();
            }
            case Mapping mapping -> {
                generator.writeStartObject();
                mapping.entries().forEach((key, value) -> writeNode(value, generator.writeName(key)));
                generator.writeEndObject();
            }
        }
    }
}
