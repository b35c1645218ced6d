package dev.configtranslator.core.render;

import dev.configtranslator.core.claim.AllocationRequest;
import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.Finding;
import java.util.List;
import java.util.Set;

/**
 * The result of one render. Every variant has the dependencies that were read, because a change to one may change the
 * result.
 */
public sealed interface RenderResult {
    Set<Dependency> dependencies();

    /** A manifest with the hash of its stored content. */
    record StoredManifest(ManifestRef manifestRef, String hash) {}

    /**
     * A successful render. {@code manifests} is empty for a resource that a sibling instance translates.
     *
     * @param document the resource with its defaults and allocated values
     * @param renderedChildCount the number of descendants that were rendered
     */
    record Succeeded(
            List<StoredManifest> manifests,
            ResourceClaims resourceClaims,
            Mapping document,
            int renderedChildCount,
            Set<Dependency> dependencies)
            implements RenderResult {}

    /** A render to repeat once {@code requests} are allocated. {@code claims} are those evaluated so far. */
    record AwaitingAllocation(List<AllocationRequest> requests, Set<Claim> claims, Set<Dependency> dependencies)
            implements RenderResult {}

    /** A failed render, whose manifests are all discarded. */
    record Failed(Problem.Kind kind, List<Finding> findings, Set<Dependency> dependencies) implements RenderResult {}
}
