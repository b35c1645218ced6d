package dev.configtranslator.application.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.PendingCommit;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.PendingTransactionRecord;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import dev.configtranslator.reconciler.state.StatusStore;
import dev.configtranslator.reconciler.state.StatusStoreContractTest;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GitStatusStoreTest extends StatusStoreContractTest {
    private static final String STATUS_BRANCH = "status/main";
    private static final String RECORD_DIRECTORY = new DeviceRecordCodec("root").getRecordDirectory(FIRST_ID);

    private Mirror mirror;
    private StatusStore store;
    private String manifestHash;

    @BeforeEach
    void createRepository(@TempDir Path directory) throws IOException {
        mirror = Mirror.open(
                Remote.createBare("remote", directory.resolve("remote.git")),
                directory.resolve("cache"),
                false,
                InstantSource.fixed(NOW));
        manifestHash = pushFile("main", "manifest.yaml", "kind: Config")
                .findFile("manifest.yaml")
                .hash();
        store = new GitStatusStore(mirror, "main", "root", new RepositoryCaches());
    }

    @AfterEach
    void closeMirror() {
        mirror.close();
    }

    @Override
    protected StatusStore getStore() {
        return store;
    }

    @Override
    protected String getManifestHash() {
        return manifestHash;
    }

    private Snapshot pushFile(String branch, String path, String text) {
        try (PendingCommit pendingCommit =
                mirror.beginCommit(mirror.fetchBranch(branch).tip())) {
            pendingCommit.getEdits().writeText(path, text);
            Snapshot commit = pendingCommit.createCommit("Edit\n");
            assertThat(mirror.pushCommit(branch, commit)).isTrue();
            return commit;
        }
    }

    private String readStatusFile(String path) {
        Snapshot tip = mirror.fetchBranch(STATUS_BRANCH).tip();
        return tip.readText(tip.findFile(path));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "format": 1,          | "format": 2, "new": 1,        | has format 2, but this release supports formats up to 1; upgrade
            "format": 1,          | "format": 2, "look": [],      | corrupt (duplicate key "look"
            (?s).*                | {"format": 2, "name": []}     | has format 2
            "format": 1,          | ``                            | corrupt (format is missing)
            (?s).*                | {"format": 1,                 | corrupt (invalid JSON:
            (?s).*                | null                          | corrupt (the file must be a mapping, but is empty)
            "zone": "zone0",      | ``                            | corrupt (zone is missing); restore it from Git history
            "revision": 1,        | ``                            | corrupt (revision is missing)
            "host": "192.0.2.1"   | "host": null                  | corrupt (host is missing)
            "zone0"               | []                            | corrupt (zone must be a single value, but is a list)
            "revision": 1         | "revision": -1                | corrupt (revision must be an integer from 0 to 2147483647, but is "-1")
            57400                 | 0                             | corrupt (port must be an integer from 1 to 65535, but is "0")
            "Drifted"             | "Fine"                        | corrupt (standing must be one of [applied, released,
            "seen": true          | "seen": "yes"                 | corrupt (seen must be true or false, but is "yes")
            "2027-[^"]*"          | "today"                       | corrupt (at must be an ISO 8601 time, but is "today")
            "found": \\{          | "found": 5, "other": {        | corrupt (found must be a mapping, but is "5")
            "leftovers": \\[      | "leftovers": 5, "other": [    | corrupt (leftovers must be a list, but is "5")
            "released": \\[       | "released": [{},              | corrupt (an item of released must be a single value, but is a mapping)
            """)
    void reportsCorruptOrNewerRecord(String regex, String replacement, String expectedMessage) {
        writeCompleteRecord();
        String path = RECORD_DIRECTORY + "/router.json";
        pushFile(STATUS_BRANCH, path, readStatusFile(path).replaceFirst(regex, replacement));

        assertThatThrownBy(() -> store.readSnapshot().readRecords())
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll(path, expectedMessage);
    }

    @Test
    void readsMissingCollectionAsEmptyAndMissingBooleanAsFalse() {
        writeCompleteRecord();
        String path = RECORD_DIRECTORY + "/router.json";
        pushFile(STATUS_BRANCH, path, readStatusFile(path).replaceAll("\"(leftovers|found|seen)\"", "\"unknown-$1\""));

        OwnershipRecord ownership = store.readSnapshot().findRecord(FIRST_ID).ownership();

        assertThat(ownership.retainedPaths()).isEmpty();
        assertThat(ownership.preexistingValues()).isEmpty();
        assertThat(ownership.pendingTransactions().values())
                .singleElement()
                .returns(false, PendingTransactionRecord::observed);
    }

    @Test
    void readsAndRewritesRecordWithoutParsingHealthFile() {
        writeCompleteRecord();
        String path = RECORD_DIRECTORY + "/health.json";
        pushFile(STATUS_BRANCH, path, "not JSON");
        StatusSnapshot snapshot = store.readSnapshot();
        DeviceRecord record = snapshot.readRecords().get(FIRST_ID);

        assertThat(new StatusWriter(store, snapshot)
                        .compareAndSetRecord(
                                new StatusWriter.RecordUpdate(
                                        FIRST_ID, record, record.withStatus(DeviceStatus.NEW), "pending"),
                                StatusOperation.UPDATE))
                .isTrue();

        assertThat(readStatusFile(path)).isEqualTo("not JSON");
        assertThatThrownBy(record.health().results()::load).hasMessageContainingAll(path, "corrupt");
    }
}
