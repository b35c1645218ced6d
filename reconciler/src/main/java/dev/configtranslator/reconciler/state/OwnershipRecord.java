package dev.configtranslator.reconciler.state;

import com.google.common.collect.Maps;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.reconciler.plan.PreexistingValue;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The stored form of a device's {@link OwnershipState}.
 *
 * @param appliedVersions the last applied version of each Config, by key
 * @param pendingTransactions by transaction id
 * @param releasedServices the ids of the released services, which are skipped while they remain in the repository
 */
public record OwnershipRecord(
        LazyValue<Map<ConfigKey, ConfigVersion>> appliedVersions,
        Map<TransactionId, PendingTransactionRecord> pendingTransactions,
        Map<String, PreexistingValue> preexistingValues,
        Set<String> retainedPaths,
        Set<ResourceId> releasedServices) {
    public static final OwnershipRecord NONE =
            new OwnershipRecord(LazyValue.of(Map.of()), Map.of(), Map.of(), Set.of(), Set.of());

    public OwnershipRecord withPendingTransaction(
            TransactionId id,
            PendingTransactionRecord transaction,
            Map<String, PreexistingValue> newPreexistingValues) {
        var updatedTransactions = new TreeMap<>(pendingTransactions);
        updatedTransactions.put(id, transaction);
        return new OwnershipRecord(
                appliedVersions, updatedTransactions, newPreexistingValues, retainedPaths, releasedServices);
    }

    /**
     * Marks exactly {@code transactionIds} as observed, because the next transaction may overwrite the evidence that
     * they were applied.
     */
    public OwnershipRecord withObservedTransactions(Set<TransactionId> transactionIds) {
        return new OwnershipRecord(
                appliedVersions,
                new TreeMap<>(Maps.transformEntries(
                        pendingTransactions,
                        (id, transaction) -> transaction.withObserved(transactionIds.contains(id)))),
                preexistingValues,
                retainedPaths,
                releasedServices);
    }

    /**
     * Returns whether nothing is owned or pending. Otherwise the device must be read even if it has no desired Config.
     */
    public boolean isEmpty() {
        return appliedVersions.load().isEmpty() && pendingTransactions.isEmpty() && retainedPaths.isEmpty();
    }

    /** Returns whether an applied Config has a secret, which can change without a commit in Git or on the device. */
    public boolean hasSecrets() {
        return appliedVersions.load().values().stream().anyMatch(ConfigVersion::hasSecrets);
    }
}
