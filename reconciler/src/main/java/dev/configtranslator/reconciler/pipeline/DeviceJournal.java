package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.JsonIetfEncoder;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.IncrementalScope;
import dev.configtranslator.reconciler.plan.Plan;
import dev.configtranslator.reconciler.plan.PreexistingValue;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceIdentity;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DriftRepairHistory;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.PendingTransactionRecord;
import dev.configtranslator.reconciler.state.TransactionOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The record of one device during its reconcile.
 *
 * @param storedRecord the record as last read or pushed
 * @param record with the changes that are not pushed yet
 * @param sentTransactions the transactions of this reconcile that the device has or may have applied
 * @param outcomes the transaction outcomes that are not pushed yet
 */
record DeviceJournal(
        Instant startTime,
        Duration repairWindow,
        DeviceRecord storedRecord,
        DeviceRecord record,
        Map<TransactionId, PendingTransactionRecord> sentTransactions,
        Map<TransactionId, TransactionOutcome> outcomes) {
    /** How long an in-doubt transaction may still arrive from a suspended reconciler process. */
    private static final Duration PENDING_TRANSACTION_TTL = Duration.ofDays(1);

    static DeviceJournal open(ManagedDevice device, ReconcileSettings settings) {
        DeviceRecord storedRecord = device.getRecordOrInitial();
        // A new address is recorded only after the device has responded there, so that a mistyped address does not
        // replace the old one.
        return new DeviceJournal(
                settings.execution().clock().instant(),
                settings.policy().repairWindow(),
                storedRecord,
                hasOwnershipAtOldAddress(device) ? storedRecord : storedRecord.withIdentity(device.getIdentity()),
                Map.of(),
                Map.of());
    }

    static boolean hasOwnershipAtOldAddress(ManagedDevice device) {
        return device.hasAddressChanged() && !device.getOwnership().isEmpty();
    }

    OwnershipRecord getOwnership() {
        return record.ownership();
    }

    private DeviceJournal withRecord(DeviceRecord newRecord) {
        return new DeviceJournal(startTime, repairWindow, storedRecord, newRecord, sentTransactions, outcomes);
    }

    DeviceJournal withReleasedServices(Set<ResourceId> services) {
        OwnershipRecord ownership = getOwnership();
        return withRecord(record.withOwnership(new OwnershipRecord(
                ownership.appliedVersions(),
                ownership.pendingTransactions(),
                ownership.preexistingValues(),
                ownership.retainedPaths(),
                services)));
    }

    /** If {@code isSameDevice} is false, clears the ownership and the repair history. */
    DeviceJournal withNewAddress(DeviceIdentity identity, boolean isSameDevice) {
        DeviceRecord movedRecord = record.withIdentity(identity);
        return withRecord(
                isSameDevice
                        ? movedRecord
                        : movedRecord.withOwnership(OwnershipRecord.NONE).withRepairHistory(DriftRepairHistory.NONE));
    }

    /** Returns those of {@code repairedPaths} that drifted again within {@code repairWindow}. */
    Set<DataPath> findRecurringDrift(Set<DataPath> repairedPaths) {
        return record.repairHistory().findRecurringDrift(repairedPaths, startTime, repairWindow);
    }

    DeviceJournal withSuspendedRepairs(Set<DataPath> paths) {
        return withRecord(record.withRepairHistory(record.repairHistory().withSuspendedPaths(paths)));
    }

    /**
     * Returns the journal that must be pushed before {@code plan} is sent. It is correct whether or not the device
     * applies it.
     */
    DeviceJournal withPendingTransaction(TransactionId id, Plan plan, Optional<IncrementalScope> scope) {
        Plan.OwnershipUpdate update = plan.ownershipUpdate();
        var changedVersions = new TreeMap<ConfigKey, ConfigVersion>();
        listUpdatedConfigs(plan).forEach(config -> changedVersions.put(config.key(), config.version()));
        var transaction = new PendingTransactionRecord(
                startTime, changedVersions, Json.write(JsonIetfEncoder.encodeFromRoot(update.ownedWrites())), false);
        DeviceRecord newRecord = record.withRepairHistory(record.repairHistory()
                        .withCoveringServices(plan.effectiveConfigs().values()))
                .withOwnership(getOwnership()
                        .withObservedTransactions(update.appliedTransactionIds())
                        .withPendingTransaction(
                                id, transaction, mergePreexistingValues(update.preexistingBefore(), scope)))
                .withStatus(record.status().withStatus(SyncStatus.PENDING, null));
        return new DeviceJournal(
                startTime,
                repairWindow,
                storedRecord,
                newRecord,
                withEntry(sentTransactions, id, transaction),
                outcomes);
    }

    /** Returns the journal after {@code record} and {@code outcomes} were pushed. */
    DeviceJournal markStored() {
        DeviceRecord pushedRecord = record.withRevisionAfter(storedRecord);
        return new DeviceJournal(startTime, repairWindow, pushedRecord, pushedRecord, sentTransactions, Map.of());
    }

    /**
     * Records that the pending transaction changed nothing, so that the ownership is {@code previousOwnership} again.
     */
    DeviceJournal withRejection(TransactionId id, String errorMessage, OwnershipRecord previousOwnership) {
        return new DeviceJournal(
                startTime,
                repairWindow,
                storedRecord,
                record.withOwnership(previousOwnership),
                withoutKey(sentTransactions, id),
                withEntry(outcomes, id, TransactionOutcome.ofRejection(errorMessage)));
    }

    /** Records that the pending transaction is no longer in doubt. {@link #withAppliedPlan} must follow. */
    DeviceJournal withCommit(TransactionId id) {
        OwnershipRecord ownership = getOwnership();
        var newOwnership = new OwnershipRecord(
                ownership.appliedVersions(),
                withoutKey(ownership.pendingTransactions(), id),
                ownership.preexistingValues(),
                ownership.retainedPaths(),
                ownership.releasedServices());
        return new DeviceJournal(
                startTime,
                repairWindow,
                storedRecord,
                record.withOwnership(newOwnership),
                sentTransactions,
                withEntry(outcomes, id, TransactionOutcome.APPLIED));
    }

    /** Records that the device now has the result of {@code plan}. */
    DeviceJournal withAppliedPlan(Plan plan, Optional<IncrementalScope> scope) {
        Plan.OwnershipUpdate update = plan.ownershipUpdate();
        var appliedVersions = new TreeMap<ConfigKey, ConfigVersion>(
                scope.isEmpty() ? Map.of() : getOwnership().appliedVersions().load());
        plan.effectiveConfigs().forEach((key, config) -> appliedVersions.put(key, config.version()));
        var newOutcomes = new TreeMap<>(outcomes);
        update.appliedTransactionIds().forEach(id -> newOutcomes.put(id, TransactionOutcome.APPLIED));
        var pendingTransactions = new TreeMap<TransactionId, PendingTransactionRecord>();
        getOwnership().pendingTransactions().forEach((id, transaction) -> {
            if (!update.resolvedTransactionIds().contains(id)
                    && !transaction.isDeleteOnly()
                    && transaction.timestamp().plus(PENDING_TRANSACTION_TTL).isAfter(startTime)) {
                pendingTransactions.put(id, transaction.withObserved(false));
            }
        });
        DeviceRecord newRecord = record.withHealth(
                        record.health().withAppliedConfigs(listUpdatedConfigs(plan), appliedVersions.keySet()))
                .withOwnership(new OwnershipRecord(
                        LazyValue.of(appliedVersions),
                        pendingTransactions,
                        mergePreexistingValues(update.preexistingAfter(), scope),
                        update.retainedPaths(),
                        getOwnership().releasedServices()))
                .withRepairHistory(record.repairHistory()
                        .withRepairs(plan.repairedPaths(), startTime, repairWindow)
                        .withCoveringServices(plan.effectiveConfigs().values()));
        return new DeviceJournal(startTime, repairWindow, storedRecord, newRecord, sentTransactions, newOutcomes);
    }

    private List<BoundConfig> listUpdatedConfigs(Plan plan) {
        Map<ConfigKey, ConfigVersion> appliedVersions =
                getOwnership().appliedVersions().load();
        return plan.effectiveConfigs().values().stream()
                .filter(config -> !config.version().equals(appliedVersions.get(config.key())))
                .toList();
    }

    private Map<String, PreexistingValue> mergePreexistingValues(
            Map<String, PreexistingValue> plannedValues, Optional<IncrementalScope> scope) {
        return scope.map(incrementalScope ->
                        incrementalScope.mergePreexistingValues(getOwnership().preexistingValues(), plannedValues))
                .orElse(plannedValues);
    }

    private static <V> Map<TransactionId, V> withEntry(Map<TransactionId, V> map, TransactionId id, V value) {
        var newMap = new TreeMap<>(map);
        newMap.put(id, value);
        return newMap;
    }

    private static <V> Map<TransactionId, V> withoutKey(Map<TransactionId, V> map, TransactionId id) {
        var newMap = new TreeMap<>(map);
        newMap.remove(id);
        return newMap;
    }
}
