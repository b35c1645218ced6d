package dev.configtranslator.git.repository;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.zip.Deflater;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectIdSubclassMap;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.jspecify.annotations.Nullable;

/**
 * Inserts the objects of a {@link PendingCommit}. Compression dominates the cost, so concurrent threads write to
 * separate packs.
 */
final class ParallelPackInserter implements AutoCloseable {
    private static final int MAX_PACK_COUNT = 4;

    private record ThreadInserter(ObjectInserter packInserter, Lock lock) {}

    private final List<ThreadInserter> inserters = new ArrayList<>();
    private final ObjectIdSubclassMap<InsertedObject> insertedObjects = new ObjectIdSubclassMap<>();

    @SuppressWarnings("serial") // Never serialized.
    private static final class InsertedObject extends ObjectId {
        final ThreadInserter inserter;

        InsertedObject(ObjectId id, ThreadInserter inserter) {
            super(id);
            this.inserter = inserter;
        }
    }

    ParallelPackInserter(CacheRepository cache) {
        while (inserters.size() < Math.min(MAX_PACK_COUNT, Runtime.getRuntime().availableProcessors())) {
            var packInserter = cache.getObjectDatabase().newPackInserter();
            packInserter.setCompressionLevel(Deflater.BEST_SPEED);
            inserters.add(new ThreadInserter(packInserter, new ReentrantLock()));
        }
    }

    ObjectId insert(int type, byte[] content) {
        ThreadInserter inserter = lockInserter();
        try {
            return registerObject(new InsertedObject(inserter.packInserter().insert(type, content), inserter));
        } catch (IOException e) {
            throw new CacheException(e);
        } finally {
            inserter.lock().unlock();
        }
    }

    private ThreadInserter lockInserter() {
        for (ThreadInserter inserter : inserters) {
            if (inserter.lock().tryLock()) {
                return inserter;
            }
        }
        inserters.getFirst().lock().lock();
        return inserters.getFirst();
    }

    private synchronized InsertedObject registerObject(InsertedObject object) {
        return insertedObjects.addIfAbsent(object);
    }

    private synchronized @Nullable InsertedObject findObject(ObjectId id) {
        return insertedObjects.get(id);
    }

    boolean contains(ObjectId id) {
        return findObject(id) != null;
    }

    byte[] loadObject(ObjectId id) {
        ThreadInserter inserter = requireNonNull(findObject(id)).inserter;
        inserter.lock().lock();
        try (ObjectReader reader = inserter.packInserter().newReader()) {
            return reader.open(id).getCachedBytes(Integer.MAX_VALUE);
        } catch (IOException e) {
            throw new CacheException(e);
        } finally {
            inserter.lock().unlock();
        }
    }

    /**
     * Flushes the first pack, which contains the commit, last, because a cached commit implies that all its objects are
     * cached.
     */
    void flush() throws IOException {
        insertedObjects.clear();
        for (ThreadInserter inserter : inserters.reversed()) {
            inserter.packInserter().flush();
        }
    }

    @Override
    public void close() {
        inserters.forEach(inserter -> inserter.packInserter().close());
    }
}
