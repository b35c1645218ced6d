package dev.configtranslator.git.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.io.IOException;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

/** The next commit of a branch, built in the cache. */
public final class PendingCommit implements AutoCloseable {
    public static final String AUTHOR = "config-translator";

    private final CacheRepository cache;
    private final Snapshot base;
    private final InstantSource clock;
    private final ParallelPackInserter inserter;

    private final PushObjectSet pushObjects = new PushObjectSet();
    private final FileEdits edits;

    PendingCommit(CacheRepository cache, Snapshot base, InstantSource clock) {
        this.clock = clock;
        this.cache = cache;
        this.base = base;
        inserter = new ParallelPackInserter(cache);
        edits = new FileEdits(
                base, content -> inserter.insert(Constants.OBJ_BLOB, content).name(), this::loadBlob);
    }

    /** Loads a blob. The blob of a file that was only moved is in {@code base}, not in {@code inserter}. */
    private byte[] loadBlob(String hash) {
        ObjectId id = ObjectId.fromString(hash);
        return inserter.contains(id) ? inserter.loadObject(id) : base.readBytes(new FileInfo("", hash, false));
    }

    public Snapshot getBase() {
        return base;
    }

    public FileEdits getEdits() {
        return edits;
    }

    public Snapshot createCommit(String message) {
        var commit = new CommitBuilder();
        var subdirectories = new HashMap<String, Set<String>>();
        for (String directory : edits.getChangedDirectories()) {
            for (String path = directory; !path.isEmpty(); path = FileTree.getParentPath(path)) {
                subdirectories
                        .computeIfAbsent(FileTree.getParentPath(path), _ -> new HashSet<>())
                        .add(path);
            }
        }
        commit.setTreeId(writeTree("", subdirectories));
        pushObjects.setRootTree(commit.getTreeId());
        edits.clearChanges();

        RevCommit parent = base.getCommit();
        if (parent != null) {
            commit.setParentId(parent);
        }
        var author = new PersonIdent(AUTHOR, AUTHOR + "@localhost", clock.instant(), ZoneOffset.UTC);
        commit.setAuthor(author);
        commit.setCommitter(author);
        commit.setMessage(message);
        try (var walk = new RevWalk(cache)) {
            ObjectId id = inserter.insert(Constants.OBJ_COMMIT, commit.build());
            inserter.flush();
            return new Snapshot(cache, walk.parseCommit(id)).withPushObjects(pushObjects);
        } catch (IOException e) {
            throw new CacheException(e);
        }
    }

    /**
     * Writes the tree at {@code path}, after its changed {@code subdirectories}. Returns the zero id if a tree other
     * than the root becomes empty.
     */
    private ObjectId writeTree(String path, Map<String, Set<String>> subdirectories) {
        var entries = new ArrayList<RawTree.Entry>();
        edits.getChangesIn(path).forEach((name, hash) -> {
            ObjectId blob = hash.map(ObjectId::fromString).orElse(ObjectId.zeroId());
            entries.add(createEntry(FileTree.joinPath(path, name), FileMode.REGULAR_FILE, blob));
            // A blob that was not inserted here already exists on the remote.
            if (inserter.contains(blob)) {
                pushObjects.add(FileMode.REGULAR_FILE, blob);
            }
        });
        for (String child : subdirectories.getOrDefault(path, Set.of())) {
            ObjectId tree = writeTree(child, subdirectories);
            entries.add(createEntry(child, FileMode.TREE, tree));
            if (!tree.equals(ObjectId.zeroId())) {
                pushObjects.add(FileMode.TREE, tree);
            }
        }
        byte[] tree = base.getTree(path).serializeWithChanges(entries);
        return tree.length == 0 && !path.isEmpty() ? ObjectId.zeroId() : inserter.insert(Constants.OBJ_TREE, tree);
    }

    private RawTree.Entry createEntry(String path, FileMode mode, ObjectId id) {
        if (mode.equals(FileMode.TYPE_TREE) ? base.findFile(path) != null : base.hasDirectory(path)) {
            throw new EnvironmentException(
                    path + " in the device-configs repository conflicts with a generated file or directory; move it");
        }
        return new RawTree.Entry(FileTree.getFileName(path).getBytes(UTF_8), mode.getBits(), id);
    }

    @Override
    public void close() {
        inserter.close();
    }
}
