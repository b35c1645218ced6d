package dev.configtranslator.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A view of text files by path, which counts the files that are read. */
record TextTree(SortedMap<String, String> files, AtomicInteger readCount) implements FileTree {
    /** Most files are the same string in every run, and each is hashed once. */
    private static final Map<String, String> HASHES_BY_TEXT = Collections.synchronizedMap(new WeakHashMap<>());

    static String computeHash(String text) {
        String hash = HASHES_BY_TEXT.get(text);
        if (hash == null) {
            hash = Hashing.murmur3_128().hashBytes(text.getBytes(UTF_8)).toString();
            HASHES_BY_TEXT.put(text, hash);
        }
        return hash;
    }

    @Override
    public FileInfo findFile(String path) {
        String text = files.get(path);
        return text == null ? null : new FileInfo(path, computeHash(text), false);
    }

    @Override
    public boolean hasDirectory(String directory) {
        return !getFilesBelow(directory).isEmpty();
    }

    @Override
    public List<FileInfo> listFiles(String directory) {
        return getFilesBelow(directory).keySet().stream().map(this::findFile).toList();
    }

    @Override
    public byte[] readBytes(FileInfo file, int maxBytes) {
        readCount.incrementAndGet();
        byte[] content = files.get(file.path()).getBytes(UTF_8);
        return content.length > maxBytes ? null : content;
    }

    private SortedMap<String, String> getFilesBelow(String directory) {
        return directory.isEmpty() ? files : files.subMap(directory + "/", directory + "0");
    }
}
