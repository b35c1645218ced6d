package dev.configtranslator.git.repository;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.eclipse.jgit.errors.StoredObjectRepresentationNotAvailableException;
import org.eclipse.jgit.internal.storage.pack.CachedPack;
import org.eclipse.jgit.internal.storage.pack.ObjectReuseAsIs;
import org.eclipse.jgit.internal.storage.pack.ObjectToPack;
import org.eclipse.jgit.internal.storage.pack.PackOutputStream;
import org.eclipse.jgit.internal.storage.pack.PackWriter;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.BitmapIndex;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.ProgressMonitor;
import org.eclipse.jgit.lib.TreeFormatter;

/**
 * The objects that a new commit adds. JGit cannot be given this set, and would compute it by reading every tree of the
 * parent commit. During that search, the reader therefore returns a synthetic root tree that lists exactly these
 * objects, and an empty tree for every other id.
 */
final class PushObjectSet {
    private static final byte[] PLACEHOLDER_NAME = {'x'};

    private final TreeFormatter syntheticRootTree = new TreeFormatter();
    private ObjectId rootTreeId = ObjectId.zeroId();

    void add(FileMode mode, ObjectId id) {
        syntheticRootTree.append(PLACEHOLDER_NAME, mode, id);
    }

    void setRootTree(ObjectId tree) {
        rootTreeId = tree;
    }

    ObjectReader wrapReader(ObjectReader delegateReader) {
        return new FilteredObjectReader(delegateReader);
    }

    private final class FilteredObjectReader extends ObjectReader.Filter implements ObjectReuseAsIs {
        private final ObjectReader delegateReader;
        private final ObjectReuseAsIs objectReuse;
        private boolean searching = true;

        FilteredObjectReader(ObjectReader delegateReader) {
            this.delegateReader = delegateReader;
            objectReuse = (ObjectReuseAsIs) delegateReader;
        }

        @Override
        protected ObjectReader delegate() {
            return delegateReader;
        }

        @Override
        public ObjectLoader open(AnyObjectId id, int type) throws IOException {
            return searching && type == Constants.OBJ_TREE
                    ? new ObjectLoader.SmallObject(
                            type, rootTreeId.equals(id) ? syntheticRootTree.toByteArray() : new byte[0])
                    : delegateReader.open(id, type);
        }

        /** JGit calls this after it has determined the objects to send, and before it reads their content. */
        @Override
        public void selectObjectRepresentation(
                PackWriter writer, ProgressMonitor monitor, Iterable<ObjectToPack> objects) throws IOException {
            searching = false;
            objectReuse.selectObjectRepresentation(writer, monitor, objects);
        }

        @Override
        public ObjectToPack newObjectToPack(AnyObjectId id, int type) {
            return objectReuse.newObjectToPack(id, type);
        }

        @Override
        public void writeObjects(PackOutputStream out, List<ObjectToPack> objects) throws IOException {
            objectReuse.writeObjects(out, objects);
        }

        @Override
        public void copyObjectAsIs(PackOutputStream out, ObjectToPack object, boolean validate)
                throws IOException, StoredObjectRepresentationNotAvailableException {
            objectReuse.copyObjectAsIs(out, object, validate);
        }

        @Override
        public void copyPackAsIs(PackOutputStream out, CachedPack pack) throws IOException {
            objectReuse.copyPackAsIs(out, pack);
        }

        @Override
        public Collection<CachedPack> getCachedPacksAndUpdate(BitmapIndex.BitmapBuilder needed) throws IOException {
            return objectReuse.getCachedPacksAndUpdate(needed);
        }
    }
}
