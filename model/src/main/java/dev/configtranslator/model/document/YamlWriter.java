package dev.configtranslator.model.document;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.HexFormat;
import java.util.Set;

/**
 * Writes block YAML that YAML 1.1 and 1.2 parsers read identically. It uses no library, so that a library upgrade
 * cannot change a manifest's bytes, which would modify every file that Argo CD watches.
 */
public final class YamlWriter {
    private static final Set<String> RESERVED_WORDS =
            Set.of("y", "n", "yes", "no", "on", "off", "true", "false", "null");
    private static final CharMatcher PLAIN_FIRST_CHARACTER = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.is('/'))
            .precomputed();
    private static final CharMatcher PLAIN_CHARACTER = PLAIN_FIRST_CHARACTER
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.anyOf("_-.[]=:() "))
            .precomputed();
    private static final String ARGO_SKIP_MARKER = "+argocd:skip-file-rendering";
    private static final int MAX_IMPLICIT_KEY_LENGTH = 1000;

    private final StringBuilder output = new StringBuilder(1024);

    private YamlWriter() {}

    public static String write(DocumentNode doc) {
        var writer = new YamlWriter();
        writer.writeBlock(doc, 0);
        return writer.output.toString();
    }

    /** Writes {@code doc} from the current column; subsequent lines start at column {@code indent}. */
    private void writeBlock(DocumentNode doc, int indent) {
        if (fitsOneLine(doc)) {
            output.append(
                            switch (doc) {
                                case Scalar scalar -> scalar.isText() ? formatString(scalar.text()) : scalar.text();
                                case Mapping _ -> "{}";
                                case Sequence sequence -> sequence.items().isEmpty() ? "[]" : "[null]";
                            })
                    .append('\n');
            return;
        }
        int padding = 0;
        if (doc instanceof Mapping mapping) {
            for (var entry : mapping.entries().entrySet()) {
                output.repeat(' ', padding);
                writeEntry(formatString(entry.getKey()), entry.getValue(), indent);
                padding = indent;
            }
        } else {
            for (DocumentNode item : ((Sequence) doc).items()) {
                output.repeat(' ', padding).append("- ");
                writeBlock(item, indent + 2);
                padding = indent;
            }
        }
    }

    private void writeEntry(String key, DocumentNode value, int indent) {
        if (key.length() > MAX_IMPLICIT_KEY_LENGTH) {
            output.append("? ").append(key).append('\n').repeat(' ', indent);
        } else {
            output.append(key);
        }
        int valueIndent = value instanceof Sequence ? indent : indent + 2;
        if (fitsOneLine(value)) {
            output.append(": ");
        } else {
            output.append(":\n").repeat(' ', valueIndent);
        }
        writeBlock(value, valueIndent);
    }

    private static boolean fitsOneLine(DocumentNode doc) {
        return switch (doc) {
            case Scalar _ -> true;
            case Mapping mapping -> mapping.entries().isEmpty();
            case Sequence(var items, int _) ->
                items.isEmpty() || (items.size() == 1 && items.getFirst().isNull());
        };
    }

    private static String formatString(String text) {
        boolean isPlain = !text.isEmpty()
                && PLAIN_FIRST_CHARACTER.matches(text.charAt(0))
                && PLAIN_CHARACTER.matchesAllOf(text)
                && !text.endsWith(" ")
                && !text.endsWith(":")
                && !text.contains(": ")
                && (text.length() > 5 || !RESERVED_WORDS.contains(Ascii.toLowerCase(text)));
        return isPlain ? text : quoteString(text);
    }

    private static String quoteString(String text) {
        var quoted = new StringBuilder(text.length() + 2).append('"');
        text.codePoints().forEach(c -> {
            switch (c) {
                case '"', '\\' -> quoted.append('\\').append((char) c);
                case '\n' -> quoted.append("\\n");
                default -> {
                    if (needsEscape(c)) {
                        quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
                    } else {
                        quoted.appendCodePoint(c);
                    }
                }
            }
        });
        // Argo CD skips a file that contains ARGO_SKIP_MARKER anywhere, and would then prune the file's objects.
        return quoted.append('"').toString().replace(ARGO_SKIP_MARKER, "\\x2B" + ARGO_SKIP_MARKER.substring(1));
    }

    private static boolean needsEscape(int c) {
        return Character.isISOControl(c)
                || c == 0x2028
                || c == 0x2029
                || c == 0xFEFF
                || c == 0xFFFE
                || c == 0xFFFF
                || Character.getType(c) == Character.SURROGATE;
    }
}
