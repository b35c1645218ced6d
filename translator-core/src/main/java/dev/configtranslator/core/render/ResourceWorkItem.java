package dev.configtranslator.core.render;

import dev.configtranslator.core.claim.Allocator;
import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A resource on which a run decides.
 *
 * @param ownedManifests the recorded manifests that it still owns
 * @param renderResult null until it is rendered, and always unless {@code declaration} is {@link
 *     ResourceDeclaration.Present}
 */
public record ResourceWorkItem(
        ResourceId id,
        ResourceRecord previousRecord,
        List<ManifestRef> ownedManifests,
        StoredClaims storedClaims,
        ResourceDeclaration declaration,
        @Nullable RenderResult renderResult) {

    /** Reads the manifests and claims of {@code id} from {@code previousState}. */
    public static ResourceWorkItem of(
            ResourceId id,
            ResourceRecord previousRecord,
            ResourceDeclaration declaration,
            TranslatorState previousState,
            TranslatorRegistry translators) {
        // Another resource, translator or sibling instance may have acquired a recorded manifest.
        List<ManifestRef> ownedManifests = previousRecord.manifestRefs().stream()
                .filter(manifestRef -> {
                    ManifestOwner owner = previousState.findOwner(manifestRef);
                    return !translators.isSiblingTranslator(manifestRef.translator())
                            && (owner == null
                                    || (owner.resource().equals(id)
                                            && Objects.equals(
                                                    owner.manifestRef().translator(), manifestRef.translator())));
                })
                .toList();
        return new ResourceWorkItem(
                id,
                previousRecord,
                ownedManifests,
                StoredClaims.of(id, previousRecord, declaration, previousState, translators),
                declaration,
                null);
    }

    public ResourceWorkItem withRenderResult(RenderResult newResult) {
        return new ResourceWorkItem(id, previousRecord, ownedManifests, storedClaims, declaration, newResult);
    }

    public boolean isDeleted() {
        return declaration instanceof ResourceDeclaration.Deleted;
    }

    /** Returns the number of resources rendered for this item, including itself. */
    public int getRenderCount() {
        return switch (renderResult) {
            case null -> 0;
            case RenderResult.Succeeded success -> 1 + success.renderedChildCount();
            default -> 1;
        };
    }

    /** The declaration must be {@link ResourceDeclaration.Present}. */
    public Resource getResource() {
        return ((ResourceDeclaration.Present) declaration).resource();
    }

    /** Returns the file that declares the resource, or that last did. */
    public String getFile() {
        return declaration instanceof ResourceDeclaration.Present(Resource resource)
                ? resource.file()
                : previousRecord.file();
    }

    public String getDigest() {
        return getResource().digest();
    }

    /** Prefixes the message of {@code error} with the resource ID, and gives it the first line of the resource. */
    public Finding locateError(Finding error) {
        return new Finding(getResource().getLine(), id + ": " + error.message(), error.reason());
    }

    /** Like {@link #locateError(Finding)}, but gives it the line of the value of {@code claim}. */
    public Finding locateError(Finding error, Claim claim) {
        return new Finding(
                getResource().getLineOfValue(claim.getSourceValue()), id + ": " + error.message(), error.reason());
    }

    /** Returns the resources that the render has looked up. */
    public List<ResourceId> getReferencedIds() {
        return renderResult == null ? List.of() : Dependency.getResourceIds(renderResult.dependencies());
    }

    /** Returns the owned manifests that {@code manifests} do not replace. */
    public List<ManifestRef> getOwnedManifestsExcept(List<RenderResult.StoredManifest> manifests) {
        if (ownedManifests.isEmpty()) {
            return ownedManifests;
        }
        Set<String> keys = manifests.stream()
                .map(manifest -> manifest.manifestRef().getKey())
                .collect(Collectors.toSet());
        return ownedManifests.stream()
                .filter(manifestRef -> !keys.contains(manifestRef.getKey()))
                .toList();
    }

    public Allocator.Demand toAllocationDemand() {
        Set<Claim> ownClaims = storedClaims.ownClaims().getAllClaims();
        return switch (renderResult) {
            case RenderResult.Succeeded success ->
                new Allocator.Demand(id, success.resourceClaims().getAllClaims(), ownClaims, List.of(), true);
            case RenderResult.AwaitingAllocation awaiting ->
                new Allocator.Demand(id, awaiting.claims(), ownClaims, awaiting.requests(), true);
            case null, default -> new Allocator.Demand(id, Set.of(), ownClaims, List.of(), isDeleted());
        };
    }
}
