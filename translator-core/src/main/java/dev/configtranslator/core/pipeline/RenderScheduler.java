package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.configtranslator.core.admission.AdmissionCandidates;
import dev.configtranslator.core.admission.CompetitorFinder;
import dev.configtranslator.core.claim.Pool;
import dev.configtranslator.core.render.RenameDetector;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Computes one {@link Renders} value from an earlier one. A render is a pure function, so one that lacks an allocation
 * or a referenced resource is repeated once that is available.
 */
final class RenderScheduler {
    // Cyclic references can make renders alternate between success and failure indefinitely.
    private static final int MAX_RENDER_REGRESSIONS = 20;

    private final TranslationContext context;
    private final SourceChanges changes;
    private final BatchTranslator batchTranslator;
    private final WorkItemRenderer renderer;
    private final ReferenceResolver referenceResolver;
    private final Map<ResourceId, ResourceWorkItem> workItems = new TreeMap<>();
    private final Map<ResourceId, Finding> rejections;
    private final Map<ResourceId, Integer> regressionCounts = new HashMap<>();
    private Map<ResourceId, ResourceClaims> inheritedClaims;
    private Declarations declarations;

    RenderScheduler(
            TranslationContext context, SourceChanges changes, BatchTranslator batchTranslator, Renders initial) {
        this.context = context;
        this.changes = changes;
        this.batchTranslator = batchTranslator;
        initial.candidates().workItems().forEach(workItem -> workItems.put(workItem.id(), workItem));
        rejections = new HashMap<>(initial.finalRejections());
        inheritedClaims = initial.inheritedClaims();
        declarations = initial.declarations();
        renderer = new WorkItemRenderer(context, changes.registry(), initial.environment());
        referenceResolver = new ReferenceResolver(context, initial.references(), () -> declarations, workItems);
    }

    /**
     * Loads {@code dirtyIds} too, and detects the renames among all stale resources other than Nodes. Returns those
     * resources.
     */
    Set<ResourceId> loadStaleResources(Set<ResourceId> dirtyIds) {
        declarations = new LoadResources(context, changes).loadMore(declarations, dirtyIds);
        Set<ResourceId> staleIds = addWorkItems(Set.of());
        List<ResourceId> deletedIds =
                staleIds.stream().filter(id -> getWorkItem(id).isDeleted()).toList();
        // A successor's own ID can be the predecessor in another rename.
        for (Set<ResourceId> addedIds = deletedIds.isEmpty() ? Set.of() : Set.copyOf(staleIds);
                !addedIds.isEmpty();
                staleIds.addAll(addedIds)) {
            addedIds = loadResources(context.batchedFiles()
                    .findPossibleSuccessors(
                            addedIds.stream().map(this::getWorkItem).toList()));
        }
        Map<ResourceId, ResourceId> predecessorsById = RenameDetector.detectRenames(
                staleIds.stream()
                        .map(this::getWorkItem)
                        .filter(workItem -> workItem.declaration() instanceof ResourceDeclaration.Present)
                        .map(ResourceWorkItem::getResource)
                        .toList(),
                deletedIds,
                this::getOwnClaims,
                changes.registry());
        inheritedClaims = Map.copyOf(Maps.transformValues(predecessorsById, this::getOwnClaims));
        return staleIds;
    }

    private ResourceWorkItem getWorkItem(ResourceId id) {
        return requireNonNull(workItems.get(id));
    }

    private ResourceClaims getOwnClaims(ResourceId id) {
        return getWorkItem(id).storedClaims().ownClaims();
    }

    /**
     * Loads {@code ids}. Returns the resources that got a work item: those that had none, and any stale ones in their
     * files.
     */
    private Set<ResourceId> loadResources(Set<ResourceId> ids) {
        if (workItems.keySet().containsAll(ids)) {
            return Set.of();
        }
        declarations = new LoadResources(context, changes).loadMore(declarations, ids);
        return addWorkItems(ids);
    }

    private Set<ResourceId> addWorkItems(Set<ResourceId> requiredIds) {
        batchTranslator.releaseFiles(declarations.files().values());
        Set<ResourceId> newIds = declarations.resources().keySet().stream()
                .filter(id -> !workItems.containsKey(id)
                        && (requiredIds.contains(id) || (!id.isNode() && declarations.isStale(id))))
                .collect(Collectors.toCollection(TreeSet::new));
        renderer.createWorkItems(declarations, newIds).forEach(workItem -> workItems.put(workItem.id(), workItem));
        return newIds;
    }

    /**
     * Renders until no resource is pending. Values are allocated only when no render is pending, so that the allocation
     * order is the same for incremental, full and batched runs.
     */
    Renders renderToFixedPoint(Set<ResourceId> initialIds) {
        Set<ResourceId> pendingIds = initialIds;
        boolean hasAllocated;
        do {
            while (!pendingIds.isEmpty()) {
                pendingIds = renderIteration(pendingIds);
            }
            pendingIds = rejectCycles();
            hasAllocated = false;
            if (pendingIds.isEmpty()) {
                var changedIds = new HashSet<ResourceId>();
                hasAllocated = context.allocator().allocatePending(this::findPool, id -> {
                    if (!context.batchedFiles().isAwaiting(id)) {
                        changedIds.add(id);
                    }
                });
                changedIds.addAll(
                        batchTranslator.translateAwaitingFiles(renderer.environment(), declarations.staleness()));
                pendingIds = changedIds;
            }
            if (pendingIds.isEmpty() && !hasAllocated) {
                pendingIds = recallBatchedResources();
            }
        } while (!pendingIds.isEmpty() || hasAllocated);
        return new Renders(
                createCandidates(),
                declarations,
                renderer.environment(),
                referenceResolver.toGraph(),
                inheritedClaims,
                Map.copyOf(rejections));
    }

    /** Returns the resources that this iteration makes stale. */
    private Set<ResourceId> renderIteration(Set<ResourceId> ids) {
        Set<ResourceId> addedIds = loadResources(ids);
        List<ResourceWorkItem> renderedItems = renderer.renderWorkItems(
                Sets.union(ids, addedIds).stream()
                        .filter(id -> !rejections.containsKey(id))
                        .sorted()
                        .map(this::getWorkItem)
                        .toList(),
                declarations,
                referenceResolver,
                referenceResolver.getChangedDependencies(),
                inheritedClaims);
        var previouslySucceededIds = new HashSet<ResourceId>();
        var nextIds = new TreeSet<ResourceId>();
        for (ResourceWorkItem workItem : renderedItems) {
            if (getWorkItem(workItem.id()).renderResult() instanceof RenderResult.Succeeded) {
                previouslySucceededIds.add(workItem.id());
            }
            workItems.put(workItem.id(), workItem);
            context.allocator().registerDemand(workItem.toAllocationDemand());
            nextIds.addAll(referenceResolver.registerReferences(workItem));
        }
        for (ResourceWorkItem workItem : renderedItems) {
            if (workItem.renderResult() instanceof RenderResult.Succeeded success) {
                nextIds.addAll(referenceResolver.publishDocument(workItem.id(), success.document()));
            } else if (previouslySucceededIds.contains(workItem.id())
                    && regressionCounts.merge(workItem.id(), 1, Integer::sum) > MAX_RENDER_REGRESSIONS) {
                nextIds.addAll(
                        rejectResource(workItem.id(), createCycleFinding(workItem, "its references form a cycle")));
            } else {
                nextIds.addAll(referenceResolver.publishDocument(workItem.id(), null));
            }
        }
        return nextIds;
    }

    private Set<ResourceId> rejectCycles() {
        var pendingIds = new TreeSet<ResourceId>();
        var cycleFindings = new HashMap<ResourceId, Finding>();
        do {
            cycleFindings.clear();
            for (ResourceWorkItem workItem : Maps.filterKeys(workItems, id -> !rejections.containsKey(id))
                    .values()) {
                referenceResolver
                        .findCycle(workItem, rejections::containsKey)
                        .ifPresent(message -> cycleFindings.put(workItem.id(), createCycleFinding(workItem, message)));
            }
            cycleFindings.forEach((id, finding) -> pendingIds.addAll(rejectResource(id, finding)));
        } while (!cycleFindings.isEmpty());
        return pendingIds;
    }

    private static Finding createCycleFinding(ResourceWorkItem workItem, String message) {
        return workItem.locateError(new Finding(0, message, Reason.of(ReasonCode.DEPENDENCY_CYCLE)));
    }

    /** Rejects {@code id} for the rest of the run. Returns the resources that have read its new document. */
    Set<ResourceId> rejectResource(ResourceId id, Finding finding) {
        rejections.put(id, finding);
        return referenceResolver.publishDocument(id, null);
    }

    private Optional<Pool> findPool(String name) {
        ResourceWorkItem workItem = workItems.get(ResourceId.ofPool(name));
        if (workItem != null && workItem.isDeleted()) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                        workItem != null && workItem.renderResult() instanceof RenderResult.Succeeded success
                                ? success.document().getMapping("spec")
                                : context.previousState().getPools().get(name))
                .map(Pool::of);
    }

    /**
     * Loads the resources that a batch has written, but whose outcome depends on the work items. Returns those to
     * render.
     */
    private Set<ResourceId> recallBatchedResources() {
        if (!context.batchedFiles().hasWrittenFiles()) {
            return Set.of();
        }
        Set<ResourceId> ids = new CompetitorFinder(
                        context.previousState(),
                        context.state(),
                        renderer.environment().nodes())
                .findCompetitors(workItems.values());
        // The document of a previously referenced resource is stored if it still has a dependent.
        workItems
                .values()
                .forEach(workItem -> ids.addAll(
                        Dependency.getResourceIds(workItem.previousRecord().getAllDependencies())));
        ids.removeIf(id -> context.batchedFiles().findPath(id).isEmpty());
        declarations = new LoadResources(context, changes).loadMore(declarations, ids);
        return addWorkItems(Set.of());
    }

    private AdmissionCandidates createCandidates() {
        var allRejections = new HashMap<>(rejections);
        for (ResourceWorkItem workItem : workItems.values()) {
            if (workItem.renderResult() instanceof RenderResult.AwaitingAllocation) {
                context.allocator()
                        .findDenial(workItem.id())
                        .ifPresent(denial -> allRejections.putIfAbsent(workItem.id(), workItem.locateError(denial)));
            }
        }
        Stream<Problem> unchangedProblems = context.problemHistory()
                .streamResourceProblems()
                .filter(problem -> {
                    var id = new ResourceId(problem.subject());
                    return !workItems.containsKey(id)
                            && context.batchedFiles().findPath(id).isEmpty();
                });
        return new AdmissionCandidates(
                List.copyOf(workItems.values()),
                Map.copyOf(allRejections),
                inheritedClaims.keySet(),
                renderer.environment().nodes(),
                Streams.concat(
                                changes.fileProblems().stream(),
                                declarations.fileProblems().values().stream(),
                                unchangedProblems)
                        .toList());
    }
}
