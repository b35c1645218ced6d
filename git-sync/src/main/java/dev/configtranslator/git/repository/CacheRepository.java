package dev.configtranslator.git.repository;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.file.FileInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.jspecify.annotations.Nullable;

/** The bare repository behind a {@link Mirror}. */
final class CacheRepository extends FileRepository {
    private static final int LARGE_TREE_ENTRY_COUNT = 5000;
    private static final ScopedValue<PushObjectSet> CURRENT_PUSH_OBJECTS = ScopedValue.newInstance();

    // Readers are pooled because each caches delta bases, which adjacent files share.
    private final BlockingDeque<ObjectReader> idleReaders = new LinkedBlockingDeque<>(4);
    // Large trees are cached because the daemon's next run compares a flat services directory with its previous
    // version.
    private final com.google.common.cache.Cache<ObjectId, RawTree> largeTrees = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(2)
            .softValues()
            .build();
    private @Nullable PartialCloneFetcher blobFetcher;

    CacheRepository(Path directory) throws IOException {
        super(new FileRepositoryBuilder()
                .setGitDir(directory.toFile())
                .setBare()
                .setup());
        if (!getObjectDatabase().exists()) {
            throw new IOException(directory + " is not a Git repository");
        }
    }

    @Override
    public ObjectReader newObjectReader() {
        return CURRENT_PUSH_OBJECTS.isBound()
                ? CURRENT_PUSH_OBJECTS.get().wrapReader(super.newObjectReader())
                : super.newObjectReader();
    }

    /** Runs {@code push} so that it sends exactly {@code pushObjects}. */
    static <T> T runWithPushObjects(PushObjectSet pushObjects, ScopedValue.CallableOp<T, IOException> push)
            throws IOException {
        return ScopedValue.where(CURRENT_PUSH_OBJECTS, pushObjects).call(push);
    }

    /** Returns the object's content, or null if it is larger than {@code maxBytes}. */
    byte @Nullable [] readObject(ObjectId id, int type, int maxBytes) throws IOException {
        ObjectReader reader = Objects.requireNonNullElseGet(idleReaders.pollFirst(), super::newObjectReader);
        try {
            reader.setStreamFileThreshold(
                    type == Constants.OBJ_TREE ? maxBytes : Math.min(maxBytes, InputLimits.MAX_FILE_BYTES));
            ObjectLoader object = reader.open(id, type);
            return object.getSize() > maxBytes ? null : object.getCachedBytes(maxBytes);
        } finally {
            if (!idleReaders.offerFirst(reader)) {
                reader.close();
            }
        }
    }

    RawTree readTree(ObjectId id) throws IOException {
        RawTree tree = largeTrees.getIfPresent(id);
        if (tree == null) {
            tree = new RawTree(requireNonNull(readObject(id, Constants.OBJ_TREE, Integer.MAX_VALUE)));
            if (tree.size() > LARGE_TREE_ENTRY_COUNT) {
                largeTrees.put(id.copy(), tree);
            }
        }
        return tree;
    }

    void setBlobFetcher(PartialCloneFetcher fetcher) {
        blobFetcher = fetcher;
    }

    boolean isPartialClone() {
        return blobFetcher != null;
    }

    /** Fetches the blob of {@code file} if this is a partial clone that lacks it. */
    void ensureBlobPresent(Snapshot snapshot, FileInfo file) throws IOException {
        if (blobFetcher != null) {
            blobFetcher.fetchBlob(snapshot, file);
        }
    }
}
