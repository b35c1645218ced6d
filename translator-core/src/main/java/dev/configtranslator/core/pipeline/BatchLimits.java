package dev.configtranslator.core.pipeline;

import dev.configtranslator.model.progress.ProgressListener;

/**
 * The memory limits of a large run.
 *
 * @param batchBytes the number of bytes of resources translated in one batch
 * @param maxRowsInMemory the number of changed rows above which a table spills them
 */
public record BatchLimits(int batchBytes, int maxRowsInMemory, ProgressListener progressListener) {
    public static BatchLimits createDefault(ProgressListener progressListener) {
        return new BatchLimits(1 << 20, 100_000, progressListener);
    }
}
