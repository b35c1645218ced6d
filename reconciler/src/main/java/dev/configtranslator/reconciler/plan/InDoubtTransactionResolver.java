package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.model.yang.LeafValue;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Infers from the running configuration which in-doubt transactions were applied. A transaction is atomic, so it counts
 * as applied when at least half of its distinguishing writes are present. Even then, a running value that differs from
 * the written value is unmanaged.
 */
final class InDoubtTransactionResolver {
    private final OwnershipState ownership;
    private final Map<DataPath, LeafValue> runningValues;
    private final Predicate<DataPath> matchesRecord;
    private final Map<TransactionId, InDoubtTransaction> appliedTransactions = new TreeMap<>();
    private final Set<TransactionId> resolvedIds = new HashSet<>();

    /**
     * {@code matchesRecord} tests whether the record explains the running value at a path without the in-doubt
     * transactions.
     */
    InDoubtTransactionResolver(
            OwnershipState ownership, Map<DataPath, LeafValue> runningValues, Predicate<DataPath> matchesRecord) {
        this.ownership = ownership;
        this.runningValues = runningValues;
        this.matchesRecord = matchesRecord;
        ownership.inDoubtTransactions().forEach(this::resolveTransaction);
    }

    private void resolveTransaction(TransactionId id, InDoubtTransaction transaction) {
        Set<DataPath> enclosingPaths = transaction.writes().keySet().stream()
                .map(DataPath::getEnclosingInstance)
                .collect(Collectors.toSet());
        int presentCount = 0;
        int absentCount = 0;
        boolean hasUniqueEvidence = false;
        for (DataPath path : transaction.writes().keySet()) {
            if (enclosingPaths.contains(path) || matchesRecord.test(path)) {
                continue;
            }
            boolean isWrittenByOther = ownership.inDoubtTransactions().entrySet().stream()
                    .anyMatch(other -> !other.getKey().equals(id) && isWritePresent(other.getValue(), path));
            if (isWritePresent(transaction, path)) {
                presentCount++;
                hasUniqueEvidence |= !isWrittenByOther;
            } else if (!isWrittenByOther) {
                absentCount++;
            }
        }
        if (transaction.observed() || (presentCount > 0 && presentCount >= absentCount)) {
            appliedTransactions.put(id, transaction);
        }
        // If other transactions could explain all the present writes, this transaction may still be in flight.
        if (appliedTransactions.containsKey(id)
                && (hasUniqueEvidence || (transaction.observed() && presentCount == 0))) {
            resolvedIds.add(id);
        }
    }

    private boolean isWritePresent(InDoubtTransaction transaction, DataPath path) {
        return runningValues.containsKey(path)
                && Objects.equals(runningValues.get(path), transaction.writes().get(path));
    }

    /** Returns the in-doubt transactions whose writes are on the device, by id. */
    Map<TransactionId, InDoubtTransaction> getAppliedTransactions() {
        return appliedTransactions;
    }

    /** Returns the ids of the applied transactions that cannot still be in flight, and so need no more tracking. */
    Set<TransactionId> getResolvedIds() {
        return resolvedIds;
    }

    /** Returns the paths whose running values were written by the applied transactions. */
    Stream<DataPath> streamWrittenPaths() {
        return appliedTransactions.values().stream()
                .flatMap(transaction -> transaction.writes().keySet().stream()
                        .filter(path -> isWritePresent(transaction, path) && !matchesRecord.test(path)));
    }
}
