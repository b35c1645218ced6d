package dev.configtranslator.git.repository;

import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.MessageFormatter;
import java.io.IOException;
import java.util.List;
import org.eclipse.jgit.dircache.DirCacheCheckout;
import org.eclipse.jgit.errors.CheckoutConflictException;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.ObjectWalk;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevObject;
import org.eclipse.jgit.revwalk.RevSort;
import org.eclipse.jgit.revwalk.RevWalk;

/**
 * Advances a checked-out branch together with its work tree. After a plain push, the work tree would appear to revert
 * the pushed commit.
 */
final class CheckedOutBranch {
    private CheckedOutBranch() {}

    static boolean isCheckedOut(Repository repository, String ref) throws IOException {
        return !repository.isBare() && ref.equals(repository.getFullBranch());
    }

    /** Advances {@code ref} to {@code newCommit}. Returns false if it no longer points to {@code expected}. */
    static boolean advanceBranch(
            Repository cache, Repository repository, String ref, ObjectId expected, RevCommit newCommit)
            throws IOException {
        copyObjects(cache, repository, newCommit);

        var index = repository.lockDirCache();
        try (var walk = new RevWalk(repository)) {
            Ref currentRef = repository.exactRef(ref);
            if (!expected.equals(currentRef == null ? ObjectId.zeroId() : currentRef.getObjectId())) {
                return false;
            }
            ObjectId currentTree =
                    currentRef == null ? null : walk.parseCommit(expected).getTree();
            var checkout = new DirCacheCheckout(repository, currentTree, index, newCommit.getTree());
            checkout.setFailOnConflict(true);
            checkout.checkout();
        } catch (CheckoutConflictException e) {
            throw new EnvironmentException(repository.getWorkTree() + " has uncommitted changes to "
                    + MessageFormatter.formatTruncatedList(List.of(e.getConflictingFiles()))
                    + "; commit or discard them, or use a bare repository");
        } finally {
            index.unlock();
        }
        RefUpdate update = repository.updateRef(ref);
        update.setExpectedOldObjectId(expected);
        update.setNewObjectId(newCommit);
        RefUpdate.Result result = update.update();
        return result == RefUpdate.Result.NEW || result == RefUpdate.Result.FAST_FORWARD;
    }

    private static void copyObjects(Repository cache, Repository destination, RevCommit newCommit) throws IOException {
        try (var walk = new ObjectWalk(cache);
                ObjectInserter inserter = destination.newObjectInserter()) {
            RevCommit commit = walk.parseCommit(newCommit);
            walk.markStart(commit);
            if (commit.getParentCount() > 0) {
                walk.markUninteresting(walk.parseCommit(commit.getParent(0)));
            }
            walk.sort(RevSort.BOUNDARY);
            while (walk.next() != null) {
                // Walking the commits queues their trees for nextObject().
            }
            for (RevObject object = commit; object != null; object = walk.nextObject()) {
                inserter.insert(
                        object.getType(), walk.getObjectReader().open(object).getCachedBytes(Integer.MAX_VALUE));
            }
            inserter.flush();
        }
    }
}
