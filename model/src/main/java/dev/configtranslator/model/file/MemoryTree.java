package dev.configtranslator.model.file;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An in-memory {@link FileTree}. */
public final class MemoryTree implements FileTree {
    private final NavigableMap<String, byte[]> files;

    public MemoryTree(Map<String, byte[]> files) {
        this.files = new TreeMap<>(files);
    }

    public static String computeHash(byte[] content) {
        return Hashing.sha256().hashBytes(content).toString();
    }

    @Override
    public @Nullable FileInfo findFile(String path) {
        byte[] content = files.get(path);
        return content == null ? null : new FileInfo(path, computeHash(content), false);
    }

    @Override
    public boolean hasDirectory(String directory) {
        return !getFilesBelow(directory).isEmpty();
    }

    @Override
    public List<FileInfo> listFiles(String directory) {
        return getFilesBelow(directory).keySet().stream()
                .map(path -> requireNonNull(findFile(path)))
                .toList();
    }

    @Override
    public byte @Nullable [] readBytes(FileInfo file, int maxBytes) {
        byte[] content = requireNonNull(files.get(file.path()));
        return content.length > maxBytes ? null : content;
    }

    private SortedMap<String, byte[]> getFilesBelow(String directory) {
        return directory.isEmpty() ? files : files.subMap(directory + '/', directory + (char) ('/' + 1));
    }
}
