package dev.configtranslator.model.error;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import java.nio.file.FileSystemException;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Formats fragments of error messages. Quoted text and exception messages are reduced to a single line. */
public final class MessageFormatter {
    private static final int MAX_QUOTE_LENGTH = 80;
    private static final int MAX_LISTED_NAMES = 5;
    private static final CharMatcher UNPRINTABLE = CharMatcher.javaIsoControl().or(CharMatcher.anyOf("\u2028\u2029"));

    private static final Pattern URL_CREDENTIALS_PATTERN = Pattern.compile("(?i)(https?://)\\S*@");

    private MessageFormatter() {}

    public static String quoteText(String text) {
        return '"' + toSingleLine(Ascii.truncate(text, MAX_QUOTE_LENGTH, "...").replace("\n", "\\n")) + '"';
    }

    public static String toSingleLine(String text) {
        return UNPRINTABLE.collapseFrom(text.strip(), ' ');
    }

    /**
     * Returns the message of the root cause of {@code failure}, prefixed with its class name if the message gives no
     * reason.
     */
    public static String describeRootCause(Throwable failure) {
        Throwable rootCause = Throwables.getRootCause(failure);
        String message = rootCause.getMessage();
        boolean lacksReason =
                message == null || (rootCause instanceof FileSystemException file && file.getReason() == null);
        return toSingleLine(
                lacksReason
                        ? rootCause.getClass().getSimpleName() + " " + Strings.nullToEmpty(message)
                        : requireNonNull(message));
    }

    /**
     * Returns the user-facing message for {@code failure}. Any type other than the three exceptions of this package is
     * labeled as unexpected.
     */
    public static String describeFailure(Throwable failure) {
        boolean isExpected = failure instanceof SettingException
                || failure instanceof EnvironmentException
                || failure instanceof InputException;
        return maskUrlCredentials(
                isExpected
                        ? toSingleLine(String.valueOf(failure.getMessage()))
                        : "unexpected failure: " + describeRootCause(failure));
    }

    /** Returns {@code text} with the credentials of each HTTP URL masked. */
    public static String maskUrlCredentials(String text) {
        return URL_CREDENTIALS_PATTERN.matcher(text).replaceAll("$1***@");
    }

    /**
     * Formats the number of occurrences of each of {@code keys} in natural order, for example ", 3 Applied, 1 Failed".
     */
    public static <K extends Comparable<K>> String formatCountsByKey(Stream<K> keys, Function<K, String> label) {
        return keys.collect(Collectors.groupingBy(key -> key, TreeMap::new, Collectors.counting())).entrySet().stream()
                .map(count -> ", " + count.getValue() + " " + label.apply(count.getKey()))
                .collect(Collectors.joining());
    }

    /** Returns a "did you mean" clause, or an empty string if none of {@code names} is similar to {@code input}. */
    public static String formatSuggestion(String input, Collection<String> names) {
        return findClosestName(input, names)
                .map(name -> "; did you mean " + name + "?")
                .orElse("");
    }

    public static Optional<String> findClosestName(String input, Collection<String> names) {
        var distance = new LevenshteinDistance(Math.clamp(input.length() / 3, 2, 8));
        Function<String, Integer> distanceTo =
                name -> distance.apply(Ascii.toLowerCase(input), Ascii.toLowerCase(name));
        return names.stream()
                .sorted()
                .filter(name -> distanceTo.apply(name) >= 0)
                .min(Comparator.comparing(distanceTo));
    }

    public static String formatTruncatedList(Collection<String> names) {
        String listedNames = names.stream().limit(MAX_LISTED_NAMES).collect(Collectors.joining(", "));
        return names.size() > MAX_LISTED_NAMES
                ? listedNames + " and " + (names.size() - MAX_LISTED_NAMES) + " more"
                : listedNames;
    }

    public static String formatCount(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
