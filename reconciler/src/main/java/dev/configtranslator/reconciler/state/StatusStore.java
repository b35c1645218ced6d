package dev.configtranslator.reconciler.state;

import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The versioned storage of device records, pauses and the rollout state. Its history is linear, so a commit fences
 * concurrent reconcilers. {@link StatusWriter} implements the compare-and-set rules on top of it. Thread-safe.
 */
public interface StatusStore {
    /** Returns the newest snapshot. */
    StatusSnapshot readSnapshot();

    /**
     * Atomically commits the change that {@code planner} returns for {@code base}. If another commit has followed
     * {@code base}, calls {@code planner} again with the newest snapshot. An empty change commits nothing. Returns the
     * resulting snapshot, after it is durable.
     */
    StatusSnapshot commitChange(StatusSnapshot base, Function<StatusSnapshot, StatusChange> planner);

    /** Returns the revisions up to {@code newest}, newest first. They are read lazily. */
    Stream<StatusRevision> streamHistory(StatusSnapshot newest);
}
