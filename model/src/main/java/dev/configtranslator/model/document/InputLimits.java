package dev.configtranslator.model.document;

import dev.configtranslator.model.error.InputException;

/** Per-file limits, far above realistic use, that prevent pathological input from exhausting memory or the stack. */
public final class InputLimits {
    public static final int MAX_FILE_BYTES = 16 << 20;
    public static final int MAX_NESTING_DEPTH = 100;
    public static final int MAX_VALUE_COUNT = 1_000_000;

    private long valueCount;
    private long characterCount;

    InputLimits() {}

    long getValueCount() {
        return valueCount;
    }

    long getCharacterCount() {
        return characterCount;
    }

    void addAndCheck(long addedValueCount, long addedCharacterCount, int depth, int line) {
        valueCount += addedValueCount;
        characterCount += addedCharacterCount;
        if (depth > MAX_NESTING_DEPTH) {
            throw new InputException(line, "nested deeper than the limit of " + MAX_NESTING_DEPTH + " levels");
        }
        if (valueCount > MAX_VALUE_COUNT) {
            throw new InputException(
                    line, "contains more than the limit of " + MAX_VALUE_COUNT + " values, aliases expanded; split it");
        }
        if (characterCount > MAX_FILE_BYTES) {
            throw createTooLargeError(line);
        }
    }

    public static InputException createTooLargeError(int line) {
        return new InputException(line, "larger than the limit of " + (MAX_FILE_BYTES >> 20) + " MB; split it");
    }
}
