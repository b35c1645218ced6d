package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.manifest.ConfigKey;
import java.util.Map;
import java.util.Set;

/**
 * The state that a plan must reach.
 *
 * @param frozenKeys the Configs that keep their applied version, regardless of {@code configs}
 * @param repairExcludedKeys the Configs whose drift is not repaired
 * @param orphanKeys the Configs that are removed with the orphan policy, regardless of their applied version
 * @param deleteRetainedPaths whether to delete the retained paths that are no longer needed
 * @param repairExcludedPaths the paths whose drift is not repaired
 * @param overwrite whether every Config may overwrite unmanaged values
 */
public record DesiredState(
        Map<ConfigKey, BoundConfig> configs,
        Set<ConfigKey> frozenKeys,
        Set<ConfigKey> repairExcludedKeys,
        Set<ConfigKey> orphanKeys,
        boolean deleteRetainedPaths,
        Set<String> repairExcludedPaths,
        boolean overwrite) {
    boolean mayOverwrite(BoundConfig config) {
        return overwrite || config.rules().overwrite();
    }
}
