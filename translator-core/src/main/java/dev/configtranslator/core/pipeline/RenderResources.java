package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.admission.AdmissionCandidates;
import dev.configtranslator.core.admission.AdmissionDecision;
import dev.configtranslator.core.admission.AdmissionResult;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Stage 3: renders the stale resources to a fixed point, starting with the Nodes, on which all others depend. It writes
 * no state.
 */
record RenderResources(TranslationContext context, SourceChanges changes) {

    /** {@code batchTranslator} has the resources of the run that are not in {@code declarations}. */
    Renders run(Declarations declarations, BatchTranslator batchTranslator) {
        NodeRenderer.Result nodes = new NodeRenderer(context, changes).renderNodes(declarations);
        nodes.workItems().forEach(workItem -> context.allocator().registerDemand(workItem.toAllocationDemand()));
        var candidates = new AdmissionCandidates(
                nodes.workItems(), Map.of(), Set.of(), nodes.environment().nodes(), List.of());
        var scheduler = new RenderScheduler(
                context,
                changes,
                batchTranslator,
                new Renders(
                        candidates,
                        nodes.declarations(),
                        nodes.environment(),
                        ReferenceGraph.EMPTY,
                        Map.of(),
                        Map.of()));
        Set<ResourceId> staleIds = scheduler.loadStaleResources(nodes.dependentIds());
        return scheduler.renderToFixedPoint(staleIds);
    }

    /**
     * Renders again the resources that used a document or needed a pool value of one that {@code admission} rejects.
     * Returns empty if there are none, so {@code admission} is final.
     */
    Optional<Renders> runAfterRejections(Renders renders, AdmissionResult admission, BatchTranslator batchTranslator) {
        Set<ResourceId> reclaimedIds = context.allocator().reclaimFromRejected(admission.getRejectedIds());
        List<AdmissionDecision> finalDecisions = admission.decisions().values().stream()
                .filter(decision ->
                        !decision.accepted() && decision.workItem().renderResult() instanceof RenderResult.Succeeded)
                .filter(decision -> reclaimedIds.contains(decision.workItem().id())
                        || renders.references()
                                .wasChangePublished(decision.workItem().id()))
                .toList();
        if (reclaimedIds.isEmpty() && finalDecisions.isEmpty()) {
            return Optional.empty();
        }
        var scheduler = new RenderScheduler(context, changes, batchTranslator, renders);
        var dependentIds = new TreeSet<ResourceId>();
        finalDecisions.forEach(decision -> dependentIds.addAll(scheduler.rejectResource(
                decision.workItem().id(),
                requireNonNull(decision.problem()).findings().getFirst())));
        return Optional.of(scheduler.renderToFixedPoint(dependentIds));
    }

    /**
     * Renders each of {@code ids} once. The result is final for a resource that has no reference and requests no value.
     */
    List<ResourceWorkItem> runBatch(Declarations declarations, List<ResourceId> ids, RenderEnvironment environment) {
        return new WorkItemRenderer(context, changes.registry(), environment).renderInIsolation(declarations, ids);
    }
}
