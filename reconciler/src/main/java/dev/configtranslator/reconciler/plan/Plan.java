package dev.configtranslator.reconciler.plan;

import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.model.yang.LeafValue;
import java.util.Map;
import java.util.Set;

/**
 * One planned transaction and its consequences.
 *
 * @param effectiveConfigs the Configs in effect after the transaction
 * @param repairedPaths the writes that repair drift
 * @param overwrittenPaths the writes that replace unmanaged values
 */
public record Plan(
        ConfigEdit edit,
        Map<ConfigKey, BoundConfig> effectiveConfigs,
        Map<ConfigKey, ConfigStatus> configStatuses,
        Set<DataPath> repairedPaths,
        Set<DataPath> overwrittenPaths,
        OwnershipUpdate ownershipUpdate) {
    /**
     * The ownership changes to record before and after the transaction.
     *
     * @param ownedWrites the writes that become owned, which excludes restored preexisting values
     * @param appliedTransactionIds the in-doubt transactions that were found to be applied
     * @param resolvedTransactionIds those of {@code appliedTransactionIds} that need no more tracking
     * @param preexistingBefore recorded before the transaction; correct whether or not the transaction is applied
     */
    public record OwnershipUpdate(
            Map<DataPath, LeafValue> ownedWrites,
            Set<TransactionId> appliedTransactionIds,
            Set<TransactionId> resolvedTransactionIds,
            Map<String, PreexistingValue> preexistingBefore,
            Map<String, PreexistingValue> preexistingAfter,
            Set<String> retainedPaths) {}
}
