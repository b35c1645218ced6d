package dev.configtranslator.daemon.loop;

/** An idempotent task that always acts on the latest state. */
public interface Job {
    /** The result of a run that did not throw. */
    enum Outcome {
        DONE,
        /** The run completed partially, and the remaining work should be retried soon. */
        UNFINISHED,
        /** The job is waiting for other replicas or for a deadline, and can poll for that cheaply. */
        WATCHING,
        /** The job cannot start yet, which counts as neither success nor failure. */
        WAITING
    }

    /**
     * If {@code triggered} is true, a change is known to have occurred, so the job must not skip work based on a cheap
     * poll.
     */
    Outcome run(boolean triggered);

    /** Returns false for a job that must run at its interval even after failures. */
    default boolean usesBackoff() {
        return true;
    }

    /** Called from another thread to ask a long run to end early. */
    default void stop() {}

    /** Called at shutdown after the last runs of all jobs, unless this job's run exceeded the grace period. */
    default void onShutdown() {}
}
