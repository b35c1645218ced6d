package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.yang.LeafValue;
import java.util.List;
import java.util.Map;

/**
 * A transaction that was journaled, but has no recorded outcome.
 *
 * @param configs the new Config versions in the transaction
 * @param writes the values that it writes, with their enclosing entries
 * @param observed whether an earlier run found that it was applied
 */
public record InDoubtTransaction(List<BoundConfig> configs, Map<DataPath, LeafValue> writes, boolean observed) {}
