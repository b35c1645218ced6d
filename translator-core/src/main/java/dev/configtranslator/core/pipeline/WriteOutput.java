package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.admission.AdmissionDecision;
import dev.configtranslator.core.admission.AdmissionResult;
import dev.configtranslator.core.admission.MassDeleteGuard;
import dev.configtranslator.core.render.NodeLookup;
import dev.configtranslator.core.render.Renderer;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.FileRecord;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.core.state.TranslationCheckpoint;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Stage 5: writes the manifests and the state that follow from the decisions. It decides nothing. */
record WriteOutput(TranslationContext context, SourceChanges changes) {

    OutputSummary run(Renders renders, AdmissionResult admission) {
        TranslatorState state = context.state();
        writeSourceChanges();
        OutputSummary summary = runBatch(
                renders.declarations(),
                renders.declarations().files().keySet(),
                admission.decisions().values(),
                renders.environment().nodes());
        writeMovedResources(renders.declarations(), admission.decisions().keySet());
        writeReferencedDocuments(renders.references(), admission.decisions());
        context.allocator()
                .getNewCursors(id -> !admission.getRejectedIds().contains(id))
                .forEach(state.getCursors()::put);
        renders.environment().nodes().getUpdatedNodes().forEach(state.getNodes()::put);
        admission.decisions().forEach((id, decision) -> {
            if (id.isNode() && decision.isRemoval()) {
                state.getNodes().remove(id.getName());
            }
        });
        return summary;
    }

    /** Writes {@code decisions} and the records of the files at {@code paths}. */
    OutputSummary runBatch(
            Declarations declarations, Set<String> paths, Collection<AdmissionDecision> decisions, NodeLookup nodes) {
        paths.forEach(
                path -> writeFileRecord(requireNonNull(declarations.files().get(path)), declarations));
        return new DecisionWriter(context.state(), context.source().commit(), nodes).writeDecisions(decisions);
    }

    /**
     * Undoes {@link #runBatch} for one file, none of whose resources released a manifest or a claim. Returns the change
     * that it had made to the number of services.
     */
    int revertFile(Declarations.LoadedFile file) {
        String path = file.info().path();
        context.state()
                .getFiles()
                .putOrRemove(path, context.previousState().getFiles().get(path));
        return file.getResourceIds().stream().mapToInt(this::revertResource).sum();
    }

    private int revertResource(ResourceId id) {
        TranslatorState state = context.state();
        TranslatorState previousState = context.previousState();
        ResourceRecord writtenRecord = state.getResourceRecord(id);
        ResourceRecord previousRecord = previousState.getResourceRecord(id);
        for (ManifestRef manifestRef : writtenRecord.manifestRefs()) {
            ManifestOwner owner = state.findOwner(manifestRef);
            if (owner != null && owner.resource().equals(id)) {
                ManifestOwner previousOwner = previousState.findOwner(manifestRef);
                state.getOwners().putOrRemove(manifestRef.getKey(), previousOwner);
                state.getEdits().revertFile(state.getManifestPath(manifestRef));
                if (previousOwner != null) {
                    state.getEdits().revertFile(state.getManifestPath(previousOwner.manifestRef()));
                }
            }
        }
        String keyPrefix = ResourceClaims.toRowKeyPrefix(id);
        state.getResourceClaims().scan(keyPrefix).forEach((key, claims) -> {
            state.getResourceClaims().remove(key);
            claims.getAllClaims().stream()
                    .filter(claim -> !previousState.getClaimIndex().isHeldBy(id, claim))
                    .forEach(claim -> state.getClaimIndex().remove(id, claim));
        });
        previousState.getResourceClaims().scan(keyPrefix).forEach(state.getResourceClaims()::put);
        state.replaceRecord(id, writtenRecord, previousRecord);
        return MassDeleteGuard.countServices(writtenRecord.manifestRefs())
                - MassDeleteGuard.countServices(previousRecord.manifestRefs());
    }

    private void writeSourceChanges() {
        TranslatorState state = context.state();
        changes.files().removedPaths().forEach(state.getFiles()::remove);
        for (String path : changes.files().translatorPaths()) {
            FileInfo file = requireNonNull(context.source().tree().findFile(path));
            state.getFiles()
                    .put(
                            path,
                            new FileRecord(
                                    FileRecord.computeHash(
                                            file, context.options().layout().getRole(path)),
                                    List.of()));
        }
        changes.translators()
                .changedSpecPaths()
                .forEach(path -> state.getTranslators()
                        .putOrRemove(path, changes.translators().specsByPath().get(path)));
        context.source().confirmations().keySet().forEach(state::markConfirmationUsed);
    }

    private void writeFileRecord(Declarations.LoadedFile file, Declarations declarations) {
        String path = file.info().path();
        Stream<ResourceId> unreadableIds = file.previousIds().stream()
                .filter(id -> declarations.getResource(id).declaration() instanceof ResourceDeclaration.Unreadable
                        && declarations.getResource(id).previousRecord().file().equals(path));
        List<ResourceId> ids = Stream.concat(file.getResourceIds().stream(), unreadableIds)
                .distinct()
                .sorted()
                .toList();
        context.state()
                .getFiles()
                .put(path, new FileRecord(FileRecord.computeHash(file.info(), RepositoryLayout.Role.RESOURCES), ids));
    }

    /** A resource that only moved to another file has no render and no decision. */
    private void writeMovedResources(Declarations declarations, Set<ResourceId> decidedIds) {
        declarations.resources().forEach((id, loaded) -> {
            ResourceRecord previousRecord = loaded.previousRecord();
            if (loaded.declaration() instanceof ResourceDeclaration.Present(Resource resource)
                    && !decidedIds.contains(id)
                    && !resource.file().equals(previousRecord.file())) {
                context.state()
                        .replaceRecord(
                                id, previousRecord, previousRecord.withSource(resource.file(), resource.digest()));
            }
        });
    }

    /**
     * Stores the effective document of each resource that has dependents, and removes the others. The resource records
     * must already be written.
     */
    private void writeReferencedDocuments(ReferenceGraph references, Map<ResourceId, AdmissionDecision> decisions) {
        TypedTableView<Mapping> storedDocuments = context.state().getReferencedDocuments();
        var affectedIds = new TreeSet<>(references.dependentsById().keySet());
        decisions.forEach((id, decision) -> {
            affectedIds.addAll(Dependency.getResourceIds(
                    decision.workItem().previousRecord().getAllDependencies()));
            if (storedDocuments.get(id.text()) != null) {
                affectedIds.add(id);
            }
        });
        for (ResourceId id : affectedIds) {
            AdmissionDecision decision = decisions.get(id);
            boolean isReferenced = (decision == null || !decision.isRemoval())
                    && context.state().hasDependents(id);
            storedDocuments.putOrRemove(
                    id.text(),
                    isReferenced
                            ? references.publishedDocuments().getOrDefault(id, storedDocuments.get(id.text()))
                            : null);
        }
    }

    /**
     * Writes the problems and the checkpoint, and flushes the tables. This is separate from {@link #run} because {@link
     * PublishOutput} reads the tables, which cannot be used afterwards.
     */
    void saveState(List<Problem> problems, OutputSummary output) {
        TranslatorState state = context.state();
        TranslationCheckpoint checkpoint = context.checkpoint();
        String commit = context.source().commit().id();
        // Messages are refreshed only by a run that commits anyway.
        boolean hasOtherChanges = checkpoint == null
                || !checkpoint.commit().equals(commit)
                || !state.getEdits().getChangedDirectories().isEmpty();
        context.problemHistory().saveProblems(problems, state.getProblems(), hasOtherChanges);
        state.save(new TranslationCheckpoint(
                commit,
                context.getInputSettings(),
                state.getOutputDirectory(),
                Renderer.VERSION,
                context.yang().computeContentFingerprint(),
                context.getPreviousServiceCount() + output.serviceCountDelta()));
    }
}
