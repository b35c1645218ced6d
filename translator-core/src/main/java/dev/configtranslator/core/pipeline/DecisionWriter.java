package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.admission.AdmissionDecision;
import dev.configtranslator.core.admission.ClaimDelta;
import dev.configtranslator.core.admission.MassDeleteGuard;
import dev.configtranslator.core.render.NodeLookup;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceKindHandlers;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.core.state.SourceCommit;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ManifestPath;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies admission decisions to the manifests, the resource records and the shared index. */
record DecisionWriter(TranslatorState state, SourceCommit commit, NodeLookup nodes) {

    OutputSummary writeDecisions(Collection<AdmissionDecision> decisions) {
        // Release manifests and claims first, so that one resource can acquire what another releases.
        decisions.forEach(decision -> decision.getDeletedManifests().forEach(this::deleteManifest));
        List<ClaimDelta> deltas = decisions.stream()
                .filter(AdmissionDecision::changesClaims)
                .map(AdmissionDecision::getClaimDelta)
                .toList();
        deltas.forEach(delta -> delta.getReleasedClaims()
                .forEach(claim -> state.getClaimIndex().remove(delta.workItem().id(), claim)));
        deltas.forEach(delta -> delta.getAcquiredClaims()
                .forEach(claim -> state.getClaimIndex().add(delta.workItem().id(), claim)));

        var changes = new TreeMap<ResourceId, TranslationResult.Change>();
        int serviceCountDelta = 0;
        int renderCount = 0;
        for (AdmissionDecision decision : decisions) {
            ResourceWorkItem workItem = decision.workItem();
            var manifestRefs = new ArrayList<ManifestRef>();
            boolean hasChanged = writeManifests(decision, manifestRefs);
            if (hasChanged) {
                changes.put(
                        workItem.id(),
                        manifestRefs.isEmpty()
                                ? TranslationResult.Change.REMOVED
                                : workItem.ownedManifests().isEmpty()
                                        ? TranslationResult.Change.ADDED
                                        : TranslationResult.Change.CHANGED);
            }
            writeRecord(decision, manifestRefs, hasChanged);
            if (decision.changesClaims()) {
                ResourceKindHandlers.findStateOwner(workItem.id())
                        .ifPresent(handler -> handler.writeState(
                                workItem.id(),
                                workItem.renderResult() instanceof RenderResult.Succeeded success
                                        ? success.document()
                                        : null,
                                state));
            }
            serviceCountDelta += MassDeleteGuard.countServices(manifestRefs)
                    - MassDeleteGuard.countServices(workItem.previousRecord().manifestRefs());
            renderCount += workItem.getRenderCount();
        }
        return new OutputSummary(Collections.unmodifiableMap(changes), serviceCountDelta, renderCount);
    }

    private void deleteManifest(ManifestRef manifestRef) {
        state.getEdits().deleteFile(state.getManifestPath(manifestRef));
        deleteFromPreviousPath(manifestRef);
        state.getOwners().remove(manifestRef.getKey());
    }

    /**
     * Deletes the manifest at its indexed path if that differs from the path of {@code manifestRef}, as after a zone
     * change.
     */
    private void deleteFromPreviousPath(ManifestRef manifestRef) {
        ManifestOwner owner = state.findOwner(manifestRef);
        if (owner != null && !owner.manifestRef().path().equals(manifestRef.path())) {
            state.getEdits().deleteFile(state.getManifestPath(owner.manifestRef()));
        }
    }

    /**
     * Adds the resource's manifests to {@code manifestRefs}, sorted by key. Returns whether any path or content
     * changed.
     */
    private boolean writeManifests(AdmissionDecision decision, List<ManifestRef> manifestRefs) {
        ResourceId id = decision.workItem().id();
        boolean contentChanged = false;
        for (RenderResult.StoredManifest manifest : decision.writtenManifests()) {
            contentChanged |= writeManifest(id, manifest.manifestRef(), manifest.hash());
            manifestRefs.add(manifest.manifestRef());
        }
        decision.retainedManifests().forEach(manifestRef -> manifestRefs.add(moveToCurrentZone(id, manifestRef)));
        manifestRefs.sort(Comparator.comparing(ManifestRef::getKey));
        return contentChanged
                || !getManifestPaths(manifestRefs)
                        .equals(getManifestPaths(decision.workItem().ownedManifests()));
    }

    private boolean writeManifest(ResourceId id, ManifestRef manifestRef, String hash) {
        deleteFromPreviousPath(manifestRef);
        state.getOwners().put(manifestRef.getKey(), new ManifestOwner(id, manifestRef));
        return state.getEdits().putHash(state.getManifestPath(manifestRef), hash);
    }

    /** Moves a retained manifest, which cannot be rendered again, to its device's current zone. */
    private ManifestRef moveToCurrentZone(ResourceId id, ManifestRef manifestRef) {
        NodeRecord node = manifestRef.path().device().isEmpty()
                ? null
                : nodes.find(manifestRef.path().device());
        FileInfo file = state.findManifestFile(manifestRef);
        if (node == null
                || file == null
                || node.getZone().equals(manifestRef.path().zone())
                || state.hasOtherContent(manifestRef.withZone(node.getZone()), file.hash())) {
            return manifestRef;
        }
        writeManifest(id, manifestRef.withZone(node.getZone()), file.hash());
        return manifestRef.withZone(node.getZone());
    }

    private static Set<ManifestPath> getManifestPaths(List<ManifestRef> manifestRefs) {
        return manifestRefs.stream().map(ManifestRef::path).collect(Collectors.toSet());
    }

    private void writeRecord(AdmissionDecision decision, List<ManifestRef> manifestRefs, boolean manifestsChanged) {
        ResourceWorkItem workItem = decision.workItem();
        RenderResult renderResult = workItem.renderResult();
        ResourceRecord record = workItem.declaration() instanceof ResourceDeclaration.Present(Resource resource)
                ? workItem.previousRecord().withSource(resource.file(), resource.digest())
                : workItem.previousRecord().markStale();
        record = record.withManifestsAndClaims(manifestRefs, writeResourceClaims(decision))
                .withDependencies(
                        decision.getDependencies(),
                        renderResult == null || decision.accepted() ? Set.of() : renderResult.dependencies());
        record = manifestsChanged ? record.withRecentCommit(commit) : record;
        state.replaceRecord(
                workItem.id(), workItem.previousRecord(), decision.isRemoval() ? ResourceRecord.NONE : record);
    }

    /** Returns the translator under which the index now stores the resource's claims, or null if it has none. */
    private @Nullable TranslatorId writeResourceClaims(AdmissionDecision decision) {
        ResourceWorkItem workItem = decision.workItem();
        if (!decision.changesClaims()) {
            return workItem.previousRecord().claimsTranslator();
        }
        workItem.storedClaims().rowKeys().forEach(state.getResourceClaims()::remove);
        ResourceClaims resourceClaims = decision.getResourceClaims();
        if (resourceClaims.isEmpty()) {
            return null;
        }
        TranslatorId translator = workItem.storedClaims().translator() != null
                ? workItem.storedClaims().translator()
                : requireNonNull(workItem.previousRecord().claimsTranslator());
        state.getResourceClaims().put(ResourceClaims.toRowKey(workItem.id(), translator), resourceClaims);
        return translator;
    }
}
