package dev.configtranslator.core.render;

import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.ResourceClaims;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The state of a resource when its render starts.
 *
 * @param dependencies the dependencies of its existing manifests
 * @param ownClaims the claims that this instance stores under the resource's current ID
 * @param initialClaims the claims and allocations that the render starts from
 * @param claimsInherited whether {@code initialClaims} come from a predecessor, or only from a sibling instance
 * @param storedManifestLookup returns a manifest's stored hash, or null if the file is missing
 * @param isUnchanged tests whether a render with the given dependencies is guaranteed to give the same result
 */
public record PreviousRenderState(
        Set<Dependency> dependencies,
        List<ManifestRef> ownedManifests,
        ResourceClaims ownClaims,
        ResourceClaims initialClaims,
        boolean claimsInherited,
        Function<ManifestRef, RenderResult.@Nullable StoredManifest> storedManifestLookup,
        Predicate<Set<Dependency>> isUnchanged) {}
