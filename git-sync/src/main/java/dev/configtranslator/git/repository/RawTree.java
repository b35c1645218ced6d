package dev.configtranslator.git.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.util.Paths;
import org.eclipse.jgit.util.RawParseUtils;
import org.jspecify.annotations.Nullable;

/**
 * A Git tree object, searched in its serialized form, so that a directory of a million files is never parsed into
 * objects.
 */
final class RawTree {
    static final RawTree EMPTY = new RawTree(new byte[0]);

    private static final int MIN_ENTRY_BYTES = 28;

    private final byte[] raw;
    private final int[] entryOffsets;

    /** A file, link, submodule or directory. The name is kept as bytes, because Git does not specify an encoding. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are compared only with ORDER.
    record Entry(byte[] name, int mode, ObjectId id) {
        static final Comparator<Entry> ORDER =
                (a, b) -> Paths.compare(a.name, 0, a.name.length, a.mode, b.name, 0, b.name.length, b.mode);

        boolean isDirectory() {
            return FileMode.TREE.equals(mode);
        }

        String decodeName() {
            return RawParseUtils.decode(name);
        }
    }

    RawTree(byte[] raw) {
        this.raw = raw;
        int[] offsets = new int[raw.length / MIN_ENTRY_BYTES + 2];
        int count = 0;
        for (int offset = 0;
                offset < raw.length;
                offset = RawParseUtils.next(raw, offset, '\0') + Constants.OBJECT_ID_LENGTH) {
            offsets[count++] = offset;
        }
        offsets[count] = raw.length;
        entryOffsets = Arrays.copyOf(offsets, count + 1);
    }

    int size() {
        return entryOffsets.length - 1;
    }

    Entry get(int index) {
        int nameOffset = RawParseUtils.next(raw, entryOffsets[index], ' ');
        int idOffset = entryOffsets[index + 1] - Constants.OBJECT_ID_LENGTH;
        int mode = 0;
        for (int offset = entryOffsets[index]; offset < nameOffset - 1; offset++) {
            mode = mode * 8 + raw[offset] - '0';
        }
        return new Entry(Arrays.copyOfRange(raw, nameOffset, idOffset - 1), mode, ObjectId.fromRaw(raw, idOffset));
    }

    List<Entry> getEntries() {
        return new AbstractList<>() {
            @Override
            public Entry get(int index) {
                return RawTree.this.get(index);
            }

            @Override
            public int size() {
                return RawTree.this.size();
            }
        };
    }

    @Nullable
    Entry findEntry(String name, boolean isDirectory) {
        int index = indexOf(name.getBytes(UTF_8), isDirectory);
        if (index < 0 && !CharMatcher.ascii().matchesAllOf(name)) {
            // JGit decodes a name that is not valid UTF-8 as Latin-1.
            index = indexOf(name.getBytes(StandardCharsets.ISO_8859_1), isDirectory);
        }
        return index < 0 ? null : get(index);
    }

    /** Returns the index of the entry, or {@code -insertionPoint - 1}, like {@link Arrays#binarySearch}. */
    private int indexOf(byte[] name, boolean isDirectory) {
        var searchKey = new Entry(name, isDirectory ? FileMode.TYPE_TREE : FileMode.TYPE_FILE, ObjectId.zeroId());
        int low = 0;
        int high = size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = Entry.ORDER.compare(get(middle), searchKey);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }

    /** Returns the entries that exist in only one of the two trees, or that differ between them. */
    List<Entry> getDifferingEntries(RawTree other) {
        var differingEntries = new ArrayList<Entry>();
        int index = 0;
        int otherIndex = 0;
        while (index < size() || otherIndex < other.size()) {
            boolean bothHaveEntries = index < size() && otherIndex < other.size();
            int order = bothHaveEntries ? 0 : index < size() ? -1 : 1;
            if (!bothHaveEntries
                    || !Arrays.equals(
                            raw,
                            entryOffsets[index],
                            entryOffsets[index + 1],
                            other.raw,
                            other.entryOffsets[otherIndex],
                            other.entryOffsets[otherIndex + 1])) {
                order = bothHaveEntries ? Entry.ORDER.compare(get(index), other.get(otherIndex)) : order;
                differingEntries.add(order <= 0 ? get(index) : other.get(otherIndex));
            }
            index += order <= 0 ? 1 : 0;
            otherIndex += order >= 0 ? 1 : 0;
        }
        return differingEntries;
    }

    /**
     * Serializes this tree with each of {@code changes} set, or removed if its id is zero. Other entries are copied
     * unchanged.
     */
    byte[] serializeWithChanges(List<Entry> changes) {
        var out = new ByteArrayOutputStream(raw.length + changes.size() * 2 * MIN_ENTRY_BYTES);
        int copiedCount = 0;
        for (Entry change : changes.stream().sorted(Entry.ORDER).toList()) {
            int index = indexOf(change.name(), change.isDirectory());
            int insertionIndex = index < 0 ? -index - 1 : index;
            out.write(raw, entryOffsets[copiedCount], entryOffsets[insertionIndex] - entryOffsets[copiedCount]);
            copiedCount = index < 0 ? insertionIndex : insertionIndex + 1;
            if (!change.id().equals(ObjectId.zeroId())) {
                var entry = new TreeFormatter(change.name().length + MIN_ENTRY_BYTES);
                entry.append(change.name(), FileMode.fromBits(change.mode()), change.id());
                out.writeBytes(entry.toByteArray());
            }
        }
        out.write(raw, entryOffsets[copiedCount], raw.length - entryOffsets[copiedCount]);
        return out.toByteArray();
    }
}
