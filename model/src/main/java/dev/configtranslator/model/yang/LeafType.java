package dev.configtranslator.model.yang;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.BaseEncoding;
import com.google.common.net.InetAddresses;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.yang.LeafValue.Atom;
import dev.configtranslator.model.yang.LeafValue.Form;
import java.math.BigDecimal;
import java.net.Inet6Address;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A YANG type with all inherited restrictions. Leafrefs are replaced by their target type. */
public sealed interface LeafType {
    /** Parses {@code text}, or returns null if it is not a valid value of this type. */
    @Nullable
    Atom parse(String text);

    /** Describes the valid values, as a phrase that follows "expected" in a message. */
    String describeExpected();

    /** An inclusive range of numbers or lengths. */
    record Interval(BigDecimal min, BigDecimal max) {
        static boolean allowsValue(List<Interval> intervals, BigDecimal number) {
            for (Interval interval : intervals) {
                if (interval.min.compareTo(number) <= 0 && interval.max.compareTo(number) >= 0) {
                    return true;
                }
            }
            return intervals.isEmpty();
        }

        static String formatIntervals(List<Interval> intervals) {
            return intervals.stream()
                    .map(interval -> interval.min.toPlainString() + ".." + interval.max.toPlainString())
                    .collect(Collectors.joining(" or "));
        }
    }

    /** An integer or a decimal64. RFC 7951 encodes the 64-bit types as strings. */
    record NumericType(List<Interval> ranges, int fractionDigits, boolean quoted) implements LeafType {
        private static final Pattern NUMBER_PATTERN = Pattern.compile("[-+]?[0-9]{1,40}(\\.[0-9]{1,40})?");

        @Override
        public @Nullable Atom parse(String text) {
            if (!NUMBER_PATTERN.matcher(text).matches() || (fractionDigits == 0 && text.contains("."))) {
                return null;
            }
            BigDecimal number = new BigDecimal(text).stripTrailingZeros();
            if (number.scale() > fractionDigits || !Interval.allowsValue(ranges, number)) {
                return null;
            }
            String canonical = number.setScale(Math.max(number.scale(), Math.min(1, fractionDigits)))
                    .toPlainString();
            return new Atom(canonical, quoted ? Form.STRING : Form.LITERAL);
        }

        @Override
        public String describeExpected() {
            return (fractionDigits == 0 ? "an integer" : "a number of at most " + fractionDigits + " decimals") + " in "
                    + Interval.formatIntervals(ranges);
        }
    }

    /** One pattern of a string type, and the name of the type that declares it. */
    record PatternRestriction(Pattern pattern, boolean inverted, String typeName, String source) {
        boolean acceptsText(String text) {
            try {
                return pattern.matcher(text).matches() != inverted;
            } catch (StackOverflowError _) {
                // java.util.regex recurses for each repetition of a group; no realistic value is that long.
                return false;
            }
        }
    }

    /** A string. */
    record StringType(List<Interval> lengths, List<PatternRestriction> patterns) implements LeafType {
        private static final CharMatcher FORBIDDEN_CHARACTERS =
                CharMatcher.inRange('\0', '\u001f').and(CharMatcher.noneOf("\t\r\n"));
        private static final int MAX_DISPLAYED_PATTERN_LENGTH = 40;

        @Override
        public @Nullable Atom parse(String text) {
            boolean isValid = FORBIDDEN_CHARACTERS.matchesNoneOf(text)
                    && Interval.allowsValue(lengths, BigDecimal.valueOf(text.codePointCount(0, text.length())))
                    && patterns.stream().allMatch(restriction -> restriction.acceptsText(text));
            return isValid ? new Atom(canonicalizeText(text), Form.STRING) : null;
        }

        /**
         * Normalizes MAC and IPv6 addresses to the form that a device returns. Any other form would be reported as
         * permanent drift.
         */
        private String canonicalizeText(String text) {
            for (PatternRestriction restriction : patterns) {
                if (restriction.typeName().equals("mac-address")) {
                    return Ascii.toLowerCase(text);
                }
                if (restriction.typeName().startsWith("ipv6-")) {
                    int end = Math.floorMod(CharMatcher.anyOf("/%").indexIn(text), text.length() + 1);
                    String address = text.substring(0, end);
                    boolean isIpv6Address = InetAddresses.isInetAddress(address)
                            && InetAddresses.forString(address) instanceof Inet6Address;
                    return isIpv6Address
                            ? InetAddresses.toAddrString(InetAddresses.forString(address)) + text.substring(end)
                            : text;
                }
            }
            return text;
        }

        @Override
        public String describeExpected() {
            String length = lengths.isEmpty() ? "" : " of " + Interval.formatIntervals(lengths) + " characters";
            if (patterns.isEmpty()) {
                return "text" + length + " with no control characters";
            }
            boolean hasShortPatterns = patterns.stream()
                    .allMatch(restriction -> restriction.source().length() <= MAX_DISPLAYED_PATTERN_LENGTH);
            return hasShortPatterns
                    ? "text" + length
                            + patterns.stream()
                                    .map(restriction -> (restriction.inverted() ? " not matching " : " matching ")
                                            + restriction.source())
                                    .collect(Collectors.joining(" and"))
                    : "a valid " + patterns.getFirst().typeName() + length;
        }
    }

    /** An enumeration. */
    record EnumerationType(List<String> names) implements LeafType {
        @Override
        public @Nullable Atom parse(String text) {
            return names.contains(text) ? new Atom(text, Form.STRING) : null;
        }

        @Override
        public String describeExpected() {
            return names.size() == 1 ? names.getFirst() : "one of " + MessageFormatter.formatTruncatedList(names);
        }
    }

    /** A set of named bits. */
    record BitsType(List<String> names) implements LeafType {
        @Override
        public @Nullable Atom parse(String text) {
            List<String> setBits = Splitter.on(' ').omitEmptyStrings().splitToList(text);
            return names.containsAll(setBits)
                    ? new Atom(names.stream().filter(setBits::contains).collect(Collectors.joining(" ")), Form.STRING)
                    : null;
        }

        @Override
        public String describeExpected() {
            return "some of the bits " + MessageFormatter.formatTruncatedList(names);
        }
    }

    /** An identityref, with its identities as {@code module:name}. The module may be omitted if the name is unique. */
    record IdentityRefType(List<String> names) implements LeafType {
        @Override
        public @Nullable Atom parse(String text) {
            String localName = text.substring(text.indexOf(':') + 1);
            List<String> matchingNames = names.contains(text)
                    ? List.of(text)
                    : names.stream()
                            .filter(name -> name.endsWith(":" + localName))
                            .toList();
            return matchingNames.size() == 1 ? new Atom(matchingNames.getFirst(), Form.IDENTITY) : null;
        }

        @Override
        public String describeExpected() {
            return "one of the identities " + MessageFormatter.formatTruncatedList(names);
        }
    }

    /** A union. The first member type that accepts the text determines the value. */
    record UnionType(List<LeafType> members) implements LeafType {
        @Override
        public @Nullable Atom parse(String text) {
            for (LeafType member : members) {
                Atom value = member.parse(text);
                if (value != null) {
                    return value;
                }
            }
            return null;
        }

        @Override
        public String describeExpected() {
            return members.stream().map(LeafType::describeExpected).distinct().collect(Collectors.joining(", or "));
        }
    }

    /** The types whose restrictions are not retained. */
    enum SimpleType implements LeafType {
        BOOLEAN,
        EMPTY,
        BINARY;

        @Override
        public @Nullable Atom parse(String text) {
            return switch (this) {
                case BOOLEAN ->
                    switch (text) {
                        case "true", "True", "TRUE", "t", "T", "1" -> new Atom("true", Form.LITERAL);
                        case "false", "False", "FALSE", "f", "F", "0" -> new Atom("false", Form.LITERAL);
                        default -> null;
                    };
                case EMPTY -> text.equals("true") ? Atom.EMPTY : null;
                case BINARY -> BaseEncoding.base64().canDecode(text) ? new Atom(text, Form.STRING) : null;
            };
        }

        @Override
        public String describeExpected() {
            return switch (this) {
                case BOOLEAN -> "true or false";
                case EMPTY -> "[null], because this leaf has type empty; omit it to unset it";
                case BINARY -> "base64";
            };
        }
    }
}
