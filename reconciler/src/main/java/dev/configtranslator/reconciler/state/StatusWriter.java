package dev.configtranslator.reconciler.state;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.DeviceId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes to a {@link StatusStore} on the basis of one snapshot, with many records in each commit. A write succeeds only
 * if what it replaces has not changed since its writer read it. Thread-safe.
 */
public final class StatusWriter {
    private static final int MAX_COMMIT_MESSAGE_LINES = 50;

    private final StatusStore store;
    private final StatusSnapshot base;
    private final PauseState basePauses;
    private final Queue<RecordWrite> writeQueue = new ConcurrentLinkedQueue<>();
    private volatile StatusSnapshot latestSnapshot;
    private @Nullable RolloutState queuedRolloutState;

    /**
     * The replacement of one record.
     *
     * @param expectedRecord the record as the writer read it; its revision is 0 if there was none
     * @param newRecord null deletes the record
     * @param note describes the update in the commit message
     */
    public record RecordUpdate(
            DeviceId id,
            DeviceRecord expectedRecord,
            @Nullable DeviceRecord newRecord,
            String note,
            AuditLogEntry logEntry) {
        public RecordUpdate(DeviceId id, DeviceRecord expectedRecord, @Nullable DeviceRecord newRecord, String note) {
            this(id, expectedRecord, newRecord, note, AuditLogEntry.EMPTY);
        }
    }

    /** Decides what to write in place of an update whose expected record is stale. */
    @FunctionalInterface
    public interface ConflictResolver {
        ConflictResolver KEEP_STORED = _ -> null;

        /** Returns the record to write, or null to keep {@code storedRecord}. */
        @Nullable
        DeviceRecord resolveConflict(@Nullable DeviceRecord storedRecord);
    }

    private record RecordWrite(
            RecordUpdate update,
            StatusOperation operation,
            boolean failsOnNewPause,
            ConflictResolver conflictResolver,
            CompletableFuture<Boolean> result) {}

    public StatusWriter(StatusStore store, StatusSnapshot base) {
        this.store = store;
        this.base = base;
        basePauses = base.readPauses();
        latestSnapshot = base;
    }

    /** Commits an update of the pauses, and returns the resulting state. */
    public synchronized PauseState updatePauses(UnaryOperator<PauseState> update, String message) {
        commitChange(snapshot -> {
            PauseState storedPauses = snapshot.readPauses();
            PauseState newPauses = update.apply(storedPauses);
            return new StatusChange(
                    List.of(),
                    null,
                    newPauses.equals(storedPauses) ? null : newPauses,
                    StatusOperation.UPDATE,
                    message);
        });
        return latestSnapshot.readPauses();
    }

    /** Commits immediately. Returns false if the stored rollout state differs from that of the base snapshot. */
    public synchronized boolean compareAndSetRolloutState(RolloutState newState, String message) {
        var succeeded = new AtomicBoolean();
        commitChange(snapshot -> {
            succeeded.set(snapshot.hasSameRolloutState(base));
            return new StatusChange(
                    List.of(), succeeded.get() ? newState : null, null, StatusOperation.UPDATE, message);
        });
        return succeeded.get();
    }

    /** As {@link #compareAndSetRolloutState}, but deferred to the next commit of records, if there is one. */
    public synchronized void enqueueRolloutState(RolloutState newState) {
        queuedRolloutState = newState;
    }

    /**
     * Commits immediately. Returns false if the stored revision differs from the expected one, or if a pause was added
     * after the base snapshot, which the writer must read first.
     */
    public boolean compareAndSetRecord(RecordUpdate update, StatusOperation operation) {
        var write = new RecordWrite(update, operation, true, ConflictResolver.KEEP_STORED, new CompletableFuture<>());
        writeQueue.add(write);
        synchronized (this) {
            if (!write.result().isDone()) {
                flush();
            }
        }
        if (write.result().isCompletedExceptionally()) {
            Throwables.throwIfUnchecked(write.result().exceptionNow());
        }
        return write.result().resultNow();
    }

    /** Queues {@code update} for the next commit. A new pause does not prevent it. */
    public void enqueueRecordUpdate(RecordUpdate update, ConflictResolver conflictResolver) {
        writeQueue.add(
                new RecordWrite(update, StatusOperation.UPDATE, false, conflictResolver, new CompletableFuture<>()));
    }

    /** Returns the record as of the last commit, or null. */
    public @Nullable DeviceRecord findRecord(DeviceId id) {
        return latestSnapshot.findRecord(id);
    }

    /** Commits all queued writes. Writes that are queued during a commit are batched into the next one. */
    public synchronized void flush() {
        var batch = new ArrayList<RecordWrite>();
        for (RecordWrite write = writeQueue.poll(); write != null; write = writeQueue.poll()) {
            batch.add(write);
        }
        if (batch.isEmpty()) {
            return;
        }
        var outcomes = new boolean[batch.size()];
        try {
            commitChange(snapshot -> planBatch(snapshot, batch, outcomes));
        } catch (RuntimeException e) {
            batch.forEach(write -> write.result().completeExceptionally(e));
            throw e;
        }
        queuedRolloutState = null;
        IntStream.range(0, batch.size()).forEach(i -> batch.get(i).result().complete(outcomes[i]));
    }

    private void commitChange(Function<StatusSnapshot, StatusChange> planner) {
        latestSnapshot = store.commitChange(latestSnapshot, planner);
    }

    /** Sets each element of {@code outcomes} to whether the precondition of that write holds in {@code snapshot}. */
    private StatusChange planBatch(StatusSnapshot snapshot, List<RecordWrite> batch, boolean[] outcomes) {
        boolean newlyPaused = !basePauses
                .reasons()
                .keySet()
                .containsAll(snapshot.readPauses().reasons().keySet());
        var changes = new ArrayList<StatusChange.RecordChange>();
        for (int i = 0; i < batch.size(); i++) {
            RecordWrite write = batch.get(i);
            RecordUpdate update = write.update();
            DeviceRecord storedRecord = snapshot.findRecord(update.id());
            outcomes[i] = (storedRecord == null ? 0 : storedRecord.revision())
                            == update.expectedRecord().revision()
                    && !(write.failsOnNewPause() && newlyPaused);
            DeviceRecord newRecord =
                    outcomes[i] ? update.newRecord() : write.conflictResolver().resolveConflict(storedRecord);
            if (newRecord != null) {
                changes.add(new StatusChange.RecordChange(
                        update.id(),
                        storedRecord,
                        newRecord.withRevisionAfter(Objects.requireNonNullElse(storedRecord, update.expectedRecord())),
                        update.logEntry()));
            } else if (outcomes[i] && storedRecord != null) {
                changes.add(new StatusChange.RecordChange(update.id(), storedRecord, null, AuditLogEntry.EMPTY));
            }
        }
        StatusOperation operation = Collections.max(Lists.transform(batch, RecordWrite::operation));
        return new StatusChange(
                changes,
                queuedRolloutState != null && snapshot.hasSameRolloutState(base) ? queuedRolloutState : null,
                null,
                operation,
                formatCommitMessage(batch, operation));
    }

    private static String formatCommitMessage(List<RecordWrite> batch, StatusOperation operation) {
        return (operation == StatusOperation.ADOPT ? "Adopt on " : "Record ")
                + MessageFormatter.formatCount(batch.size(), "router") + "\n\n"
                + batch.stream()
                        .limit(MAX_COMMIT_MESSAGE_LINES)
                        .map(RecordWrite::update)
                        .map(update -> "- " + update.expectedRecord().identity().name() + ": " + update.note() + "\n")
                        .collect(Collectors.joining());
    }
}
