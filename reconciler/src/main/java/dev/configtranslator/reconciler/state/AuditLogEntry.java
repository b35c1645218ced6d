package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.manifest.TransactionId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The transaction events of one write of a device record. The next write replaces the entry, so the history of the
 * status branch is the audit log.
 *
 * @param journaledTransaction the transaction that is about to be sent, or null
 * @param outcomes the outcomes of earlier transactions
 */
public record AuditLogEntry(
        @Nullable TransactionRecord journaledTransaction, Map<TransactionId, TransactionOutcome> outcomes) {
    public static final AuditLogEntry EMPTY = new AuditLogEntry(null, Map.of());
}
