package dev.configtranslator.core.storage;

import dev.configtranslator.model.manifest.StateFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One file of a {@link TableSegment}: a header line, then sorted rows of key, tab and value. A key without a value is a
 * tombstone. In an inner page (height above 0), the value is the number of the child page with the keys from this row's
 * key up to the next row's. The text is searched without parsing it, because most pages are loaded for one row.
 */
final class Page {
    /** The value of a removed row. A real value never contains a line break. */
    static final String TOMBSTONE = "\n";

    private static final Pattern HEADER = Pattern.compile("height=(\\d{1,2}) rows=(\\d{1,7})\n");

    private final String text;
    private final int height;
    private final int[] rowOffsets;

    Page(String path, String text) {
        this.text = text;
        Matcher header = HEADER.matcher(text);
        if (!header.lookingAt()) {
            throw StateFormat.createCorruptionError(path, "its first line is not a header");
        }
        height = Integer.parseInt(header.group(1));
        rowOffsets = new int[Integer.parseInt(header.group(2)) + 1];
        rowOffsets[0] = header.end();
        for (int rowIndex = 1; rowIndex < rowOffsets.length && rowOffsets[rowIndex - 1] > 0; rowIndex++) {
            rowOffsets[rowIndex] = text.indexOf('\n', rowOffsets[rowIndex - 1]) + 1;
        }
        if (rowOffsets[getRowCount()] != text.length() || getRowCount() == 0) {
            throw StateFormat.createCorruptionError(path, "its first line does not match its rows");
        }
    }

    static String formatPage(int height, int rowCount, CharSequence lines) {
        return "height=" + height + " rows=" + rowCount + "\n" + lines;
    }

    static void appendRow(StringBuilder lines, String key, String value) {
        (value.equals(TOMBSTONE)
                        ? lines.append(key)
                        : lines.append(key).append('\t').append(value))
                .append('\n');
    }

    int getHeight() {
        return height;
    }

    int getRowCount() {
        return rowOffsets.length - 1;
    }

    int getCharacterCount() {
        return text.length();
    }

    Map.Entry<String, String> getRow(int index) {
        int end = rowOffsets[index + 1] - 1;
        int tabIndex = rowOffsets[index];
        while (tabIndex < end && text.charAt(tabIndex) != '\t') {
            tabIndex++;
        }
        return Map.entry(
                text.substring(rowOffsets[index], tabIndex),
                tabIndex == end ? TOMBSTONE : text.substring(tabIndex + 1, end));
    }

    /** Returns the number of the child page in row {@code index} of this inner page. */
    int getChildPageNumber(int index) {
        int end = rowOffsets[index + 1] - 1;
        return Integer.parseInt(text, text.lastIndexOf('\t', end) + 1, end, 10);
    }

    /** Returns the row index of {@code key}, with the contract of {@link Arrays#binarySearch}. */
    int searchKey(String key) {
        int low = 0;
        int high = getRowCount() - 1;
        // A prefix that both bounds share with the key is shared by all rows between them, so the comparison skips it.
        int lowPrefixLength = 0;
        int highPrefixLength = 0;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int start = rowOffsets[middle];
            int offset = Math.min(lowPrefixLength, highPrefixLength);
            while (offset < key.length() && text.charAt(start + offset) == key.charAt(offset)) {
                offset++;
            }
            char rowChar = text.charAt(start + offset);
            boolean isKeyEnd = rowChar == '\t' || rowChar == '\n';
            if (isKeyEnd && offset == key.length()) {
                return middle;
            } else if (offset < key.length() && (isKeyEnd || rowChar < key.charAt(offset))) {
                low = middle + 1;
                lowPrefixLength = offset;
            } else {
                high = middle - 1;
                highPrefixLength = offset;
            }
        }
        return -low - 1;
    }

    /** Returns the index of the row of this inner page whose child covers {@code key}. */
    int findChildIndex(String key) {
        int searchResult = searchKey(key);
        return searchResult >= 0 ? searchResult : Math.max(0, -searchResult - 2);
    }

    /** Percent-encodes the tabs, line breaks and percent signs in {@code key} for storage. */
    static String escapeKey(String key) {
        boolean needsNoEscaping =
                key.indexOf('%') < 0 && key.indexOf('\t') < 0 && key.indexOf('\n') < 0 && key.indexOf('\r') < 0;
        return needsNoEscaping
                ? key
                : key.replace("%", "%25")
                        .replace("\t", "%09")
                        .replace("\n", "%0A")
                        .replace("\r", "%0D");
    }

    static String unescapeKey(String key) {
        return key.indexOf('%') < 0
                ? key
                : key.replace("%0D", "\r")
                        .replace("%0A", "\n")
                        .replace("%09", "\t")
                        .replace("%25", "%");
    }
}
