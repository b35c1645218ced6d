package dev.configtranslator.core.admission;

import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.TranslatorRegistry;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Resolves conflicts over manifest paths. The existing owner keeps a path, and a free path goes to the first resource.
 */
record ManifestConflictResolver(TranslatorState state, TranslatorRegistry translators) {

    /** Returns a finding for each accepted resource that renders a manifest whose path is taken. */
    Map<ResourceId, Finding> findConflicts(Collection<AdmissionDecision> decisions) {
        var ownersByKey = new HashMap<String, ResourceId>();
        var reevaluatedKeys = new HashSet<String>();
        for (AdmissionDecision decision : decisions) {
            Set<String> ownedKeys = decision.workItem().ownedManifests().stream()
                    .map(ManifestRef::getKey)
                    .collect(Collectors.toSet());
            reevaluatedKeys.addAll(ownedKeys);
            decision.getManifestRefs().stream()
                    .map(ManifestRef::getKey)
                    .filter(ownedKeys::contains)
                    .forEach(key -> ownersByKey.put(key, decision.workItem().id()));
        }
        var conflicts = new HashMap<ResourceId, Finding>();
        for (AdmissionDecision decision : decisions) {
            ResourceId id = decision.workItem().id();
            decision.writtenManifests().stream()
                    .map(manifest -> findConflict(
                            id,
                            manifest,
                            ownersByKey.get(manifest.manifestRef().getKey()),
                            reevaluatedKeys.contains(manifest.manifestRef().getKey())))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresentOrElse(
                            conflict -> conflicts.put(id, decision.workItem().locateError(conflict)),
                            () -> decision.writtenManifests()
                                    .forEach(manifest -> ownersByKey.put(
                                            manifest.manifestRef().getKey(), id)));
        }
        return conflicts;
    }

    /**
     * {@code isOwnerReevaluated} means that this run decides on the manifest's previous owner, so its index entry is
     * stale.
     */
    private @Nullable Finding findConflict(
            ResourceId id,
            RenderResult.StoredManifest manifest,
            @Nullable ResourceId newOwnerId,
            boolean isOwnerReevaluated) {
        ManifestRef manifestRef = manifest.manifestRef();
        ManifestOwner owner = state.findOwner(manifestRef);
        ResourceId otherOwnerId = newOwnerId;
        if (newOwnerId == null && !isOwnerReevaluated && owner != null) {
            TranslatorId translator = owner.manifestRef().translator();
            if (owner.resource().equals(id) && translators.isSiblingTranslator(translator)) {
                return describeConflict(
                        manifestRef, "is already written by the translator in " + translator, translator);
            }
            otherOwnerId = owner.resource();
        }
        if (otherOwnerId != null && !otherOwnerId.equals(id)) {
            return describeConflict(
                    manifestRef,
                    "already belongs to " + otherOwnerId + "; give the manifest another name",
                    otherOwnerId);
        }
        // An unmanaged file with the same content is adopted.
        boolean isOwned = owner != null ? owner.manifestRef().path().equals(manifestRef.path()) : isOwnerReevaluated;
        return !isOwned && state.hasOtherContent(manifestRef, manifest.hash())
                ? describeConflict(
                        manifestRef,
                        "exists and was not written by config-translator; remove it, or give the manifest another name",
                        null)
                : null;
    }

    private Finding describeConflict(ManifestRef manifestRef, String message, @Nullable Object owner) {
        return new Finding(
                0,
                state.getManifestPath(manifestRef) + " " + message,
                Reason.of(ReasonCode.MANIFEST_CONFLICT, manifestRef.path().toPath(), owner));
    }
}
