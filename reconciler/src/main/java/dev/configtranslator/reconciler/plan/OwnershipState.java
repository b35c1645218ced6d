package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.model.yang.LeafValue;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The recorded ownership on one device. The owned paths are those that {@code appliedConfigs} cover, except for {@code
 * preexistingValues}.
 *
 * @param inDoubtTransactions by transaction id
 * @param retainedPaths owned paths that no Config covers any more, but that unmanaged configuration still needs
 */
public record OwnershipState(
        Map<ConfigKey, BoundConfig> appliedConfigs,
        Map<TransactionId, InDoubtTransaction> inDoubtTransactions,
        Map<String, PreexistingValue> preexistingValues,
        Set<String> retainedPaths) {
    /**
     * Returns all values that a plan may classify as owned or keep in effect. Their paths must be read before planning.
     */
    public Stream<Map<DataPath, LeafValue>> streamCoveredValues() {
        return Stream.concat(
                appliedConfigs.values().stream().map(BoundConfig::valuesByPath),
                inDoubtTransactions.values().stream()
                        .flatMap(transaction -> Stream.concat(
                                Stream.of(transaction.writes()),
                                transaction.configs().stream().map(BoundConfig::valuesByPath))));
    }
}
