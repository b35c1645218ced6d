package dev.configtranslator.core.template;

import com.google.common.base.CharMatcher;
import dev.configtranslator.model.error.InputException;
import java.util.regex.Pattern;

/**
 * The markers in a template's raw output. Each consists of an opening character, a number and {@link #END}. The
 * characters are Unicode noncharacters, which YAML accepts and YANG forbids, so no valid value contains one.
 */
final class PlaceholderMarkers {
    /** Placeholder for the printed value with this index. */
    static final char VALUE = '\uFDD0';
    /** The following text starts at this column or later. */
    static final char COLUMN = '\uFDD1';
    /** The following text originates from the template location with this index. */
    static final char LINE = '\uFDD2';

    static final char END = '\uFDD3';
    static final CharMatcher ANY_MARKER = CharMatcher.inRange(VALUE, END);
    static final Pattern VALUE_PATTERN = Pattern.compile(VALUE + "([0-9]{1,9})" + END);
    static final Pattern LAYOUT_PATTERN = Pattern.compile("[" + COLUMN + LINE + "][0-9]+" + END);

    private PlaceholderMarkers() {}

    static String formatMarker(char openingCharacter, int number) {
        return openingCharacter + Integer.toString(number) + END;
    }

    static String requireNoMarkers(String text) {
        if (ANY_MARKER.matchesAnyOf(text)) {
            throw new InputException(
                    "a macro's output can only be printed, indented or trimmed, and a value cannot contain U+FDD0 to U+FDD3");
        }
        return text;
    }
}
