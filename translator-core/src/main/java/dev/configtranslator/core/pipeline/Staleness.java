package dev.configtranslator.core.pipeline;

import com.google.common.collect.Sets;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Set;

/**
 * What must be rendered again, besides the resources whose documents changed.
 *
 * @param dirtyIds the resources to render even if their documents are unchanged
 * @param fullRender whether no previous render of a child resource may be reused
 */
record Staleness(Set<Dependency> changedDependencies, Set<ResourceId> dirtyIds, boolean fullRender) {
    Staleness withChanges(Set<Dependency> dependencies, Set<ResourceId> ids) {
        return new Staleness(
                Set.copyOf(Sets.union(changedDependencies, dependencies)), Sets.union(dirtyIds, ids), fullRender);
    }

    Staleness withFullRender() {
        return new Staleness(changedDependencies, dirtyIds, true);
    }
}
