package dev.configtranslator.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Compares JSON output with a golden file. Key order counts; additional keys and the wording of messages do not. */
final class GoldenJson {
    private static final Set<String> MESSAGE_KEYS =
            Set.of("cause", "detail", "error", "healthCause", "holds", "message", "notes", "summary");

    private GoldenJson() {}

    /** Returns one line for each difference, starting with its JSON pointer. */
    static List<String> findDifferences(JsonNode expected, JsonNode actual) {
        var differences = new ArrayList<String>();
        compareNodes("", "", expected, actual, differences);
        return differences;
    }

    private static void compareNodes(
            String pointer, String key, JsonNode expected, JsonNode actual, List<String> differences) {
        if (expected.isObject() && actual.isObject()) {
            List<String> expectedKeys = List.copyOf(expected.propertyNames());
            List<String> actualKeys = List.copyOf(actual.propertyNames());
            if (!actualKeys.stream().filter(expected::has).toList().equals(expectedKeys)) {
                differences.add("%s: expected keys %s, actual keys %s".formatted(pointer, expectedKeys, actualKeys));
            }
            expectedKeys.stream()
                    .filter(actual::has)
                    .forEach(name -> compareNodes(
                            pointer + "/" + name, name, expected.get(name), actual.get(name), differences));
        } else if (expected.isArray() && actual.isArray() && expected.size() == actual.size()) {
            for (int index = 0; index < expected.size(); index++) {
                compareNodes(pointer + "/" + index, key, expected.get(index), actual.get(index), differences);
            }
        } else if (isMessage(key, expected) ? !isNonBlankString(actual) : !expected.equals(actual)) {
            differences.add("%s: expected %s, actual %s".formatted(pointer, expected, actual));
        }
    }

    /** A value without a space is not a message: {@code cause} also holds enum constants such as "repaired". */
    private static boolean isMessage(String key, JsonNode value) {
        return MESSAGE_KEYS.contains(key)
                && value.isString()
                && value.asString().contains(" ");
    }

    private static boolean isNonBlankString(JsonNode value) {
        return value.isString() && !value.asString().isBlank();
    }
}
