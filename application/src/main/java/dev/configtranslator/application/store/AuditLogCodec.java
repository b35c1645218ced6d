package dev.configtranslator.application.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.Format1TextCodec;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.StateFormat;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.ConfigRef;
import dev.configtranslator.reconciler.state.AuditLogEntry;
import dev.configtranslator.reconciler.state.TransactionOutcome;
import dev.configtranslator.reconciler.state.TransactionRecord;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads and writes a device's {@code log.json}. */
final class AuditLogCodec {
    private static final String FILE = "/log.json";

    /**
     * The content of the file.
     *
     * @param outcomes the rejection message of each transaction, or else its status
     * @param results the status of each transaction; release 0.1.0 did not store it
     */
    record LogFile(
            int format,
            SortedMap<TransactionId, String> outcomes,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) SortedMap<TransactionId, TransactionOutcome.Status> results,
            @JsonSetter(nulls = Nulls.SET) @Nullable Transaction set)
            implements StateFileMapper.StateFile {
        static LogFile of(AuditLogEntry entry) {
            TransactionRecord transaction = entry.journaledTransaction();
            return new LogFile(
                    StateFormat.VERSION,
                    StateFileMapper.convertValues(
                            entry.outcomes(),
                            outcome -> Objects.requireNonNullElse(
                                    outcome.message(), outcome.status().getStoredName())),
                    StateFileMapper.convertValues(entry.outcomes(), TransactionOutcome::status),
                    transaction == null ? null : Transaction.of(transaction));
        }

        AuditLogEntry toEntry() {
            return new AuditLogEntry(
                    set == null ? null : set.toRecord(),
                    new TreeMap<>(Maps.transformEntries(outcomes, this::toOutcome)));
        }

        private TransactionOutcome toOutcome(TransactionId id, String text) {
            TransactionOutcome.Status status = results.get(id);
            boolean applied = status == null
                    ? Format1TextCodec.isAppliedOutcome(text)
                    : status == TransactionOutcome.Status.APPLIED;
            return applied ? TransactionOutcome.APPLIED : TransactionOutcome.ofRejection(text);
        }
    }

    record Transaction(int format, TransactionId id, Instant at, String commit, List<Change> configs) {
        static Transaction of(TransactionRecord record) {
            return new Transaction(
                    StateFormat.VERSION,
                    record.id(),
                    record.timestamp(),
                    record.commit(),
                    Lists.transform(record.configChanges(), Change::of));
        }

        TransactionRecord toRecord() {
            return new TransactionRecord(
                    id, at, commit, configs.stream().map(Change::toConfigChange).toList());
        }
    }

    /** Format 1 stores an empty {@code key}, {@code service} and {@code version} for the deletion of retained paths. */
    record Change(String key, String service, ConfigDiff.Reason cause, String version, List<Leaf> leaves) {
        static Change of(TransactionRecord.ConfigChange change) {
            ConfigRef config = change.config();
            List<Leaf> leaves =
                    Lists.transform(change.leaves(), leaf -> new Leaf(leaf.path(), leaf.before(), leaf.after()));
            return config == null
                    ? new Change("", "", change.reason(), "", leaves)
                    : new Change(
                            config.key().text(),
                            config.service().text(),
                            change.reason(),
                            config.version().blobHash(),
                            leaves);
        }

        TransactionRecord.ConfigChange toConfigChange() {
            return new TransactionRecord.ConfigChange(
                    key.isEmpty()
                            ? null
                            : new ConfigRef(new ConfigKey(key), new ResourceId(service), ConfigVersion.ofBlob(version)),
                    cause,
                    leaves.stream()
                            .map(leaf -> new TransactionRecord.Leaf(leaf.path(), leaf.before(), leaf.after()))
                            .toList());
        }
    }

    record Leaf(
            String path,

            @JsonProperty("old") @JsonSetter(nulls = Nulls.SET) @Nullable
            DocumentNode before,

            @JsonProperty("new") @JsonSetter(nulls = Nulls.SET) @Nullable
            DocumentNode after) {}

    private AuditLogCodec() {}

    /** Returns the entry that {@code commit} wrote in a device's {@code directory}, or {@link AuditLogEntry#EMPTY}. */
    static AuditLogEntry readEntry(FileTree commit, FileTree parent, String directory) {
        FileInfo file = commit.findFile(directory + FILE);
        return file == null || file.equals(parent.findFile(directory + FILE))
                ? AuditLogEntry.EMPTY
                : StateFileMapper.read(commit, file, LogFile.class, LogFile::toEntry);
    }

    static void writeEntry(FileEdits edits, String directory, AuditLogEntry entry) {
        if (entry.equals(AuditLogEntry.EMPTY)) {
            edits.deleteFile(directory + FILE);
        } else {
            edits.writeText(directory + FILE, StateFileMapper.write(LogFile.of(entry)));
        }
    }
}
