package dev.configtranslator.core.admission;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceClaims;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The decision on one resource's manifests. Those in neither {@code writtenManifests} nor {@code retainedManifests} are
 * removed.
 *
 * @param accepted whether the resource's render takes effect
 */
public record AdmissionDecision(
        ResourceWorkItem workItem,
        boolean accepted,
        List<RenderResult.StoredManifest> writtenManifests,
        List<ManifestRef> retainedManifests,
        @Nullable Problem problem) {
    /** The render of {@code workItem} must have succeeded. */
    static AdmissionDecision ofAccepted(ResourceWorkItem workItem) {
        return new AdmissionDecision(
                workItem,
                true,
                ((RenderResult.Succeeded) requireNonNull(workItem.renderResult())).manifests(),
                List.of(),
                null);
    }

    static AdmissionDecision ofUnchanged(ResourceWorkItem workItem, @Nullable Problem problem) {
        return new AdmissionDecision(workItem, false, List.of(), workItem.ownedManifests(), problem);
    }

    static AdmissionDecision ofRemoved(ResourceWorkItem workItem) {
        return new AdmissionDecision(workItem, false, List.of(), List.of(), null);
    }

    /** Returns whether the resource is removed completely. */
    public boolean isRemoval() {
        return workItem.isDeleted() && problem == null;
    }

    /** Returns the manifests to delete. */
    public List<ManifestRef> getDeletedManifests() {
        return workItem.getOwnedManifestsExcept(writtenManifests).stream()
                .filter(Predicate.not(Set.copyOf(retainedManifests)::contains))
                .toList();
    }

    public ClaimDelta getClaimDelta() {
        return ClaimDelta.of(workItem, getResourceClaims());
    }

    List<ManifestRef> getManifestRefs() {
        return Stream.concat(
                        writtenManifests.stream().map(RenderResult.StoredManifest::manifestRef),
                        retainedManifests.stream())
                .toList();
    }

    /** Returns the dependencies of the written and retained manifests. */
    public Set<Dependency> getDependencies() {
        var dependencies = new HashSet<>(
                accepted
                        ? requireNonNull(workItem.renderResult()).dependencies()
                        : isRemoval()
                                ? Set.<Dependency>of()
                                : workItem.previousRecord().dependencies());
        if (!retainedManifests.isEmpty()) {
            Dependency.getResourceIds(workItem.previousRecord().dependencies())
                    .forEach(target -> dependencies.add(Dependency.ofResource(target)));
        }
        retainedManifests.forEach(manifestRef -> dependencies.add(
                manifestRef.isSpread() || manifestRef.path().device().isEmpty()
                        ? Dependency.NODES
                        : Dependency.ofNode(manifestRef.path().device())));
        return dependencies;
    }

    public boolean changesClaims() {
        return accepted || isRemoval();
    }

    /** Returns the resource's claims after this decision. Retained manifests keep their previous claims. */
    public ResourceClaims getResourceClaims() {
        ResourceClaims ownClaims = workItem.storedClaims().ownClaims();
        if (accepted && workItem.renderResult() instanceof RenderResult.Succeeded success) {
            return retainedManifests.isEmpty()
                    ? success.resourceClaims()
                    : success.resourceClaims().mergeWith(ownClaims);
        }
        return isRemoval() ? ResourceClaims.EMPTY : ownClaims;
    }

    AdmissionDecision filterManifests(Predicate<ManifestRef> filter) {
        return new AdmissionDecision(
                workItem,
                accepted,
                writtenManifests.stream()
                        .filter(manifest -> filter.test(manifest.manifestRef()))
                        .toList(),
                retainedManifests.stream().filter(filter).toList(),
                problem);
    }
}
