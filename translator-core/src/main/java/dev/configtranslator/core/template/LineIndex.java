package dev.configtranslator.core.template;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds the line at which literal text starts in its template. Pebble records only the line at which it ends, before
 * trimming.
 */
final class LineIndex {
    private final String source;
    private final int[] newlineOffsets;

    LineIndex(String source) {
        this.source = source;
        newlineOffsets = IntStream.range(0, source.length())
                .filter(offset -> source.charAt(offset) == '\n')
                .toArray();
    }

    int getFirstLine(String text, int lastLine) {
        int end = lastLine >= 1 && lastLine <= newlineOffsets.length ? newlineOffsets[lastLine - 1] : source.length();
        int start = source.lastIndexOf(text, end - text.length());
        int searchResult = Arrays.binarySearch(newlineOffsets, start);
        return start < 0 ? lastLine : (searchResult < 0 ? -searchResult - 1 : searchResult) + 1;
    }
}
