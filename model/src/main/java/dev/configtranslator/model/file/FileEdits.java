package dev.configtranslator.model.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a {@link FileTree}, collected for one commit. Content is stored immediately; only its hash is kept in
 * memory.
 */
public final class FileEdits {
    private static final byte[] DELETED = {};

    private final FileTree base;
    private final Function<byte[], String> contentWriter;
    private final @Nullable Function<String, byte[]> contentReader;
    // Keyed by directory and then by file name, with hashes as bytes, because an initial run may have millions of
    // changes.
    private final Map<String, Map<String, byte[]>> changesByDirectory = new HashMap<>();

    /**
     * {@code contentWriter} must be thread-safe. It stores content and returns the hexadecimal hash that {@code base}
     * would report for it.
     */
    public FileEdits(FileTree base, Function<byte[], String> contentWriter) {
        this(base, contentWriter, null);
    }

    /** {@code contentReader} returns stored content by its hash. */
    public FileEdits(
            FileTree base, Function<byte[], String> contentWriter, @Nullable Function<String, byte[]> contentReader) {
        this.base = base;
        this.contentWriter = contentWriter;
        this.contentReader = contentReader;
    }

    /** Creates edits on an empty tree that discard all content. */
    public static FileEdits createDiscarding() {
        return new FileEdits(new MemoryTree(Map.of()), MemoryTree::computeHash);
    }

    public FileTree getBase() {
        return base;
    }

    public String storeContent(byte[] content) {
        return contentWriter.apply(content);
    }

    public void writeText(String path, String text) {
        putHash(path, storeContent(text.getBytes(UTF_8)));
    }

    public boolean canLoadContent() {
        return contentReader != null;
    }

    public byte[] loadContent(String hash) {
        return requireNonNull(contentReader).apply(hash);
    }

    /** Sets the content of {@code path} to {@code hash}, and returns whether that differs from the base. */
    public boolean putHash(String path, String hash) {
        FileInfo baseFile = base.findFile(path);
        boolean differs =
                baseFile == null || baseFile.link() || !baseFile.hash().equals(hash);
        setChange(path, differs ? HexFormat.of().parseHex(hash) : null);
        return differs;
    }

    public void deleteFile(String path) {
        setChange(path, base.findFile(path) == null ? null : DELETED);
    }

    /** Discards the change to {@code path}, if there is one. */
    public void revertFile(String path) {
        setChange(path, null);
    }

    private void setChange(String path, byte @Nullable [] change) {
        changesByDirectory.compute(FileTree.getParentPath(path), (_, existingFiles) -> {
            Map<String, byte[]> files = existingFiles != null ? existingFiles : new HashMap<>();
            files.compute(FileTree.getFileName(path), (_, _) -> change);
            return files.isEmpty() ? null : files;
        });
    }

    /** Returns the hash of {@code path} after these edits, or empty if the file does not exist. */
    public Optional<String> findHash(String path) {
        byte[] change = changesByDirectory
                .getOrDefault(FileTree.getParentPath(path), Map.of())
                .get(FileTree.getFileName(path));
        return change != null
                ? toHash(change)
                : Optional.ofNullable(base.findFile(path)).map(FileInfo::hash);
    }

    private static Optional<String> toHash(byte[] change) {
        return change.length == 0
                ? Optional.empty()
                : Optional.of(HexFormat.of().formatHex(change));
    }

    /** Returns the directories that directly contain a changed file. */
    public Set<String> getChangedDirectories() {
        return Collections.unmodifiableSet(changesByDirectory.keySet());
    }

    /** Returns the new hash of each changed file in {@code directory} by file name; an empty value means a deletion. */
    public Map<String, Optional<String>> getChangesIn(String directory) {
        return Maps.transformValues(changesByDirectory.getOrDefault(directory, Map.of()), FileEdits::toHash);
    }

    /** Returns the result of {@link #getChangesIn} for all directories, by path. */
    public SortedMap<String, Optional<String>> getChanges() {
        var changesByPath = new TreeMap<String, Optional<String>>();
        getChangedDirectories()
                .forEach(directory -> getChangesIn(directory)
                        .forEach((name, hash) -> changesByPath.put(FileTree.joinPath(directory, name), hash)));
        return changesByPath;
    }

    /** Discards the changes to free memory after they are committed. */
    public void clearChanges() {
        changesByDirectory.clear();
    }
}
