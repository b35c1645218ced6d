package dev.configtranslator.git.repository;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;
import org.jspecify.annotations.Nullable;

/**
 * The files of one commit, read directly from the cache. The snapshot of a nonexistent branch has no commit and no
 * files.
 */
public final class Snapshot implements FileTree {
    private final CacheRepository cache;
    private final @Nullable RevCommit commit;
    private final Map<String, RawTree> treesByPath = new ConcurrentHashMap<>();

    private @Nullable PushObjectSet pushObjects;

    Snapshot(CacheRepository cache, @Nullable RevCommit commit) {
        this.cache = cache;
        this.commit = commit;
    }

    Snapshot withPushObjects(PushObjectSet objects) {
        pushObjects = objects;
        return this;
    }

    /**
     * Returns the objects that a push of this new commit sends, and drops the reference to them. It can be called only
     * once.
     */
    PushObjectSet takePushObjects() {
        PushObjectSet objects = requireNonNull(pushObjects);
        pushObjects = null;
        return objects;
    }

    public boolean exists() {
        return commit != null;
    }

    /** Returns the commit hash, or an empty string if there is no commit. */
    public String getId() {
        return commit == null ? "" : commit.name();
    }

    public Instant getDate() {
        return Instant.ofEpochSecond(requireNonNull(commit).getCommitTime());
    }

    public String getMessage() {
        return requireNonNull(commit).getFullMessage();
    }

    @Nullable
    RevCommit getCommit() {
        return commit;
    }

    @Override
    public @Nullable FileInfo findFile(String path) {
        RawTree.Entry entry = getTree(FileTree.getParentPath(path)).findEntry(FileTree.getFileName(path), false);
        return entry == null ? null : toFileInfo(path, entry);
    }

    @Override
    public boolean hasDirectory(String path) {
        return !getDirectoryHash(path).isEmpty();
    }

    /**
     * Returns the tree hash of {@code path}, which changes if and only if its contents do, or an empty string if the
     * directory does not exist.
     */
    public String getDirectoryHash(String path) {
        ObjectId id = findTreeId(path);
        return id == null ? "" : id.name();
    }

    /** Lists the files directly in {@code path}. */
    public List<FileInfo> listDirectFiles(String path) {
        return getTree(path).getEntries().stream()
                .filter(entry -> !entry.isDirectory())
                .map(entry -> toFileInfo(FileTree.joinPath(path, entry.decodeName()), entry))
                .toList();
    }

    /** Lists the names of the directories directly in {@code path}. */
    public List<String> listSubdirectories(String path) {
        return getTree(path).getEntries().stream()
                .filter(RawTree.Entry::isDirectory)
                .map(RawTree.Entry::decodeName)
                .toList();
    }

    @Override
    public List<FileInfo> listFiles(String path) {
        var files = new ArrayList<FileInfo>();
        Deque<String> pendingDirectories = new ArrayDeque<>(List.of(path));
        while (!pendingDirectories.isEmpty()) {
            String parent = pendingDirectories.remove();
            for (RawTree.Entry entry : getTree(parent).getEntries()) {
                String child = FileTree.joinPath(parent, entry.decodeName());
                if (entry.isDirectory()) {
                    pendingDirectories.add(child);
                } else {
                    files.add(toFileInfo(child, entry));
                }
            }
        }
        return files;
    }

    @Override
    public byte @Nullable [] readBytes(FileInfo file, int maxBytes) {
        try {
            cache.ensureBlobPresent(this, file);
            return cache.readObject(ObjectId.fromString(file.hash()), Constants.OBJ_BLOB, maxBytes);

        } catch (IOException e) {
            throw new CacheException(e);
        }
    }

    /** Returns the paths of the files that differ from {@code other}. Trees with equal hashes are not read. */
    public List<String> getPathsChangedSince(Snapshot other) {
        return getPathsChangedSince(other, "");
    }

    /** Returns the paths of the files below {@code directory} that differ from {@code other}. */
    public List<String> getPathsChangedSince(Snapshot other, String directory) {
        var paths = new ArrayList<String>();
        if (!getDirectoryHash(directory).equals(other.getDirectoryHash(directory))) {
            collectChangedPaths(other, directory, paths);
        }
        return paths;
    }

    private void collectChangedPaths(Snapshot other, String path, List<String> changedPaths) {
        for (RawTree.Entry entry : getTree(path).getDifferingEntries(other.getTree(path))) {
            if (entry.isDirectory()) {
                collectChangedPaths(other, FileTree.joinPath(path, entry.decodeName()), changedPaths);
            } else {
                changedPaths.add(FileTree.joinPath(path, entry.decodeName()));
            }
        }
    }

    RawTree getTree(String path) {
        RawTree tree = treesByPath.get(path);
        if (tree == null) {
            ObjectId id = findTreeId(path);
            try {
                tree = id == null ? RawTree.EMPTY : cache.readTree(id);

            } catch (IOException e) {
                throw new CacheException(e);
            }
            treesByPath.put(path, tree);
        }
        return tree;
    }

    private @Nullable ObjectId findTreeId(String path) {
        if (path.isEmpty()) {
            return commit == null ? null : commit.getTree();
        }
        RawTree.Entry entry = getTree(FileTree.getParentPath(path)).findEntry(FileTree.getFileName(path), true);
        return entry == null ? null : entry.id();
    }

    private static FileInfo toFileInfo(String path, RawTree.Entry entry) {
        return new FileInfo(path, entry.id().name(), (entry.mode() & FileMode.TYPE_MASK) != FileMode.TYPE_FILE);
    }
}
