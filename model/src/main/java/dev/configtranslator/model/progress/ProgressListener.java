package dev.configtranslator.model.progress;

/** Receives the progress of a long-running task. It may be called from any thread. */
public interface ProgressListener {
    ProgressListener NONE = (_, _, _) -> {};

    /** Reports progress. The task is finished when {@code completedCount} reaches {@code totalCount}. */
    void reportProgress(String taskName, long completedCount, long totalCount);
}
