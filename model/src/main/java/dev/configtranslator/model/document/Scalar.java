package dev.configtranslator.model.document;

import java.util.regex.Pattern;

/** A single value. It is a number or boolean only if every YAML version parses its text that way. */
public record Scalar(String text, Kind kind, int line) implements DocumentNode {
    public static final Scalar NULL = new Scalar("null", Kind.NULL, 0);

    // Longer integers lose precision in parsers that store numbers as doubles.
    private static final Pattern INTEGER_PATTERN = Pattern.compile("0|-?[1-9][0-9]{0,14}");

    /** The syntactic form of the value. */
    public enum Kind {
        PLAIN,
        QUOTED,
        NUMBER,
        BOOLEAN,
        NULL
    }

    public static Scalar of(String text) {
        return new Scalar(text, Kind.QUOTED, 0);
    }

    public static Scalar of(long number) {
        return parsePlain(Long.toString(number), 0);
    }

    /** Parses {@code text} as an unquoted YAML scalar. */
    public static Scalar parsePlain(String text, int line) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> new Scalar("null", Kind.NULL, line);
            case "true", "false" -> new Scalar(text, Kind.BOOLEAN, line);
            default -> new Scalar(text, isIntegerLiteral(text) ? Kind.NUMBER : Kind.PLAIN, line);
        };
    }

    public boolean isInteger() {
        return kind == Kind.NUMBER && isIntegerLiteral(text);
    }

    /**
     * Returns whether the value is serialized as a string. This includes numbers such as 7.10, whose exact text is
     * significant.
     */
    public boolean isText() {
        return kind != Kind.NULL && kind != Kind.BOOLEAN && !isInteger();
    }

    private static boolean isIntegerLiteral(String text) {
        return !text.isEmpty()
                && text.charAt(0) <= '9'
                && INTEGER_PATTERN.matcher(text).matches();
    }
}
