package dev.configtranslator.reconciler.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.PlatformId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.ConfigRef;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.PreexistingValue;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** What every {@link StatusStore} must guarantee, alone and below a {@link StatusWriter}. */
public abstract class StatusStoreContractTest {
    protected static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
    protected static final DeviceId FIRST_ID = new DeviceId("edge01");
    private static final DeviceId SECOND_ID = new DeviceId("edge02");
    private static final ConfigKey KEY = new ConfigKey("service/a");
    private static final ResourceId SERVICE = ResourceId.of("Tunnel", "example.com", "default", "a");
    private static final TransactionId TRANSACTION_ID = new TransactionId("t1");

    /** Returns the store under test, which is empty when a test starts, and whose clock is fixed at {@link #NOW}. */
    protected abstract StatusStore getStore();

    /** Returns the blob hash of a manifest that the store can refer to. */
    protected abstract String getManifestHash();

    private StatusWriter openWriter() {
        return new StatusWriter(getStore(), getStore().readSnapshot());
    }

    private DeviceRecord readRecord(DeviceId id) {
        return getStore().readSnapshot().findRecord(id);
    }

    private List<StatusRevision> readHistory() {
        return getStore().streamHistory(getStore().readSnapshot()).toList();
    }

    private static DeviceRecord createInitialRecord(DeviceId id) {
        return DeviceRecord.createInitial(new DeviceIdentity(
                id.text(),
                "zone0",
                new DeviceEndpoint("192.0.2.1", "", ConnectionProfile.DEFAULT, "", PlatformId.DEFAULT),
                null));
    }

    private static StatusWriter.RecordUpdate createUpdate(DeviceId id, DeviceRecord expectedRecord, String message) {
        return new StatusWriter.RecordUpdate(
                id,
                expectedRecord,
                expectedRecord.withStatus(DeviceStatus.NEW.withStatus(SyncStatus.FAILED, message)),
                message);
    }

    private static boolean writeFirstRevision(StatusWriter writer, DeviceId id, String message) {
        return writer.compareAndSetRecord(createUpdate(id, createInitialRecord(id), message), StatusOperation.UPDATE);
    }

    /** Writes a record of {@link #FIRST_ID} in which every part is set, and returns it with its stored revision. */
    protected final DeviceRecord writeCompleteRecord() {
        var version = new ConfigVersion(getManifestHash(), Map.of("snmp", "0123"));
        DeviceRecord initialRecord = createInitialRecord(FIRST_ID);
        DeviceRecord record = initialRecord
                .withOwnership(new OwnershipRecord(
                        LazyValue.of(Map.of(KEY, version)),
                        Map.of(
                                TRANSACTION_ID,
                                new PendingTransactionRecord(NOW, Map.of(KEY, version), "{\"a\":1}", true)),
                        Map.of("/a", new PreexistingValue("1", true)),
                        Set.of("/b"),
                        Set.of(SERVICE)))
                .withStatus(new DeviceStatus(
                        SyncStatus.FAILED,
                        "message",
                        "commit",
                        "fingerprint",
                        Map.of(
                                KEY,
                                new ConfigStatus(
                                        SyncStatus.DRIFTED,
                                        SERVICE,
                                        Optional.of(version),
                                        "drift",
                                        Reason.of(ReasonCode.DRIFT, "/a")),
                                ConfigKey.DRAIN,
                                new ConfigStatus(SyncStatus.FAILED, SERVICE, Optional.empty(), "rejected", null))))
                .withRepairHistory(new DriftRepairHistory(Map.of("/a", NOW), Map.of("/c", Set.of(SERVICE))))
                .withHealth(new HealthRecord(
                        LazyValue.of(Map.of(KEY, Map.of("/m:state/leaf", "up"))),
                        LazyValue.of(Map.of(KEY, new HealthCheckResult(Health.UP, null, NOW, 2))),
                        "checking"));
        openWriter()
                .compareAndSetRecord(
                        new StatusWriter.RecordUpdate(FIRST_ID, initialRecord, record, "complete"),
                        StatusOperation.UPDATE);
        return record.withRevisionAfter(initialRecord);
    }

    private RolloutState createRolloutState(String classifiedCommit) {
        ConfigVersion version = ConfigVersion.ofBlob(getManifestHash());
        var firstKey = new DeviceConfigKey(FIRST_ID, KEY);
        Map<DeviceConfigKey, Optional<ConfigVersion>> previousVersions =
                Map.of(firstKey, Optional.of(version), new DeviceConfigKey(SECOND_ID, KEY), Optional.empty());
        var rollout = new Rollout(
                "id",
                new TreeMap<>(Map.of(
                        SERVICE.text(), new RolloutUnit(SERVICE, previousVersions, List.of(ResourceId.ofConfig("b"))))),
                1,
                2,
                3,
                new Wave(
                        Set.of(SERVICE.text()),
                        Map.of(FIRST_ID, 1),
                        Wave.Phase.APPLYING,
                        1,
                        NOW,
                        Set.of(firstKey),
                        true),
                null,
                Set.of("failed"),
                Set.of("rejected"),
                Set.of("deferred"));
        return new RolloutState(
                classifiedCommit,
                List.of(rollout),
                new TreeMap<>(Map.of(
                        ResourceId.ofConfig("c"), new ServiceRollback(Map.of(firstKey, version), previousVersions))));
    }

    @Test
    void startsEmpty() {
        StatusSnapshot snapshot = getStore().readSnapshot();

        assertThat(snapshot.exists()).isFalse();
        assertThat(snapshot.readRecords()).isEmpty();
        assertThat(snapshot.findRecordHash(FIRST_ID)).isEmpty();
        assertThat(snapshot.readPauses()).isEqualTo(PauseState.NONE);
        assertThat(snapshot.readRolloutState()).isEqualTo(RolloutState.EMPTY);
        assertThat(readHistory()).isEmpty();
    }

    @Test
    void readsRecordAsWrittenWithoutChangingOlderSnapshot() {
        StatusSnapshot olderSnapshot = getStore().readSnapshot();

        DeviceRecord record = writeCompleteRecord();

        assertThat(getStore().readSnapshot().readRecords()).isEqualTo(Map.of(FIRST_ID, record));
        assertThat(olderSnapshot.findRecord(FIRST_ID)).isNull();
    }

    @Test
    void changesOnlyHashOfWrittenRecordAndKeepsItsUnchangedParts() {
        DeviceRecord originalRecord = writeCompleteRecord();
        writeFirstRevision(openWriter(), SECOND_ID, "other");
        StatusSnapshot before = getStore().readSnapshot();

        openWriter()
                .compareAndSetRecord(
                        createUpdate(FIRST_ID, before.findRecord(FIRST_ID), "new"), StatusOperation.UPDATE);

        StatusSnapshot after = getStore().readSnapshot();
        assertThat(after.findRecordHash(FIRST_ID)).isNotEqualTo(before.findRecordHash(FIRST_ID));
        assertThat(after.findRecordHash(SECOND_ID)).isPresent().isEqualTo(before.findRecordHash(SECOND_ID));
        assertThat(after.findRecord(FIRST_ID).ownership()).isEqualTo(originalRecord.ownership());
        assertThat(after.findRecord(FIRST_ID).health()).isEqualTo(originalRecord.health());
    }

    @Test
    void rejectsStaleRevisionButAcceptsWriteOfOtherDevice() {
        StatusWriter staleWriter = openWriter();

        assertThat(writeFirstRevision(openWriter(), FIRST_ID, "winner")).isTrue();
        assertThat(writeFirstRevision(staleWriter, FIRST_ID, "loser")).isFalse();
        assertThat(writeFirstRevision(staleWriter, SECOND_ID, "other")).isTrue();

        assertThat(readRecord(FIRST_ID).status().message()).isEqualTo("winner");
        assertThat(readHistory()).hasSize(2);
    }

    @Test
    void newPauseRejectsCompareAndSetButNotQueuedUpdate() {
        StatusWriter staleWriter = openWriter();
        PauseState pauses = openWriter()
                .updatePauses(stored -> stored.withPaused(List.of(PauseState.EVERYTHING), "maintenance"), "Pause");

        assertThat(writeFirstRevision(staleWriter, FIRST_ID, "journaled")).isFalse();
        staleWriter.enqueueRecordUpdate(
                createUpdate(FIRST_ID, createInitialRecord(FIRST_ID), "result"),
                StatusWriter.ConflictResolver.KEEP_STORED);
        staleWriter.flush();

        assertThat(readRecord(FIRST_ID).status().message()).isEqualTo("result");
        assertThat(getStore().readSnapshot().readPauses().reasons())
                .isEqualTo(pauses.reasons())
                .containsEntry(PauseState.EVERYTHING, "maintenance");
    }

    @Test
    void mergesConcurrentPausesAndCommitsNothingForUnchangedPauses() {
        StatusWriter staleWriter = openWriter();
        openWriter().updatePauses(stored -> stored.withPaused(List.of("router a"), "first"), "Pause");

        PauseState pauses =
                staleWriter.updatePauses(stored -> stored.withPaused(List.of("router b"), "second"), "Pause");
        openWriter().updatePauses(stored -> stored, "Resume");

        assertThat(pauses.reasons()).containsOnlyKeys("router a", "router b");
        assertThat(readHistory()).hasSize(2);
    }

    @Test
    void commitsQueuedUpdatesTogetherAndResolvesConflicts() {
        StatusWriter staleWriter = openWriter();
        writeFirstRevision(openWriter(), FIRST_ID, "concurrent");
        for (DeviceId id : List.of(FIRST_ID, SECOND_ID)) {
            staleWriter.enqueueRecordUpdate(
                    createUpdate(id, createInitialRecord(id), "queued"),
                    stored -> createUpdate(
                                    id, stored, "after " + stored.status().message())
                            .newRecord());
        }
        assertThat(readRecord(SECOND_ID)).isNull();

        staleWriter.flush();

        assertThat(readRecord(FIRST_ID).status().message()).isEqualTo("after concurrent");
        assertThat(readRecord(FIRST_ID).revision()).isEqualTo(2);
        assertThat(staleWriter.findRecord(SECOND_ID).status().message()).isEqualTo("queued");
        assertThat(readHistory()).hasSize(2);
    }

    @Test
    void setsRolloutStateOnlyIfStoredStateIsUnchanged() {
        StatusWriter firstWriter = openWriter();
        StatusWriter secondWriter = openWriter();
        writeFirstRevision(openWriter(), FIRST_ID, "unrelated");

        assertThat(firstWriter.compareAndSetRolloutState(createRolloutState("winner"), "Update"))
                .isTrue();
        assertThat(secondWriter.compareAndSetRolloutState(createRolloutState("loser"), "Update"))
                .isFalse();

        assertThat(getStore().readSnapshot().readRolloutState()).isEqualTo(createRolloutState("winner"));
    }

    @Test
    void commitsQueuedRolloutStateOnlyWithRecordAndOnlyIfStoredStateIsUnchanged() {
        StatusWriter firstWriter = openWriter();
        StatusWriter secondWriter = openWriter();
        firstWriter.enqueueRolloutState(createRolloutState("winner"));
        secondWriter.enqueueRolloutState(createRolloutState("loser"));
        firstWriter.flush();
        assertThat(readHistory()).isEmpty();

        writeFirstRevision(firstWriter, FIRST_ID, "first");
        assertThat(writeFirstRevision(secondWriter, SECOND_ID, "second")).isTrue();

        assertThat(getStore().readSnapshot().readRolloutState().classifiedCommit())
                .isEqualTo("winner");
    }

    @Test
    void listsOperationsAuditLogEntriesAndRemovalsNewestFirst() {
        List<TransactionRecord.Leaf> leaves = List.of(new TransactionRecord.Leaf("/a", null, Scalar.of("new")));
        var logEntry = new AuditLogEntry(
                new TransactionRecord(
                        TRANSACTION_ID,
                        NOW,
                        "commit",
                        List.of(
                                new TransactionRecord.ConfigChange(
                                        new ConfigRef(KEY, SERVICE, ConfigVersion.ofBlob(getManifestHash())),
                                        ConfigDiff.Reason.ADDED,
                                        leaves),
                                new TransactionRecord.ConfigChange(null, ConfigDiff.Reason.CLEANED_UP, leaves))),
                Map.of(new TransactionId("t0"), TransactionOutcome.ofRejection("applied")));
        DeviceRecord record = createInitialRecord(FIRST_ID);
        openWriter()
                .compareAndSetRecord(
                        new StatusWriter.RecordUpdate(FIRST_ID, record, record, "adopted", logEntry),
                        StatusOperation.ADOPT);
        writeFirstRevision(openWriter(), SECOND_ID, "other");
        openWriter()
                .compareAndSetRecord(
                        new StatusWriter.RecordUpdate(FIRST_ID, readRecord(FIRST_ID), null, "forgotten"),
                        StatusOperation.FORGET);

        List<StatusRevision> history = readHistory();

        assertThat(history)
                .map(StatusRevision::getOperation)
                .containsExactly(StatusOperation.FORGET, StatusOperation.UPDATE, StatusOperation.ADOPT);
        assertThat(history)
                .map(revision -> revision.readAuditLogEntry(FIRST_ID))
                .containsExactly(AuditLogEntry.EMPTY, AuditLogEntry.EMPTY, logEntry);
        assertThat(history)
                .map(StatusRevision::findRemovedDevices)
                .containsExactly(List.of(FIRST_ID), List.of(), List.of());
        assertThat(history).map(StatusRevision::getTime).containsOnly(NOW);
        assertThat(history.getFirst().getSnapshot().findRecordHash(FIRST_ID)).isEmpty();
        assertThat(history.getLast().getParent().exists()).isFalse();
    }
}
