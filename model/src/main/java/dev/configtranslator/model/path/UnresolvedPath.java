package dev.configtranslator.model.path;

import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A path in SDCIO's syntax, such as {@code /a/list[k1=v1][k2=v2]/leaf}.
 *
 * @param origin the {@code origin} of {@code origin:/a/b}, or empty
 */
public record UnresolvedPath(String origin, List<Step> steps) {
    private static final Pattern ORIGIN_PATTERN = Pattern.compile("([^/\\[:]+):/");

    private static final Pattern CANONICAL_KEY_PATTERN = Pattern.compile("\\[([^=]+)=((?:[^\\]\\\\]++|\\\\.)*+)]");
    private static final Pattern CANONICAL_STEP_PATTERN =
            Pattern.compile("/([^/\\[]+)((?:" + CANONICAL_KEY_PATTERN + ")*+)");
    private static final Pattern ESCAPE_PATTERN = Pattern.compile("\\\\(.)");

    /** One path element, optionally module-qualified, with the keys of a list entry. */
    public record Step(String name, Map<String, String> keys) {}

    public static UnresolvedPath parse(String path) {
        String text = path.strip();
        Matcher originMatcher = ORIGIN_PATTERN.matcher(text);
        boolean hasOrigin = originMatcher.lookingAt();
        var steps = new ArrayList<Step>();
        int index = hasOrigin ? originMatcher.end() : 0;
        while (index < text.length()) {
            int start = index;
            while (index < text.length() && text.charAt(index) != '/' && text.charAt(index) != '[') {
                index++;
            }
            String name = text.substring(start, index).strip();
            var keys = new LinkedHashMap<String, String>();
            while (index < text.length() && text.charAt(index) == '[') {
                index = readKey(text, index + 1, keys);
            }
            if (name.contains("]")
                    || (name.isEmpty() && !keys.isEmpty())
                    || (index < text.length() && text.charAt(index) != '/')) {
                throw createInvalidPathError(
                        text, "unexpected bracket near " + MessageFormatter.quoteText(text.substring(start)));
            }
            if (!name.isEmpty()) {
                steps.add(new Step(name, keys));
            }
            index++;
        }
        return new UnresolvedPath(hasOrigin ? originMatcher.group(1) : "", steps);
    }

    /**
     * Parses the canonical text of a resolved path, as device records store it. Unlike {@link #parse}, this accepts any
     * key value, also one that is empty or has outer spaces.
     */
    public static UnresolvedPath parseCanonical(String text) {
        var steps = new ArrayList<Step>();
        for (MatchResult step : CANONICAL_STEP_PATTERN.matcher(text).results().toList()) {
            var keys = new LinkedHashMap<String, String>();
            CANONICAL_KEY_PATTERN
                    .matcher(step.group(2))
                    .results()
                    .forEach(key -> keys.put(
                            key.group(1), ESCAPE_PATTERN.matcher(key.group(2)).replaceAll("$1")));
            steps.add(new Step(step.group(1), keys));
        }
        return new UnresolvedPath("", steps);
    }

    private static int readKey(String text, int start, Map<String, String> keys) {
        var pair = new StringBuilder();
        for (int index = start; index < text.length(); index++) {
            if (text.startsWith("\\[", index) || text.startsWith("\\]", index)) {
                index++;
            } else if (text.charAt(index) == ']') {
                int separatorIndex = pair.indexOf("=");
                String name = pair.substring(0, Math.max(0, separatorIndex)).strip();
                String value = pair.substring(separatorIndex + 1).strip();
                if (name.isEmpty() || value.isEmpty()) {
                    throw createInvalidPathError(
                            text, MessageFormatter.quoteText(pair.toString()) + " is not key=value");
                }
                if (keys.put(name, value) != null) {
                    throw createInvalidPathError(text, "the key " + name + " is given twice");
                }
                return index + 1;
            }
            pair.append(text.charAt(index));
        }
        throw createInvalidPathError(text, "missing closing ]");
    }

    private static InputException createInvalidPathError(String path, String reason) {
        return new InputException("invalid path " + MessageFormatter.quoteText(path) + ": " + reason)
                .withReason(ReasonCode.INVALID_PATH, path);
    }

    /**
     * Returns text that {@link #parse} converts back to this path. Throws {@link InputException} for a key value that
     * the syntax cannot represent.
     */
    public String toText() {
        var text = new StringBuilder(origin.isEmpty() ? "" : origin + ":");
        for (Step step : steps) {
            text.append('/').append(step.name());
            step.keys().forEach((name, value) -> {
                if (value.isEmpty() || !value.equals(value.strip()) || value.endsWith("\\")) {
                    throw new InputException(
                                    "the path key " + name + " cannot be " + MessageFormatter.quoteText(value)
                                            + ": a key in a path is not empty, has no outer spaces and does not end in a backslash")
                            .withReason(ReasonCode.INVALID_PATH, value, name);
                }
                text.append('[')
                        .append(name)
                        .append('=')
                        .append(value.replace("[", "\\[").replace("]", "\\]"))
                        .append(']');
            });
        }
        return (steps.isEmpty() ? text.append('/') : text).toString();
    }
}
