package dev.configtranslator.application.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.StateFormat;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.HealthRecord;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.PendingTransactionRecord;
import dev.configtranslator.reconciler.state.StatusChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes device records: {@code router.json}, and the exact blobs of the Configs that were applied or
 * journaled. A record's directory is named by its {@link DeviceId}, so a rename moves no files.
 */
record DeviceRecordCodec(String rootDirectory) {
    private static final String RECORD_FILE = "/router.json";
    private static final String JSON = ".json";
    private static final String YAML = ".yaml";

    private List<DeviceId> listIds(Snapshot commit) {
        return commit.listSubdirectories(rootDirectory).stream()
                .flatMap(shard -> commit.listSubdirectories(rootDirectory + "/" + shard).stream())
                .map(DeviceId::new)
                .toList();
    }

    /** Returns the ids that have a record in {@code before} and none in {@code after}. Equal shards are not read. */
    List<DeviceId> findRemovedIds(Snapshot before, Snapshot after) {
        return before.listSubdirectories(rootDirectory).stream()
                .map(shard -> rootDirectory + "/" + shard)
                .filter(shard -> !before.getDirectoryHash(shard).equals(after.getDirectoryHash(shard)))
                .flatMap(shard -> before.listSubdirectories(shard).stream())
                .map(DeviceId::new)
                .filter(id -> !after.hasDirectory(getRecordDirectory(id)))
                .toList();
    }

    SortedMap<DeviceId, DeviceRecord> readRecords(Snapshot commit) {
        var records = new ConcurrentSkipListMap<DeviceId, DeviceRecord>();
        listIds(commit).parallelStream().forEach(id -> records.compute(id, (_, _) -> readRecord(commit, id)));
        return new TreeMap<>(records);
    }

    @Nullable
    DeviceRecord readRecord(Snapshot commit, DeviceId id) {
        String directory = getRecordDirectory(id);
        FileInfo file = commit.findFile(directory + RECORD_FILE);
        return file == null
                ? null
                : StateFileMapper.read(
                        commit,
                        file,
                        DeviceRecordFile.class,
                        content -> content.toRecord(
                                readAppliedVersions(commit, directory + "/applied", content.secrets()),
                                readPendingTransactions(commit, directory + "/intents/", content.intents()),
                                HealthRecordCodec.readHealthRecord(
                                        commit, directory, Strings.emptyToNull(content.look()))));
    }

    private static LazyValue<Map<ConfigKey, ConfigVersion>> readAppliedVersions(
            Snapshot commit, String directory, Map<ConfigKey, String> secrets) {
        Map<ConfigKey, Map<String, String>> secretVersions = parseSecretVersions(secrets);
        return commit.hasDirectory(directory)
                ? LazyValue.ofStored(
                        commit.getDirectoryHash(directory), () -> listVersions(commit, directory, secretVersions))
                : LazyValue.of(Map.of());
    }

    private static Map<TransactionId, PendingTransactionRecord> readPendingTransactions(
            Snapshot commit, String pathPrefix, Map<TransactionId, DeviceRecordFile.Transaction> transactions) {
        return new TreeMap<>(Maps.transformEntries(transactions, (id, transaction) -> {
            FileInfo writesFile = commit.findFile(pathPrefix + id + JSON);
            if (writesFile == null) {
                throw StateFormat.createCorruptionError(pathPrefix + id + JSON, "it is missing");
            }
            return new PendingTransactionRecord(
                    transaction.at(),
                    listVersions(commit, pathPrefix + id, parseSecretVersions(transaction.secrets())),
                    new String(commit.readBytes(writesFile), UTF_8),
                    transaction.seen());
        }));
    }

    private static Map<ConfigKey, Map<String, String>> parseSecretVersions(Map<ConfigKey, String> secrets) {
        return StateFileMapper.convertValues(secrets, ConfigVersion::parseSecretVersions);
    }

    private static Map<ConfigKey, ConfigVersion> listVersions(
            Snapshot commit, String directory, Map<ConfigKey, Map<String, String>> secretVersions) {
        var versions = new TreeMap<ConfigKey, ConfigVersion>();
        for (FileInfo file : commit.listFiles(directory)) {
            var key = new ConfigKey(
                    file.path().substring(directory.length() + 1, file.path().length() - YAML.length()));
            versions.put(key, new ConfigVersion(file.hash(), secretVersions.getOrDefault(key, Map.of())));
        }
        return versions;
    }

    void writeRecord(FileEdits edits, StatusChange.RecordChange change) {
        String directory = getRecordDirectory(change.id());
        DeviceRecord newRecord = change.newRecord();
        AuditLogCodec.writeEntry(edits, directory, change.logEntry());
        HealthRecordCodec.writeHealthRecord(
                edits, directory, newRecord == null ? HealthRecord.NONE : newRecord.health());
        Map<String, String> storedBlobs = collectBlobs(edits, directory, change.storedRecord());
        Map<String, String> newBlobs = collectBlobs(edits, directory, newRecord);
        Sets.difference(storedBlobs.keySet(), newBlobs.keySet()).forEach(edits::deleteFile);
        Sets.difference(newBlobs.entrySet(), storedBlobs.entrySet())
                .forEach(blob -> edits.putHash(blob.getKey(), blob.getValue()));
        if (newRecord == null) {
            edits.deleteFile(directory + RECORD_FILE);
        } else {
            edits.writeText(directory + RECORD_FILE, JsonRecords.writePretty(DeviceRecordFile.of(newRecord)));
        }
    }

    /** Returns the blob hash of each Config and each set of pending writes in {@code record}, by path. */
    private static Map<String, String> collectBlobs(FileEdits edits, String directory, @Nullable DeviceRecord record) {
        var blobs = new HashMap<String, String>();
        OwnershipRecord ownership = record == null ? OwnershipRecord.NONE : record.ownership();
        ownership
                .appliedVersions()
                .load()
                .forEach((key, version) -> blobs.put(directory + "/applied/" + key + YAML, version.blobHash()));
        ownership.pendingTransactions().forEach((id, transaction) -> {
            String path = directory + "/intents/" + id;
            blobs.put(path + JSON, edits.storeContent(transaction.writes().getBytes(UTF_8)));
            transaction
                    .configVersions()
                    .forEach((key, version) -> blobs.put(path + "/" + key + YAML, version.blobHash()));
        });
        return blobs;
    }

    String getRecordDirectory(DeviceId id) {
        return rootDirectory + "/" + getShardedName(id);
    }

    /** Returns the path of the record's directory below the root directory. */
    static String getShardedName(DeviceId id) {
        return Hashing.sha256().hashString(id.text(), UTF_8).toString().charAt(0) + "/" + id;
    }
}
