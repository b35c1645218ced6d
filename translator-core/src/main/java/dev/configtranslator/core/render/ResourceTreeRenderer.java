package dev.configtranslator.core.render;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.core.claim.AllocationRequest;
import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.claim.ClaimIndex;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Renders one resource and all its descendants, which succeed or fail together. */
final class ResourceTreeRenderer {
    private static final int MAX_CHILDREN = 20_000;

    final Renderer renderer;
    final Resource root;
    final PreviousRenderState previousState;
    final FindingCollector findings;
    final List<AllocationRequest> allocationRequests = new ArrayList<>();

    private final Map<AllocationRequest.FieldRef, String> allocatedValues;
    private final Map<String, RenderResult.StoredManifest> manifestsByKey = new LinkedHashMap<>();
    private final Set<ResourceId> descendantIds = new HashSet<>();
    private final Supplier<Map<String, ManifestRef>> ownedManifestsByKey;
    private int renderedChildCount;

    ResourceTreeRenderer(
            Renderer renderer,
            Resource root,
            PreviousRenderState previousState,
            Map<AllocationRequest.FieldRef, String> allocatedValues) {
        this.renderer = renderer;
        this.root = root;
        this.previousState = previousState;
        this.allocatedValues = allocatedValues;
        findings = new FindingCollector(root);
        ownedManifestsByKey =
                Suppliers.memoize(() -> Maps.uniqueIndex(previousState.ownedManifests(), ManifestRef::getKey));
    }

    RenderResult renderTree() {
        var rootRenderer =
                new ResourceRenderer(this, root, null, previousState.initialClaims(), previousState.claimsInherited());
        ResourceClaims resourceClaims = rootRenderer.renderResource();
        Set<Dependency> dependencies = rootRenderer.getDependencyTracker().getDependencies();
        if (findings.getCount() == 0 && !allocationRequests.isEmpty()) {
            return new RenderResult.AwaitingAllocation(allocationRequests, resourceClaims.getAllClaims(), dependencies);
        }
        if (findings.getCount() == 0) {
            checkAccidentalRemovals();
        }
        if (findings.getCount() == 0 && !resourceClaims.children().isEmpty()) {
            checkClaims(root.id(), resourceClaims, ClaimIndex.createInMemory(), Set.of(), Set.of());
        }
        if (findings.getCount() == 0) {
            return new RenderResult.Succeeded(
                    List.copyOf(manifestsByKey.values()),
                    resourceClaims,
                    rootRenderer.getDocument(),
                    renderedChildCount,
                    dependencies);
        }
        // The render may succeed with another allocated value, or once a newly referenced resource is available.
        boolean mayBeTransient = !allocatedValues.isEmpty()
                || previousState.claimsInherited()
                || !Dependency.getResourceIds(Sets.difference(dependencies, previousState.dependencies()))
                        .isEmpty();
        return new RenderResult.Failed(
                Problem.Kind.FAILED,
                findings.getFindings(),
                mayBeTransient ? Set.copyOf(Sets.union(dependencies, Set.of(Dependency.ALWAYS))) : dependencies);
    }

    @Nullable
    String findAllocatedValue(AllocationRequest.FieldRef fieldRef) {
        return allocatedValues.get(fieldRef);
    }

    void registerChild(ResourceId childId, int line) {
        if (!descendantIds.add(childId)) {
            throw new InputException(line, "two of its children are " + childId + "; give them different names")
                    .withReason(ReasonCode.DUPLICATE_RESOURCE, childId);
        }
        if (descendantIds.size() > MAX_CHILDREN) {
            throw new InputException(line, "it has more than the limit of " + MAX_CHILDREN + " children");
        }
    }

    void incrementRenderCount() {
        renderedChildCount++;
    }

    void addManifest(RenderResult.StoredManifest manifest, int line) {
        if (manifestsByKey.put(manifest.manifestRef().getKey(), manifest) != null) {
            throw new InputException(
                            line,
                            "two of its manifests would be "
                                    + manifest.manifestRef().path().toPath() + "; give them different names")
                    .withReason(
                            ReasonCode.MANIFEST_CONFLICT,
                            manifest.manifestRef().path().toPath());
        }
    }

    /**
     * Reuses and returns the stored manifests of {@code child} and its descendants. Returns null if a dependency has
     * changed or a manifest is missing.
     */
    @Nullable
    List<ManifestRef> reuseManifests(ResourceClaims.Child child) {
        if (!previousState.isUnchanged().test(child.dependencies())) {
            return null;
        }
        List<ResourceClaims.Child> descendants = child.resourceClaims().getDescendants();
        var manifests = new ArrayList<RenderResult.StoredManifest>();
        for (ResourceClaims.Child subtreeChild : Iterables.concat(List.of(child), descendants)) {
            for (String key : subtreeChild.manifestKeys()) {
                ManifestRef manifestRef = ownedManifestsByKey.get().get(key);
                RenderResult.StoredManifest storedManifest = manifestRef == null
                        ? null
                        : previousState.storedManifestLookup().apply(manifestRef);
                if (storedManifest == null) {
                    return null;
                }
                manifests.add(storedManifest);
            }
        }
        descendants.forEach(descendant -> registerChild(descendant.id(), 0));
        manifests.forEach(manifest -> addManifest(manifest, 0));
        return manifests.stream().map(RenderResult.StoredManifest::manifestRef).toList();
    }

    /**
     * Reports two Config removals that are usually typos: a manifest that is no longer a Config, and a ConfigSet that
     * matches no Node.
     */
    private void checkAccidentalRemovals() {
        for (ManifestRef manifestRef : previousState.ownedManifests()) {
            RenderResult.StoredManifest renderedManifest = manifestsByKey.get(manifestRef.getKey());
            if (manifestRef.isConfig()
                    && renderedManifest != null
                    && !renderedManifest.manifestRef().isConfig()) {
                reportError(
                        root.id(),
                        manifestRef.path().toPath()
                                + " would no longer be a Config; check its apiVersion and kind, or give it another name",
                        Reason.of(ReasonCode.UNCLASSIFIED, manifestRef.path().toPath()));
            } else if (manifestRef.type() == ManifestRef.Type.CONFIG_SET_MEMBER && manifestsByKey.isEmpty()) {
                reportError(
                        root.id(),
                        "its targetSelector matches no Node any more; correct it, or delete the resource to remove its Configs",
                        Reason.UNCLASSIFIED);
            }
        }
    }

    /**
     * Reports claim conflicts between descendants, as between unrelated resources. A descendant does not conflict with
     * its ancestors' claims.
     */
    private void checkClaims(
            ResourceId resourceId,
            ResourceClaims resourceClaims,
            ClaimIndex claimIndex,
            Set<ResourceId> ancestors,
            Set<Claim> ancestorClaims) {
        Set<Claim> ownClaims = Sets.difference(new LinkedHashSet<>(resourceClaims.claims()), ancestorClaims);
        for (Claim claim : ownClaims) {
            claimIndex
                    .findConflicts(claim)
                    .filter(conflictingEntry -> !ancestors.contains(conflictingEntry.holder()))
                    .findFirst()
                    .map(conflictingEntry -> conflictingEntry.describeConflict(claim))
                    .ifPresent(
                            conflict -> reportError(resourceId, conflict.message(), requireNonNull(conflict.reason())));
        }
        ownClaims.forEach(claim -> claimIndex.add(resourceId, claim));
        Set<Claim> inheritedClaims = Sets.union(ancestorClaims, Set.copyOf(ownClaims));
        resourceClaims
                .children()
                .forEach(child -> checkClaims(
                        child.id(),
                        child.resourceClaims(),
                        claimIndex,
                        Sets.union(ancestors, Set.of(resourceId)),
                        inheritedClaims));
    }

    private void reportError(ResourceId resourceId, String message, Reason reason) {
        findings.add(resourceId, message, message, null, 0, reason);
    }
}
