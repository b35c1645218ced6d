package dev.configtranslator.core.pipeline;

import com.google.common.collect.ImmutableSetMultimap;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Map;
import java.util.Set;

/**
 * The references between the rendered resources.
 *
 * @param publishedDocuments the new document of each resource whose latest render succeeded
 * @param dependentsById the resources that have looked up each resource in this run
 * @param changedDependencies the resources whose effective document has changed at any point of this run
 */
record ReferenceGraph(
        Map<ResourceId, Mapping> publishedDocuments,
        ImmutableSetMultimap<ResourceId, ResourceId> dependentsById,
        Set<Dependency> changedDependencies) {
    static final ReferenceGraph EMPTY = new ReferenceGraph(Map.of(), ImmutableSetMultimap.of(), Set.of());

    /** Returns whether a dependent may have read a document of {@code id} that differs from the stored one. */
    boolean wasChangePublished(ResourceId id) {
        return publishedDocuments.containsKey(id) && changedDependencies.contains(Dependency.ofResource(id));
    }
}
