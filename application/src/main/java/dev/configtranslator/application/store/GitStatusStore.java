package dev.configtranslator.application.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.configtranslator.git.repository.CommitWithParent;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.PendingCommit;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.Format1TextCodec;
import dev.configtranslator.reconciler.state.AuditLogEntry;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.PauseState;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.StatusChange;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusRevision;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import dev.configtranslator.reconciler.state.StatusStore;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores the status on a branch of the device-configs repository. A commit is durable when its push has succeeded. */
public final class GitStatusStore implements StatusStore {
    /** The order of the records' directories on the branch. */
    public static final Comparator<DeviceId> DIRECTORY_ORDER = Comparator.comparing(DeviceRecordCodec::getShardedName);

    private static final String OPERATION_TRAILER = "Operation";

    private final Mirror mirror;
    private final String branchName;
    private final DeviceRecordCodec recordCodec;
    private final PauseStateCodec pauseCodec;
    private final RolloutStateCodec rolloutCodec;

    GitStatusStore(Mirror mirror, String outputBranch, String rootDirectory, RepositoryCaches caches) {
        this.mirror = mirror;
        branchName = getBranchName(outputBranch);
        recordCodec = new DeviceRecordCodec(rootDirectory);
        pauseCodec = new PauseStateCodec(rootDirectory);
        rolloutCodec = new RolloutStateCodec(rootDirectory, caches.rolloutStates());
    }

    /**
     * Each device-configs branch has its own status branch, so that reconciling another branch finds no owned
     * configuration to remove.
     */
    static String getBranchName(String outputBranch) {
        return "status/" + outputBranch;
    }

    @Override
    public StatusSnapshot readSnapshot() {
        return new GitSnapshot(mirror.fetchBranch(branchName).tip());
    }

    @Override
    public StatusSnapshot commitChange(StatusSnapshot base, Function<StatusSnapshot, StatusChange> planner) {
        var tip = new AtomicReference<>(base);
        return mirror.retryUntilPushed(() -> {
            StatusSnapshot parent = requireNonNull(tip.get());
            Optional<StatusSnapshot> result = tryPush(((GitSnapshot) parent).commit, planner.apply(parent))
                    .map(GitSnapshot::new);
            if (result.isEmpty()) {
                tip.set(readSnapshot());
            }
            return result;
        });
    }

    /** Returns the new tip, or empty if the branch is no longer at {@code parent}. */
    private Optional<Snapshot> tryPush(Snapshot parent, StatusChange change) {
        try (PendingCommit pendingCommit = mirror.beginCommit(parent)) {
            FileEdits edits = pendingCommit.getEdits();
            change.records().forEach(recordChange -> recordCodec.writeRecord(edits, recordChange));
            Optional.ofNullable(change.rolloutState()).ifPresent(state -> rolloutCodec.writeState(edits, state));
            Optional.ofNullable(change.pauses()).ifPresent(pauses -> pauseCodec.writePauses(edits, pauses));
            if (edits.getChangedDirectories().isEmpty()) {
                return Optional.of(parent);
            }
            // The Write-Id makes the commit unique. Two reconcilers can create identical commits, and a server that
            // receives the same pack twice concurrently fails both pushes.
            Snapshot commit = pendingCommit.createCommit(change.message().strip() + "\n\nWrite-Id: " + UUID.randomUUID()
                    + "\n" + OPERATION_TRAILER + ": " + change.operation().getStoredName() + "\n");
            return mirror.pushCommit(branchName, commit) ? Optional.of(commit) : Optional.empty();
        }
    }

    @Override
    public Stream<StatusRevision> streamHistory(StatusSnapshot newest) {
        return mirror.streamFirstParentHistory(branchName, ((GitSnapshot) newest).commit)
                .map(GitRevision::new);
    }

    private final class GitSnapshot implements StatusSnapshot {
        private final Snapshot commit;

        GitSnapshot(Snapshot commit) {
            this.commit = commit;
        }

        @Override
        public Optional<String> findId() {
            return commit.exists() ? Optional.of(commit.getId()) : Optional.empty();
        }

        @Override
        public SortedMap<DeviceId, DeviceRecord> readRecords() {
            return recordCodec.readRecords(commit);
        }

        @Override
        public @Nullable DeviceRecord findRecord(DeviceId id) {
            return recordCodec.readRecord(commit, id);
        }

        @Override
        public Optional<String> findRecordHash(DeviceId id) {
            return findDirectoryHash(recordCodec.getRecordDirectory(id));
        }

        @Override
        public PauseState readPauses() {
            return pauseCodec.readPauses(commit);
        }

        @Override
        public RolloutState readRolloutState() {
            return rolloutCodec.readState(commit);
        }

        @Override
        public Optional<String> findRolloutStateHash() {
            return findDirectoryHash(rolloutCodec.getDirectory());
        }

        private Optional<String> findDirectoryHash(String directory) {
            return Optional.ofNullable(Strings.emptyToNull(commit.getDirectoryHash(directory)));
        }
    }

    private final class GitRevision implements StatusRevision {
        private final Snapshot commit;
        private final Snapshot parent;

        GitRevision(CommitWithParent revision) {
            commit = revision.commit();
            parent = revision.parent();
        }

        @Override
        public StatusSnapshot getSnapshot() {
            return new GitSnapshot(commit);
        }

        @Override
        public StatusSnapshot getParent() {
            return new GitSnapshot(parent);
        }

        @Override
        public Instant getTime() {
            return commit.getDate();
        }

        /** Release 0.1.0 wrote no trailer, so the operation of its commits is read from their message. */
        @Override
        public StatusOperation getOperation() {
            String trailer = Mirror.readMetadata(commit).findTrailer(OPERATION_TRAILER);
            if (trailer != null) {
                return StoredEnum.findConstant(StatusOperation.class, trailer).orElse(StatusOperation.UPDATE);
            }
            if (Format1TextCodec.isAdoptCommit(commit.getMessage())) {
                return StatusOperation.ADOPT;
            }
            return Format1TextCodec.isForgetCommit(commit.getMessage())
                    ? StatusOperation.FORGET
                    : StatusOperation.UPDATE;
        }

        @Override
        public List<DeviceId> findRemovedDevices() {
            return recordCodec.findRemovedIds(parent, commit);
        }

        @Override
        public AuditLogEntry readAuditLogEntry(DeviceId id) {
            return AuditLogCodec.readEntry(commit, parent, recordCodec.getRecordDirectory(id));
        }
    }
}
