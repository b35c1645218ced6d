package dev.configtranslator.git.repository;

import com.google.common.base.Splitter;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;

/**
 * Fetches the missing blobs of a partial clone on demand. Each request has a fixed overhead, so it also fetches the
 * files of nearby directories and, after {@code MAX_INCREMENTAL_FETCHES} requests, the whole top-level directory.
 *
 * <p>A blob fetch only adds a pack. It changes neither a ref nor the shallow boundary, so it may run concurrently with
 * the fetches and pushes that {@link Mirror} serializes.
 */
final class PartialCloneFetcher {
    private static final String MARKER_NAME = "partial";
    private static final int MAX_PREFETCH_ENTRIES = 300;
    private static final int MAX_INCREMENTAL_FETCHES = 48;
    /**
     * Tree packs of this size correspond to a few thousand services, whose blobs are faster to fetch in one request.
     */
    private static final long SMALL_CLONE_BYTES = 400_000;

    private final CacheRepository cache;
    private final Function<Repository, RemoteOperations> operationsFactory;
    private int fetchCount;

    PartialCloneFetcher(CacheRepository cache, Function<Repository, RemoteOperations> operationsFactory) {
        this.cache = cache;
        this.operationsFactory = operationsFactory;
    }

    /** Returns the path of the marker whose existence indicates that the cache in {@code directory} may lack blobs. */
    static Path getMarkerPath(Path directory) {
        return directory.resolve(MARKER_NAME);
    }

    /**
     * Fetches all blobs of {@code tree} if the packs of a new partial clone total less than {@code SMALL_CLONE_BYTES}.
     * Returns whether it did.
     */
    boolean fetchAllBlobsIfSmall(ObjectId tree) throws IOException {
        boolean isSmall = cache.getObjectDatabase().getPacks().stream()
                        .mapToLong(pack -> pack.getPackFile().length())
                        .sum()
                < SMALL_CLONE_BYTES;
        if (isSmall) {
            fetchObjects(List.of(tree));
        }
        return isSmall;
    }

    synchronized void fetchBlob(Snapshot snapshot, FileInfo file) throws IOException {
        if (cache.getObjectDatabase().has(ObjectId.fromString(file.hash()))) {
            return;
        }
        var objectIds = new HashSet<>(Set.of(ObjectId.fromString(file.hash())));
        String topLevelDirectory = Splitter.on('/').splitToList(file.path()).getFirst();
        if (++fetchCount > MAX_INCREMENTAL_FETCHES && snapshot.hasDirectory(topLevelDirectory)) {
            objectIds.add(ObjectId.fromString(snapshot.getDirectoryHash(topLevelDirectory)));
        }
        for (String directory = FileTree.getParentPath(file.path());
                !directory.isEmpty() && getRemainingCapacity(snapshot, directory, MAX_PREFETCH_ENTRIES) >= 0;
                directory = FileTree.getParentPath(directory)) {
            snapshot.listFiles(directory).stream()
                    .filter(nearbyFile -> !nearbyFile.link())
                    .forEach(nearbyFile -> objectIds.add(ObjectId.fromString(nearbyFile.hash())));
        }
        fetchObjects(objectIds);
    }

    /**
     * Returns {@code capacity} minus the number of entries below {@code directory}. The result is negative, and
     * inexact, if they exceed {@code capacity}.
     */
    private static int getRemainingCapacity(Snapshot snapshot, String directory, int capacity) {
        int remainingCapacity = capacity - snapshot.getTree(directory).size();
        for (String child : remainingCapacity < 0 ? List.<String>of() : snapshot.listSubdirectories(directory)) {
            remainingCapacity = remainingCapacity < 0
                    ? remainingCapacity
                    : getRemainingCapacity(snapshot, directory + "/" + child, remainingCapacity);
        }
        return remainingCapacity;
    }

    private void fetchObjects(Collection<ObjectId> ids) throws IOException {
        // A repository without refs advertises no commits, so the server does not assume that their blobs are present.
        try (Repository reflessRepository = new FileRepositoryBuilder()
                .setGitDir(cache.getDirectory().toPath().resolve(MARKER_NAME).toFile())
                .setObjectDirectory(cache.getObjectsDirectory())
                .setBare()
                .build()) {
            operationsFactory.apply(reflessRepository).fetchObjects(ids);
        } catch (EnvironmentException e) {
            // Some servers support blob filters but reject requests for single blobs. Reporting this as a cache failure
            // triggers a full clone.
            throw new IOException(e.getMessage(), e);
        }
        // The directory's timestamp resolution may be too coarse for JGit to detect the new pack.
        cache.getObjectDatabase().close();
    }
}
