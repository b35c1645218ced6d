package dev.configtranslator.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.configtranslator.model.file.FileEdits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Writes sorted rows as the pages of a {@link TableSegment}, buffering one page per tree level. */
final class TableSegmentWriter {
    private final int maxPageCharacters;
    private final FileEdits edits;
    private final Map<Integer, String> hashesByPageNumber = new HashMap<>();
    private final List<PageBuffer> pageBuffers = new ArrayList<>();
    private int leafCount;
    private int lastInnerPageNumber;

    private static final class PageBuffer {
        final StringBuilder lines = new StringBuilder();
        String firstKey = "";
        int rowCount;
    }

    private TableSegmentWriter(FileEdits edits, int maxPageCharacters) {
        this.edits = edits;
        this.maxPageCharacters = maxPageCharacters;
    }

    /** Stores the pages, and returns their hashes by page number. The result is empty if there are no {@code rows}. */
    static Map<Integer, String> writeRows(
            Iterator<Map.Entry<String, String>> rows, FileEdits edits, int maxPageCharacters) {
        var writer = new TableSegmentWriter(edits, maxPageCharacters);
        rows.forEachRemaining(row -> writer.addRow(0, row.getKey(), row.getValue()));
        for (int height = 0; height < writer.pageBuffers.size(); height++) {
            writer.flushPage(height, height == writer.pageBuffers.size() - 1);
        }
        return writer.hashesByPageNumber;
    }

    private void addRow(int height, String key, String value) {
        if (height == pageBuffers.size()) {
            pageBuffers.add(new PageBuffer());
        }
        PageBuffer page = pageBuffers.get(height);
        // A long row gets its own page, so that lookups of adjacent rows do not load it.
        if (page.rowCount > (height == 0 ? 0 : 1)
                && page.lines.length() + key.length() + value.length() > maxPageCharacters) {
            flushPage(height, false);
        }
        page.firstKey = page.rowCount++ == 0 ? key : page.firstKey;
        Page.appendRow(page.lines, key, value);
    }

    private void flushPage(int height, boolean isRoot) {
        PageBuffer page = pageBuffers.get(height);
        int pageNumber = isRoot ? TableSegment.ROOT_PAGE : height == 0 ? ++leafCount : --lastInnerPageNumber;
        hashesByPageNumber.put(
                pageNumber,
                edits.storeContent(
                        Page.formatPage(height, page.rowCount, page.lines).getBytes(UTF_8)));
        page.lines.setLength(0);
        page.rowCount = 0;
        if (!isRoot) {
            addRow(height + 1, page.firstKey, Integer.toString(pageNumber));
        }
    }
}
