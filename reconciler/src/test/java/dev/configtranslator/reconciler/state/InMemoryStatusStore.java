package dev.configtranslator.reconciler.state;

import com.google.common.collect.Sets;
import dev.configtranslator.model.manifest.DeviceId;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A {@link StatusStore} that keeps its whole history in memory. */
public final class InMemoryStatusStore implements StatusStore {
    private static final MemorySnapshot EMPTY =
            new MemorySnapshot(0, new TreeMap<>(), Map.of(), PauseState.NONE, RolloutState.EMPTY, 0);

    private final InstantSource clock;
    private final List<MemoryRevision> revisions = new ArrayList<>();

    /** {@code clock} supplies the times of the revisions. */
    public InMemoryStatusStore(InstantSource clock) {
        this.clock = clock;
    }

    @Override
    public synchronized StatusSnapshot readSnapshot() {
        return revisions.isEmpty() ? EMPTY : revisions.getLast().snapshot();
    }

    @Override
    public synchronized StatusSnapshot commitChange(
            StatusSnapshot base, Function<StatusSnapshot, StatusChange> planner) {
        var parent = (MemorySnapshot) base;
        StatusChange change = planner.apply(parent);
        MemorySnapshot snapshot = parent.withChange(change);
        if (snapshot.commitNumber() == parent.commitNumber()) {
            return parent;
        }
        if (parent.commitNumber() != revisions.size()) {
            return commitChange(readSnapshot(), planner);
        }
        revisions.add(new MemoryRevision(snapshot, parent, clock.instant(), change));
        return snapshot;
    }

    @Override
    public synchronized Stream<StatusRevision> streamHistory(StatusSnapshot newest) {
        return List.<StatusRevision>copyOf(revisions.subList(0, ((MemorySnapshot) newest).commitNumber()))
                .reversed()
                .stream();
    }

    /** A commit number counts from 1, and serves as the id of a snapshot and as the hash of what that commit wrote. */
    private record MemorySnapshot(
            int commitNumber,
            SortedMap<DeviceId, DeviceRecord> records,
            Map<DeviceId, Integer> recordCommitNumbers,
            PauseState pauses,
            RolloutState rolloutState,
            int rolloutCommitNumber)
            implements StatusSnapshot {
        /** Returns this snapshot if {@code change} is empty. */
        MemorySnapshot withChange(StatusChange change) {
            PauseState newPauses = Objects.requireNonNullElse(change.pauses(), pauses);
            RolloutState newState = Objects.requireNonNullElse(change.rolloutState(), rolloutState);
            if (change.records().isEmpty() && newPauses.equals(pauses) && newState.equals(rolloutState)) {
                return this;
            }
            int newNumber = commitNumber + 1;
            var newRecords = new TreeMap<>(records);
            var newRecordNumbers = new HashMap<>(recordCommitNumbers);
            for (StatusChange.RecordChange recordChange : change.records()) {
                newRecords.compute(recordChange.id(), (_, _) -> recordChange.newRecord());
                newRecordNumbers.compute(
                        recordChange.id(), (_, _) -> recordChange.newRecord() == null ? null : newNumber);
            }
            return new MemorySnapshot(
                    newNumber,
                    newRecords,
                    newRecordNumbers,
                    newPauses,
                    newState,
                    newState.equals(rolloutState) ? rolloutCommitNumber : newNumber);
        }

        private static Optional<String> formatCommitNumber(int number) {
            return number == 0 ? Optional.empty() : Optional.of("status-" + number);
        }

        @Override
        public Optional<String> findId() {
            return formatCommitNumber(commitNumber);
        }

        @Override
        public SortedMap<DeviceId, DeviceRecord> readRecords() {
            return Collections.unmodifiableSortedMap(records);
        }

        @Override
        public DeviceRecord findRecord(DeviceId id) {
            return records.get(id);
        }

        @Override
        public Optional<String> findRecordHash(DeviceId id) {
            return formatCommitNumber(recordCommitNumbers.getOrDefault(id, 0));
        }

        @Override
        public PauseState readPauses() {
            return pauses;
        }

        @Override
        public RolloutState readRolloutState() {
            return rolloutState;
        }

        @Override
        public Optional<String> findRolloutStateHash() {
            return formatCommitNumber(rolloutCommitNumber);
        }
    }

    private record MemoryRevision(MemorySnapshot snapshot, MemorySnapshot parent, Instant time, StatusChange change)
            implements StatusRevision {
        @Override
        public StatusSnapshot getSnapshot() {
            return snapshot;
        }

        @Override
        public StatusSnapshot getParent() {
            return parent;
        }

        @Override
        public Instant getTime() {
            return time;
        }

        @Override
        public StatusOperation getOperation() {
            return change.operation();
        }

        @Override
        public List<DeviceId> findRemovedDevices() {
            return List.copyOf(Sets.difference(
                    parent.records().keySet(), snapshot.records().keySet()));
        }

        @Override
        public AuditLogEntry readAuditLogEntry(DeviceId id) {
            return change.records().reversed().stream()
                    .filter(recordChange -> recordChange.id().equals(id))
                    .map(StatusChange.RecordChange::logEntry)
                    .findFirst()
                    .orElse(AuditLogEntry.EMPTY);
        }
    }
}
