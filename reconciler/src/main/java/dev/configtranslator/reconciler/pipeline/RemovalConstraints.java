package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import java.util.Map;
import java.util.Set;

/**
 * The exceptions to the removal of Configs from one device that depend on the rest of the fleet.
 *
 * @param blockedRemovals the removals that {@link RemovalGuard} blocks, by Config key
 * @param releasedServices the ids of the services that were released on any device
 */
record RemovalConstraints(Map<ConfigKey, ConfigStatus> blockedRemovals, Set<ResourceId> releasedServices) {
    static final RemovalConstraints NONE = new RemovalConstraints(Map.of(), Set.of());
}
