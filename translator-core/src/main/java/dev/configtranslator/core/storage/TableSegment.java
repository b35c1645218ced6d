package dev.configtranslator.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.AbstractIterator;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.StateFormat;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An immutable sorted run of rows, stored as a tree of {@link Page}s. Safe for concurrent reads. */
final class TableSegment {
    static final int ROOT_PAGE = 0;

    private static final int PAGES_PER_DIRECTORY = 128;
    private final PageCache pageCache;
    private final IntFunction<FileInfo> fileLookup;
    private final Function<FileInfo, byte[]> reader;
    private final Map<Integer, FileInfo> filesByPageNumber = new ConcurrentHashMap<>();
    private final Map<Integer, Page> innerPages = new ConcurrentHashMap<>();
    private volatile @Nullable Page rootPage;

    TableSegment(IntFunction<FileInfo> fileLookup, Function<FileInfo, byte[]> reader, PageCache pageCache) {
        this.pageCache = pageCache;
        this.fileLookup = fileLookup;
        this.reader = reader;
    }

    static TableSegment open(FileTree tree, String directory, PageCache pageCache) {
        return new TableSegment(
                pageNumber -> {
                    FileInfo file = tree.findFile(getPagePath(directory, pageNumber));
                    if (file == null) {
                        throw StateFormat.createCorruptionError(getPagePath(directory, pageNumber), "it is missing");
                    }
                    return file;
                },
                tree::readBytes,
                pageCache);
    }

    /**
     * Leaf pages are numbered up from 1 and inner pages down from -1. Inner pages are under index/, so that a partial
     * clone can fetch them together.
     */
    static String getPagePath(String directory, int pageNumber) {
        return directory
                + (pageNumber == ROOT_PAGE
                        ? "/index/0/root"
                        : (pageNumber < 0 ? "/index/" : "/") + Math.abs(pageNumber) / PAGES_PER_DIRECTORY + "/"
                                + Math.abs(pageNumber))
                + ".tsv";
    }

    /**
     * Returns the value of {@code key}, which may be {@link Page#TOMBSTONE}, or null if this segment has no row for it.
     */
    @Nullable
    String get(String key) {
        Page page = getRootPage();
        while (page.getHeight() > 0) {
            page = getPage(page.getChildPageNumber(page.findChildIndex(key)));
        }
        int rowIndex = page.searchKey(key);
        return rowIndex < 0 ? null : page.getRow(rowIndex).getValue();
    }

    /**
     * Iterates over the rows whose keys start with {@code prefix}, beginning at {@code fromKey}. Pages are loaded
     * lazily.
     */
    Iterator<Map.Entry<String, String>> iterateRows(String prefix, String fromKey) {
        Page topPage = getRootPage();
        Page[] pages = new Page[topPage.getHeight() + 1];
        int[] nextRowIndexes = new int[pages.length];
        return new AbstractIterator<>() {
            private int level = enterPage(topPage);

            private int enterPage(Page page) {
                int rowIndex = page.getHeight() > 0 ? page.findChildIndex(fromKey) : page.searchKey(fromKey);
                pages[page.getHeight()] = page;
                nextRowIndexes[page.getHeight()] = rowIndex < 0 ? -rowIndex - 1 : rowIndex;
                return page.getHeight();
            }

            @Override
            protected Map.@Nullable Entry<String, String> computeNext() {
                while (level < pages.length) {
                    if (nextRowIndexes[level] == pages[level].getRowCount()) {
                        level++;
                    } else if (level > 0) {
                        level = enterPage(getPage(pages[level].getChildPageNumber(nextRowIndexes[level]++)));
                    } else {
                        Map.Entry<String, String> row = pages[0].getRow(nextRowIndexes[0]++);
                        return row.getKey().startsWith(prefix) ? row : endOfData();
                    }
                }
                return endOfData();
            }
        };
    }

    private Page getRootPage() {
        Page page = rootPage;
        if (page == null) {
            page = loadPage(ROOT_PAGE);
            rootPage = page;
        }
        return page;
    }

    private Page getPage(int pageNumber) {
        return pageNumber < 0 ? innerPages.computeIfAbsent(pageNumber, this::loadPage) : loadPage(pageNumber);
    }

    private Page loadPage(int pageNumber) {
        FileInfo file = filesByPageNumber.computeIfAbsent(pageNumber, fileLookup::apply);
        return pageCache.getPage(file.hash(), () -> new Page(file.path(), new String(reader.apply(file), UTF_8)));
    }
}
