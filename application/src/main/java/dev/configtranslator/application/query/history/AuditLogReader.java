package dev.configtranslator.application.query.history;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.configtranslator.application.store.GitStatusStore;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.plan.ConfigRef;
import dev.configtranslator.reconciler.state.AuditLogEntry;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusRevision;
import dev.configtranslator.reconciler.state.TransactionOutcome;
import dev.configtranslator.reconciler.state.TransactionRecord;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Reads the transactions of selected devices from the history of the status store. */
record AuditLogReader(FleetSnapshot fleet) {
    /** Returns the transactions newest first, each with only the Config changes that match {@code changeFilter}. */
    List<HistoryEvent.TransactionSent> readTransactions(
            Set<String> deviceNames, Predicate<TransactionRecord.ConfigChange> changeFilter, Instant since, int limit) {
        // The id of a record is usually the device's first name, which also finds a record that was deleted.
        var deviceNamesById = new TreeMap<DeviceId, String>(GitStatusStore.DIRECTORY_ORDER);
        deviceNames.stream()
                .filter(deviceName -> !deviceName.isEmpty())
                .forEach(deviceName -> deviceNamesById.put(new DeviceId(deviceName), deviceName));
        fleet.devices().stream()
                .filter(device -> deviceNames.contains(device.getName()))
                .forEach(device -> deviceNamesById.put(device.id(), device.getName()));
        var transactions = new ArrayList<HistoryEvent.TransactionSent>();
        var outcomesById = new HashMap<TransactionId, TransactionOutcome>();
        var cleanedDevices = new HashSet<DeviceId>();
        Iterator<StatusRevision> revisions = fleet.statusStore()
                .streamHistory(fleet.statusSnapshot())
                .takeWhile(revision -> revision.getTime().isAfter(since))
                .iterator();
        while (!deviceNamesById.isEmpty() && transactions.size() < limit && revisions.hasNext()) {
            StatusRevision revision = revisions.next();
            for (DeviceId id : revision.findRemovedDevices()) {
                String deviceName = requireNonNull(revision.getParent().findRecord(id))
                        .identity()
                        .name();
                if (deviceNames.contains(deviceName)) {
                    deviceNamesById.put(id, deviceName);
                }
            }
            deviceNamesById.forEach((id, deviceName) -> {
                Optional<String> recordHash = revision.getSnapshot().findRecordHash(id);
                if (recordHash.equals(revision.getParent().findRecordHash(id))) {
                    return;
                }
                AuditLogEntry logEntry = revision.readAuditLogEntry(id);
                TransactionRecord transaction = logEntry.journaledTransaction();
                // A record that is deleted directly after a transaction cannot store that transaction's outcome.
                boolean wasFinalTransaction = cleanedDevices.remove(id);
                if (recordHash.isEmpty() && revision.getOperation() != StatusOperation.FORGET) {
                    cleanedDevices.add(id);
                }
                logEntry.outcomes().forEach(outcomesById::putIfAbsent);
                if (transaction != null && transaction.configChanges().stream().anyMatch(changeFilter)) {
                    TransactionOutcome outcome = outcomesById.getOrDefault(
                            transaction.id(),
                            wasFinalTransaction ? TransactionOutcome.APPLIED : TransactionOutcome.UNKNOWN);
                    transactions.add(createEvent(transaction, deviceName, outcome, changeFilter));
                }
            });
        }
        return transactions;
    }

    private HistoryEvent.TransactionSent createEvent(
            TransactionRecord transaction,
            String deviceName,
            TransactionOutcome outcome,
            Predicate<TransactionRecord.ConfigChange> changeFilter) {
        return new HistoryEvent.TransactionSent(
                transaction.timestamp().truncatedTo(ChronoUnit.MILLIS),
                deviceName,
                transaction.commit(),
                fleet.branch()
                        .findCommit(transaction.commit())
                        .flatMap(DeviceConfigsCommit::findSourceCommit)
                        .orElse(null),
                outcome.status(),
                outcome.message(),
                Lists.transform(
                        transaction.configChanges().stream()
                                .filter(changeFilter)
                                .toList(),
                        this::expandLeaves));
    }

    /** Returns {@code change} with omitted leaves replaced by the items of its Config. */
    private TransactionRecord.ConfigChange expandLeaves(TransactionRecord.ConfigChange change) {
        ConfigRef config = change.config();
        if (config == null || !change.leaves().isEmpty()) {
            return change;
        }
        return new TransactionRecord.ConfigChange(
                config,
                change.reason(),
                fleet.configLoader().loadSpec(config.key(), config.version()).items().stream()
                        .map(item -> new TransactionRecord.Leaf(item.path().toText(), null, item.value()))
                        .toList());
    }
}
