package dev.configtranslator.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.google.common.collect.Streams;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.manifest.StateFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sorted string map, stored as a log-structured merge tree of {@link TableSegment}s in which newer segments override
 * older ones. A run writes its changes as a new segment, merged with those at most {@code GROWTH_FACTOR} times as
 * large, so each row is rewritten only a few times and there are few segments. Safe for concurrent reads while no
 * thread writes.
 */
public final class LsmTable {
    private static final int MAX_PAGE_CHARACTERS = 8_000;
    private static final int GROWTH_FACTOR = 2;
    /** The size that a tombstone counts as, so that it is soon merged with the row that it deletes. */
    private static final int TOMBSTONE_SIZE = 200;

    private static final Pattern SEGMENT_LIST_LINE = Pattern.compile("(\\d{1,9})\t(\\d{1,15})");

    private final FileEdits edits;
    private final String directory;
    private final PageCache pageCache;
    private final int maxPageCharacters;
    private final Supplier<List<StoredSegment>> segments = Suppliers.memoize(this::loadSegments);
    /** The unwritten changes, by escaped key. */
    private final NavigableMap<String, String> pendingRows = new TreeMap<>();

    private @Nullable SpilledSegments spilledSegments;
    private long spilledSize;

    private record StoredSegment(int number, long estimatedSize, TableSegment segment) {}

    public LsmTable(FileEdits edits, String directory, PageCache pageCache) {
        this(edits, directory, pageCache, MAX_PAGE_CHARACTERS);
    }

    LsmTable(FileEdits edits, String directory, PageCache pageCache, int maxPageCharacters) {
        this.pageCache = pageCache;
        this.edits = edits;
        this.directory = directory;
        this.maxPageCharacters = maxPageCharacters;
    }

    /**
     * Returns an empty table that is never flushed. It spills to the content store of {@code edits}, and changes no
     * file.
     */
    public static LsmTable createTemporary(FileEdits edits, PageCache pageCache) {
        return new LsmTable(
                new FileEdits(
                        new MemoryTree(Map.of()),
                        edits::storeContent,
                        edits.canLoadContent() ? edits::loadContent : null),
                "temporary",
                pageCache);
    }

    private String getSegmentListPath() {
        return directory + "/layers.tsv";
    }

    /** Returns the stored segments, newest first. */
    private List<StoredSegment> loadSegments() {
        FileInfo file = edits.getBase().findFile(getSegmentListPath());
        if (file == null && edits.getBase().hasDirectory(directory)) {
            throw StateFormat.createCorruptionError(getSegmentListPath(), "it is missing");
        }
        var storedSegments = new ArrayList<StoredSegment>();
        for (String line : file == null
                ? List.<String>of()
                : new String(edits.getBase().readBytes(file), UTF_8).lines().toList()) {
            Matcher lineMatcher = SEGMENT_LIST_LINE.matcher(line);
            if (!lineMatcher.matches()) {
                throw StateFormat.createCorruptionError(
                        getSegmentListPath(), "a line is not a segment number and size");
            }
            storedSegments.add(new StoredSegment(
                    Integer.parseInt(lineMatcher.group(1)),
                    Long.parseLong(lineMatcher.group(2)),
                    TableSegment.open(edits.getBase(), directory + "/" + lineMatcher.group(1), pageCache)));
        }
        // Segments are numbered consecutively down to 0, so a truncated list is detected.
        if (file != null
                && !IntStream.range(0, Math.max(1, storedSegments.size()))
                        .allMatch(i -> i < storedSegments.size()
                                && storedSegments.get(i).number() == storedSegments.size() - 1 - i)) {
            throw StateFormat.createCorruptionError(getSegmentListPath(), "a segment is missing from it");
        }
        return storedSegments;
    }

    public @Nullable String get(String key) {
        String escapedKey = Page.escapeKey(key);
        String value = pendingRows.get(escapedKey);
        value = value != null ? value : getSegmentValue(escapedKey);
        return value.equals(Page.TOMBSTONE) ? null : value;
    }

    /** Returns the value of {@code key} ignoring {@code pendingRows}, or {@link Page#TOMBSTONE} if there is none. */
    private String getSegmentValue(String key) {
        for (TableSegment segment :
                spilledSegments == null ? List.<TableSegment>of() : spilledSegments.getSegmentsForKey(key)) {
            String value = segment.get(key);
            if (value != null) {
                return value;
            }
        }
        for (StoredSegment storedSegment : segments.get()) {
            String value = storedSegment.segment().get(key);
            if (value != null) {
                return value;
            }
        }
        return Page.TOMBSTONE;
    }

    /** Lazily returns the rows whose keys start with {@code prefix}, with the prefix removed from the keys. */
    public Stream<Map.Entry<String, String>> stream(String prefix) {
        return stream(prefix, "");
    }

    /** Returns only the rows whose key without {@code prefix} is at least {@code fromKey}. */
    public Stream<Map.Entry<String, String>> stream(String prefix, String fromKey) {
        String escapedPrefix = Page.escapeKey(prefix);
        return Streams.stream(mergeRows(escapedPrefix, escapedPrefix + Page.escapeKey(fromKey), segments.get(), false))
                .map(row ->
                        Map.entry(Page.unescapeKey(row.getKey().substring(escapedPrefix.length())), row.getValue()));
    }

    public SortedMap<String, String> scan(String prefix) {
        var valuesByKey = new TreeMap<String, String>();
        stream(prefix).forEach(row -> valuesByKey.put(row.getKey(), row.getValue()));
        return valuesByKey;
    }

    /** Merges the pending and spilled changes with {@code storedSegments}. The newest row of each key is used. */
    private Iterator<Map.Entry<String, String>> mergeRows(
            String prefix, String fromKey, List<StoredSegment> storedSegments, boolean includeTombstones) {
        var sources = new ArrayList<PeekingIterator<Map.Entry<String, String>>>();
        Consumer<Iterator<Map.Entry<String, String>>> addSource = rows -> {
            if (rows.hasNext()) {
                sources.add(Iterators.peekingIterator(rows));
            }
        };
        addSource.accept(pendingRows
                .subMap(fromKey, prefix + Character.MAX_VALUE)
                .entrySet()
                .iterator());
        (spilledSegments == null ? List.<TableSegment>of() : spilledSegments.getSegmentsForPrefix(prefix))
                .forEach(segment -> addSource.accept(segment.iterateRows(prefix, fromKey)));
        storedSegments.forEach(
                storedSegment -> addSource.accept(storedSegment.segment().iterateRows(prefix, fromKey)));
        var queue = new PriorityQueue<Integer>(Comparator.comparing(
                        (Integer sourceIndex) -> sources.get(sourceIndex).peek().getKey())
                .thenComparing(Comparator.naturalOrder()));
        IntStream.range(0, sources.size()).forEach(queue::add);
        return new AbstractIterator<>() {
            private @Nullable String previousKey;

            @Override
            protected Map.@Nullable Entry<String, String> computeNext() {
                for (Integer sourceIndex = queue.poll(); sourceIndex != null; sourceIndex = queue.poll()) {
                    Map.Entry<String, String> row = sources.get(sourceIndex).next();
                    if (sources.get(sourceIndex).hasNext()) {
                        queue.add(sourceIndex);
                    }
                    boolean isNewest = !row.getKey().equals(previousKey);
                    previousKey = row.getKey();
                    if (isNewest && (includeTombstones || !row.getValue().equals(Page.TOMBSTONE))) {
                        return row;
                    }
                }
                return endOfData();
            }
        };
    }

    /** {@code value} must not contain a line break. */
    public void put(String key, String value) {
        pendingRows.put(Page.escapeKey(key), value);
    }

    public void remove(String key) {
        put(key, Page.TOMBSTONE);
    }

    /** Removes the pending rows that equal the stored value, and returns the estimated size of the others. */
    private long pruneUnchangedRows() {
        List<String> unchangedKeys = List.copyOf(pendingRows.entrySet()).parallelStream()
                .filter(row -> row.getValue().equals(getSegmentValue(row.getKey())))
                .map(Map.Entry::getKey)
                .toList();
        unchangedKeys.forEach(pendingRows::remove);
        return pendingRows.entrySet().stream()
                .mapToLong(LsmTable::estimateRowSize)
                .sum();
    }

    private static long estimateRowSize(Map.Entry<String, String> row) {
        return row.getKey().length()
                + (row.getValue().equals(Page.TOMBSTONE)
                        ? TOMBSTONE_SIZE
                        : row.getValue().length() + 2L);
    }

    /**
     * Spills the pending changes if there are more than {@code maxRows} and {@code edits} can load them again. {@code
     * expectedSpillCount} estimates the ratio of the run's total changes to the pending ones, and sizes the Bloom
     * filter.
     */
    public void spillChanges(int maxRows, int expectedSpillCount) {
        long estimatedSize = pendingRows.size() > maxRows && edits.canLoadContent() ? pruneUnchangedRows() : 0;
        if (estimatedSize > 0) {
            spilledSegments = spilledSegments != null
                    ? spilledSegments
                    : new SpilledSegments((long) pendingRows.size() * expectedSpillCount, pageCache);
            spilledSegments.addSegment(pendingRows, edits, maxPageCharacters);
            spilledSize += estimatedSize;
            pendingRows.clear();
        }
    }

    /** Writes the changes. The table must not be used afterwards. */
    public void flush() {
        long estimatedSize = pruneUnchangedRows() + spilledSize;
        if (estimatedSize == 0) {
            return;
        }
        List<StoredSegment> allSegments = segments.get();
        int mergedCount = 0;
        while (mergedCount < allSegments.size()
                && allSegments.get(mergedCount).estimatedSize()
                        <= Math.max(GROWTH_FACTOR * estimatedSize, 4L * maxPageCharacters)) {
            estimatedSize += allSegments.get(mergedCount++).estimatedSize();
        }
        List<StoredSegment> retainedSegments = allSegments.subList(mergedCount, allSegments.size());
        long[] writtenSize = {0};
        Map<Integer, String> pageHashes = TableSegmentWriter.writeRows(
                Iterators.transform(
                        mergeRows("", "", allSegments.subList(0, mergedCount), !retainedSegments.isEmpty()), row -> {
                            writtenSize[0] += estimateRowSize(row);
                            return row;
                        }),
                edits,
                maxPageCharacters);
        allSegments
                .subList(0, mergedCount)
                .forEach(storedSegment -> edits.getBase()
                        .listFiles(directory + "/" + storedSegment.number())
                        .forEach(pageFile -> edits.deleteFile(pageFile.path())));
        pageHashes.forEach((pageNumber, hash) ->
                edits.putHash(TableSegment.getPagePath(directory + "/" + retainedSegments.size(), pageNumber), hash));
        if (pageHashes.isEmpty()) {
            edits.deleteFile(getSegmentListPath());
        } else {
            edits.writeText(
                    getSegmentListPath(),
                    retainedSegments.stream()
                            .map(storedSegment -> storedSegment.number() + "\t" + storedSegment.estimatedSize() + "\n")
                            .collect(Collectors.joining(
                                    "", retainedSegments.size() + "\t" + writtenSize[0] + "\n", "")));
        }
        pendingRows.clear();
        spilledSegments = null;
    }
}
