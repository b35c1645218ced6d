package dev.configtranslator.git.repository;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.IncorrectObjectTypeException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

/** The commit graph of a cache. The cache starts as a shallow clone of the tip, and is deepened on demand. */
final class CommitGraph implements CommitHistory {
    private static final int DEPTH_GROWTH_FACTOR = 4;

    private final CacheRepository cache;
    private final Object remoteLock;
    private final DepthFetcher fetchToDepth;
    private final String tipRef;

    interface DepthFetcher {
        Optional<ObjectId> fetch(int depth) throws IOException;
    }

    /**
     * {@code tipRef} is a ref of the cache. {@code fetchToDepth} fetches its branch to a given depth and returns the
     * current remote tip; it is called with {@code remoteLock} held.
     */
    CommitGraph(CacheRepository cache, Object remoteLock, String tipRef, DepthFetcher fetchToDepth) {
        this.cache = cache;
        this.remoteLock = remoteLock;
        this.tipRef = tipRef;
        this.fetchToDepth = fetchToDepth;
    }

    @Override
    public Optional<Snapshot> findSnapshot(String id) {
        try {
            return ObjectId.isId(id)
                    ? findCommit(ObjectId.fromString(id)).map(commit -> new Snapshot(cache, commit))
                    : Optional.empty();
        } catch (IOException e) {
            throw new CacheException(e);
        }
    }

    @Override
    public List<CommitMetadata> getCommitsBetween(Snapshot older, Snapshot newer) {
        try {
            return walkRange(requireNonNull(older.getCommit()), requireNonNull(newer.getCommit())).stream()
                    .map(CommitMetadata::of)
                    .toList();
        } catch (IOException e) {
            throw new CacheException(e);
        }
    }

    /** Returns the first-parent history, starting at {@code newest}. */
    Stream<CommitWithParent> streamFirstParentHistory(Snapshot newest) {
        return Stream.iterate(
                resolveParent(newest),
                revision -> revision.commit().exists(),
                revision -> resolveParent(revision.parent()));
    }

    private CommitWithParent resolveParent(Snapshot snapshot) {
        try {
            RevCommit commit = snapshot.getCommit();
            // A commit at the shallow boundary is parsed as having no parents.
            while (commit != null && commit.getParentCount() == 0) {
                commit = findCommit(commit.copy()).orElseThrow();
                if (commit.getParentCount() == 0
                        && !(cache.getObjectDatabase().getShallowCommits().contains(commit) && deepenHistory())) {
                    commit = null;
                }
            }
            return new CommitWithParent(
                    snapshot,
                    new Snapshot(
                            cache,
                            commit == null
                                    ? null
                                    : findCommit(commit.getParent(0).copy()).orElse(null)));
        } catch (IOException e) {
            throw new CacheException(e);
        }
    }

    private Optional<RevCommit> findCommit(ObjectId id) throws IOException {
        if (!cache.getObjectDatabase().has(id)) {
            synchronized (remoteLock) {
                while (!cache.getObjectDatabase().has(id) && deepenHistory()) {
                    // Each iteration fetches more history.
                }
            }
        }

        try (var walk = new RevWalk(cache)) {
            return Optional.of(walk.parseCommit(id));
        } catch (MissingObjectException | IncorrectObjectTypeException _) {
            return Optional.empty();
        }
    }

    private List<RevCommit> walkRange(ObjectId olderId, ObjectId newerId) throws IOException {
        while (true) {
            try (var walk = new RevWalk(cache)) {
                walk.markStart(walk.parseCommit(newerId));
                walk.markUninteresting(walk.parseCommit(olderId));
                var commits = new ArrayList<RevCommit>();
                for (RevCommit commit = walk.next(); commit != null; commit = walk.next()) {
                    commits.add(commit);
                }
                // A parentless commit reached before olderId may be a shallow boundary, in the history of either
                // commit.
                if (commits.stream().allMatch(commit -> commit.getParentCount() > 0) || !deepenHistory()) {
                    return commits;
                }
            } catch (MissingObjectException e) {
                // A JGit server also sends commits beyond the shallow boundary, without their parents.
                if (!deepenHistory()) {
                    throw e;
                }
            }
        }
    }

    /** Fetches more history. Returns false if there is none. */
    private boolean deepenHistory() throws IOException {
        synchronized (remoteLock) {
            ObjectId tipId = cache.resolve(tipRef);
            CachedHistory previousHistory = tipId == null ? new CachedHistory(0, false) : measureHistory(tipId);
            // Depth is counted from the remote tip, which may have advanced by any number of commits.
            for (long depth = previousHistory.commitCount() == 1
                            ? 2
                            : (long) previousHistory.commitCount() * DEPTH_GROWTH_FACTOR;
                    previousHistory.isShallow();
                    depth *= DEPTH_GROWTH_FACTOR) {
                Optional<ObjectId> remoteTip = fetchToDepth.fetch(Ints.saturatedCast(depth));
                CachedHistory currentHistory = measureHistory(requireNonNull(tipId));
                if (currentHistory.commitCount() > previousHistory.commitCount() || !currentHistory.isShallow()) {
                    return true;
                }
                if (remoteTip.isEmpty() || measureHistory(remoteTip.get()).commitCount() < depth) {
                    break;
                }
            }
            return false;
        }
    }

    /** The number of cached commits reachable from one commit, and whether they include a shallow boundary. */
    private record CachedHistory(int commitCount, boolean isShallow) {}

    private CachedHistory measureHistory(ObjectId newest) throws IOException {
        Set<ObjectId> shallowCommits = cache.getObjectDatabase().getShallowCommits();
        try (var walk = new RevWalk(cache)) {
            walk.markStart(walk.parseCommit(newest));
            int commitCount = 0;
            boolean isShallow = false;
            for (RevCommit commit = walk.next(); commit != null; commit = walk.next(), commitCount++) {
                isShallow |= shallowCommits.contains(commit);
            }
            return new CachedHistory(commitCount, isShallow);
        }
    }
}
