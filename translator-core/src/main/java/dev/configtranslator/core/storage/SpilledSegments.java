package dev.configtranslator.core.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * The changes to an {@link LsmTable} that a very large run has spilled from memory. A Bloom filter indexes their keys,
 * because nearly every lookup is a miss.
 */
final class SpilledSegments {
    private static final int KEYS_PER_ROW = 3;
    private static final double FALSE_POSITIVE_RATE = 0.0002;
    /** The number of leading space-separated tokens of a key that only identify the row type. */
    private static final int ROW_TYPE_TOKENS = 2;

    private static final double SEGMENT_FALSE_POSITIVE_RATE = 0.01;

    private final List<TableSegment> segmentsNewestFirst = new ArrayList<>();

    /** The hash codes of each segment's keys, so that a hit does not load a page of every newer segment. */
    private final Map<TableSegment, BloomFilter<Integer>> keyHashesBySegment = new HashMap<>();

    private final BloomFilter<CharSequence> keyFilter;
    private final PageCache pageCache;

    SpilledSegments(long expectedRowCount, PageCache pageCache) {
        this.pageCache = pageCache;
        keyFilter = BloomFilter.create(
                Funnels.unencodedCharsFunnel(), expectedRowCount * KEYS_PER_ROW, FALSE_POSITIVE_RATE);
    }

    void addSegment(SortedMap<String, String> rows, FileEdits edits, int maxPageCharacters) {
        Map<Integer, String> hashes =
                TableSegmentWriter.writeRows(rows.entrySet().iterator(), edits, maxPageCharacters);
        segmentsNewestFirst.addFirst(new TableSegment(
                pageNumber -> new FileInfo("", requireNonNull(hashes.get(pageNumber)), false),
                file -> edits.loadContent(file.hash()),
                pageCache));
        BloomFilter<Integer> keyHashes =
                BloomFilter.create(Funnels.integerFunnel(), rows.size(), SEGMENT_FALSE_POSITIVE_RATE);
        keyHashesBySegment.put(segmentsNewestFirst.getFirst(), keyHashes);
        String previousKey = "";
        for (String key : rows.keySet()) {
            keyHashes.put(key.hashCode());
            keyFilter.put(key);
            for (int end = getMinIndexedPrefixLength(key); end > 0; end = key.indexOf(' ', end) + 1) {
                if (!previousKey.regionMatches(0, key, 0, end)) {
                    keyFilter.put(key.substring(0, end));
                }
            }
            previousKey = key;
        }
    }

    /**
     * Returns the length of the first {@code ROW_TYPE_TOKENS} tokens of {@code key} with their spaces, or 0 if it has
     * no further token.
     */
    private static int getMinIndexedPrefixLength(String key) {
        int end = 0;
        for (int tokenIndex = 0; tokenIndex < ROW_TYPE_TOKENS && (tokenIndex == 0 || end > 0); tokenIndex++) {
            end = key.indexOf(' ', end) + 1;
        }
        return end;
    }

    List<TableSegment> getSegmentsForKey(String key) {
        return keyFilter.mightContain(key)
                ? segmentsNewestFirst.stream()
                        .filter(segment ->
                                requireNonNull(keyHashesBySegment.get(segment)).mightContain(key.hashCode()))
                        .toList()
                : List.of();
    }

    List<TableSegment> getSegmentsForPrefix(String prefix) {
        boolean isIndexed = prefix.endsWith(" ") && getMinIndexedPrefixLength(prefix) > 0;
        return isIndexed && !keyFilter.mightContain(prefix) ? List.of() : segmentsNewestFirst;
    }
}
