package dev.configtranslator.reconciler.pipeline;

import com.google.common.collect.Sets;
import dev.configtranslator.model.manifest.ConfigKey;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Selects the changes for a device's next transaction. A batch is as large as the size limit allows. If the device
 * rejects it, the batch is bisected down to the rejected change, which is excluded so that the others can be applied.
 *
 * @param changeKeys the Configs to write, repair or remove, in order. The cleanup is one more change after them.
 * @param startIndex the batch is the changes from this index up to, but excluding, {@code endIndex}
 * @param rejectedEndIndex the end index of the smallest batch known to contain a rejected change, or 0
 * @param rejectionCount the number of batches that the device has rejected
 */
record BisectingBatcher(
        List<ConfigKey> changeKeys,
        Set<ConfigKey> rejectedKeys,
        int startIndex,
        int endIndex,
        int maxBatchSize,
        int rejectedEndIndex,
        int rejectionCount) {
    /** What a device can reject on its own. */
    sealed interface Change {
        /** The write, repair or removal of one Config. */
        record OfConfig(ConfigKey key) implements Change {}

        /** The deletion of retained paths, which follows all other changes. */
        record Cleanup() implements Change {}
    }

    /** The first batch has all changes. */
    BisectingBatcher(List<ConfigKey> changeKeys) {
        this(changeKeys, Set.of(), 0, changeKeys.size() + 1, Integer.MAX_VALUE, 0, 0);
    }

    private int getChangeCount() {
        return changeKeys.size() + 1;
    }

    private int getBatchSize() {
        return endIndex - startIndex;
    }

    boolean isFinished() {
        return startIndex >= getChangeCount();
    }

    /** Returns the keys of the Configs that the next transaction omits. */
    Set<ConfigKey> getPostponedKeys() {
        var postponedKeys = new HashSet<>(rejectedKeys);
        postponedKeys.addAll(changeKeys.subList(Math.min(endIndex, changeKeys.size()), changeKeys.size()));
        return postponedKeys;
    }

    boolean includesCleanup() {
        return endIndex == getChangeCount();
    }

    int getRemainingCount() {
        return getChangeCount() - startIndex;
    }

    /** Returns the change of a batch that cannot be split. */
    Optional<Change> findSingleChange() {
        return getBatchSize() > 1
                ? Optional.empty()
                : Optional.of(
                        startIndex == changeKeys.size()
                                ? new Change.Cleanup()
                                : new Change.OfConfig(changeKeys.get(startIndex)));
    }

    /**
     * Limits this batch, which must have several changes, and later batches to {@code fraction} of the current size.
     */
    BisectingBatcher shrinkBatch(double fraction) {
        int newSize = Math.clamp((long) (getBatchSize() * fraction), 1, getBatchSize() - 1);
        return new BisectingBatcher(
                changeKeys, rejectedKeys, startIndex, startIndex + newSize, newSize, rejectedEndIndex, rejectionCount);
    }

    BisectingBatcher advanceAfterSuccess() {
        boolean isBisecting = rejectedEndIndex > endIndex;
        int nextEndIndex = isBisecting
                ? endIndex + Math.max(1, (rejectedEndIndex - endIndex) / 2)
                : Math.min(getChangeCount(), endIndex + Math.min(maxBatchSize, 2 * getBatchSize()));
        return new BisectingBatcher(
                changeKeys,
                rejectedKeys,
                endIndex,
                nextEndIndex,
                maxBatchSize,
                isBisecting ? rejectedEndIndex : 0,
                rejectionCount);
    }

    /** Halves the batch, or excludes its change if it has only one. */
    BisectingBatcher advanceAfterRejection() {
        if (getBatchSize() > 1) {
            return new BisectingBatcher(
                    changeKeys,
                    rejectedKeys,
                    startIndex,
                    startIndex + getBatchSize() / 2,
                    maxBatchSize,
                    endIndex,
                    rejectionCount + 1);
        }
        Set<ConfigKey> newRejectedKeys = startIndex == changeKeys.size()
                ? rejectedKeys
                : Set.copyOf(Sets.union(rejectedKeys, Set.of(changeKeys.get(startIndex))));
        // Restarting at size 1 limits a device that rejects everything to one transaction per change.
        return new BisectingBatcher(
                changeKeys,
                newRejectedKeys,
                endIndex,
                Math.min(getChangeCount(), endIndex + 1),
                maxBatchSize,
                0,
                rejectionCount + 1);
    }
}
