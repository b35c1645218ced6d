package dev.configtranslator.core.admission;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.configtranslator.core.render.NodeLookup;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.render.TranslatorRegistry;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ProblemHistory;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides every delete of a translation. A manifest is deleted if its resource is deleted or no longer renders it,
 * unless the resource may have moved to an invalid file, the mass-delete guard blocks it, or the resource is still in
 * use.
 */
final class DeleteDecider {
    private static final int MAX_RELATED_USERS = 5;

    private final TranslatorState state;
    private final TranslatorRegistry translators;
    private final ProblemHistory problemHistory;
    private final MassDeleteGuard guard;
    private final AdmissionCandidates candidates;
    private final NodeLookup nodes;

    // Both persist across the calls of decideDeletes.
    private final Map<ResourceId, Integer> heldRemovals;
    private final Set<ResourceId> inUseIds = new HashSet<>();

    DeleteDecider(
            TranslatorState state,
            TranslatorRegistry translators,
            ProblemHistory problemHistory,
            MassDeleteGuard guard,
            AdmissionCandidates candidates,
            Map<ResourceId, Integer> heldRemovals) {
        this.state = state;
        this.translators = translators;
        this.problemHistory = problemHistory;
        this.guard = guard;
        this.candidates = candidates;
        this.heldRemovals = new HashMap<>(heldRemovals);
        nodes = candidates.nodes();
    }

    /**
     * Proposes the delete of a deleted resource. An unreadable one is unchanged, and keeps only a problem that awaits
     * confirmation, because the next render detects any other again.
     */
    static AdmissionDecision createInitialDecision(ResourceWorkItem workItem, ProblemHistory problemHistory) {
        if (workItem.isDeleted()) {
            return AdmissionDecision.ofRemoved(workItem);
        }
        return AdmissionDecision.ofUnchanged(
                workItem,
                problemHistory.hadProblem(workItem.id(), Problem.Kind.AWAITING_CONFIRMATION)
                        ? problemHistory.findPreviousProblem(workItem.id())
                        : null);
    }

    /**
     * Replaces each of {@code decisions} whose deletes must not be applied, and adds the deletes that follow from those
     * of Nodes.
     */
    void decideDeletes(Map<ResourceId, AdmissionDecision> decisions) {
        deferPossibleMoves(decisions);
        blockMassDeletes(decisions);
        new InUseChecker(decisions, state, translators, nodes)
                .retainUsedResources((workItem, users) -> decisions.put(workItem.id(), retainInUse(workItem, users)));
        deleteSpreadManifestsOfRemovedNodes(decisions);
    }

    Map<ResourceId, Integer> getHeldRemovals() {
        return Map.copyOf(heldRemovals);
    }

    private static Stream<ResourceWorkItem> streamRemovals(Map<ResourceId, AdmissionDecision> decisions) {
        return decisions.values().stream().filter(AdmissionDecision::isRemoval).map(AdmissionDecision::workItem);
    }

    /**
     * Defers the removal of a resource deleted in the same run that introduced an invalid file or a failing new
     * resource, until those errors are fixed, because it may have moved there.
     */
    private void deferPossibleMoves(Map<ResourceId, AdmissionDecision> decisions) {
        List<ResourceWorkItem> deletedItems = streamRemovals(decisions)
                .filter(workItem -> !workItem.ownedManifests().isEmpty()
                        || !workItem.storedClaims().ownClaims().isEmpty()
                        || isKnownNode(workItem)
                        || workItem.id().isRolloutPolicy())
                .filter(workItem -> !problemHistory.isRemovalAlreadyDeferred(workItem.id())
                        && !heldRemovals.containsKey(workItem.id())
                        && !inUseIds.contains(workItem.id()))
                .toList();
        if (deletedItems.isEmpty()) {
            return;
        }
        var problemsByCommit = new HashMap<String, Problem>();
        candidates
                .streamProblems(decisions)
                .filter(this::mayContainMovedResource)
                .sorted(Comparator.comparing(Problem::getKey))
                .forEach(problem -> problemsByCommit.putIfAbsent(problem.firstCommit(), problem));
        for (ResourceWorkItem workItem : deletedItems) {
            Problem previousProblem = problemHistory.findPreviousProblem(workItem.id());
            Problem blockingProblem = problemsByCommit.get(
                    previousProblem != null
                                    && previousProblem.kind() == Problem.Kind.REMOVAL_DEFERRED
                                    && problemsByCommit.containsKey(previousProblem.firstCommit())
                            ? previousProblem.firstCommit()
                            : problemHistory.commit());
            if (blockingProblem != null) {
                Problem problem = createProblem(
                        workItem,
                        Problem.Kind.REMOVAL_DEFERRED,
                        "was deleted, but is kept until the error in " + blockingProblem.file()
                                + " is fixed, in case it moved there",
                        Reason.of(ReasonCode.REMOVAL_DEFERRED, blockingProblem.file()));
                decisions.put(
                        workItem.id(),
                        AdmissionDecision.ofUnchanged(
                                workItem, problem.withFirstCommit(blockingProblem.firstCommit())));
            }
        }
    }

    private boolean mayContainMovedResource(Problem problem) {
        return switch (problem.kind()) {
            case INVALID_FILE -> true;
            case FAILED, BLOCKED ->
                !state.getResourceRecord(new ResourceId(problem.subject())).isLive();
            case REMOVAL_DEFERRED, IN_USE, AWAITING_CONFIRMATION -> false;
        };
    }

    private void blockMassDeletes(Map<ResourceId, AdmissionDecision> decisions) {
        Supplier<Set<String>> renderedKeys = Suppliers.memoize(() -> decisions.values().stream()
                .flatMap(decision -> decision.writtenManifests().stream())
                .map(manifest -> manifest.manifestRef().getKey())
                .collect(Collectors.toSet()));
        Function<AdmissionDecision, List<ManifestRef>> removedManifests =
                decision -> decision.workItem().getOwnedManifestsExcept(decision.writtenManifests()).stream()
                        .filter(manifestRef -> !renderedKeys.get().contains(manifestRef.getKey())
                                && !isMovedByNodeRename(manifestRef, decision))
                        .toList();
        var removalCounts = new HashMap<ResourceId, Integer>();
        decisions.forEach((id, decision) -> {
            if (decision.accepted() || decision.isRemoval()) {
                int removalCount = Math.max(
                        MassDeleteGuard.countServices(removedManifests.apply(decision)),
                        decision.isRemoval() && removesSpreadConfigs(decision.workItem()) ? 1 : 0);
                removalCounts.compute(id, (_, _) -> removalCount > 0 ? removalCount : null);
            }
        });
        heldRemovals.keySet().retainAll(removalCounts.keySet());
        heldRemovals.putAll(guard.selectHeldRemovals(
                removalCounts,
                id -> problemHistory.hadProblem(id, Problem.Kind.AWAITING_CONFIRMATION)
                        || heldRemovals.containsKey(id)));
        for (ResourceId id : heldRemovals.keySet()) {
            AdmissionDecision decision = requireNonNull(decisions.get(id));
            Problem problem = createProblem(
                    decision.workItem(),
                    Problem.Kind.AWAITING_CONFIRMATION,
                    "would lose a Config; the mass-delete guard blocks the removal until it is confirmed",
                    Reason.of(ReasonCode.MASS_DELETE));
            decisions.put(
                    id,
                    new AdmissionDecision(
                            decision.workItem(),
                            decision.accepted(),
                            decision.writtenManifests(),
                            removedManifests.apply(decision),
                            problem));
        }
    }

    /**
     * Returns whether the Config moves to a Node with the same address or hostname, and so stays on the same device.
     */
    private boolean isMovedByNodeRename(ManifestRef removedManifest, AdmissionDecision decision) {
        NodeRecord previousNode = decision.writtenManifests().isEmpty()
                ? null
                : nodes.find(removedManifest.path().device());
        return previousNode != null
                && previousNode.pendingRemoval()
                && decision.writtenManifests().stream()
                        .map(RenderResult.StoredManifest::manifestRef)
                        .filter(manifestRef -> manifestRef.isConfig()
                                && !manifestRef
                                        .path()
                                        .device()
                                        .equals(removedManifest.path().device()))
                        .map(manifestRef -> nodes.find(manifestRef.path().device()))
                        .anyMatch(successor -> successor != null && successor.isSameDevice(previousNode));
    }

    private boolean removesSpreadConfigs(ResourceWorkItem workItem) {
        return isKnownNode(workItem)
                && state.getOwnersOnDevice(workItem.id().getName()).stream()
                        .anyMatch(owner -> owner.manifestRef().type() == ManifestRef.Type.CONFIG_SET_MEMBER);
    }

    private AdmissionDecision retainInUse(ResourceWorkItem workItem, Collection<ResourceId> users) {
        inUseIds.add(workItem.id());
        String names = MessageFormatter.formatTruncatedList(
                users.stream().map(ResourceId::toString).toList());
        return AdmissionDecision.ofUnchanged(
                workItem,
                createProblem(
                        workItem,
                        Problem.Kind.IN_USE,
                        "was deleted, but is kept because it is still used by " + names
                                + "; restore it, or remove what uses it",
                        Reason.of(ReasonCode.IN_USE)
                                .withKeys(
                                        users.stream().limit(MAX_RELATED_USERS).toArray())));
    }

    private void deleteSpreadManifestsOfRemovedNodes(Map<ResourceId, AdmissionDecision> decisions) {
        Set<String> removedNodeNames = streamRemovals(decisions)
                .map(ResourceWorkItem::id)
                .filter(ResourceId::isNode)
                .map(ResourceId::getName)
                .collect(Collectors.toSet());
        Supplier<Set<String>> zones = Suppliers.memoize(
                () -> Maps.filterKeys(nodes.getAll(), name -> !removedNodeNames.contains(name)).values().stream()
                        .map(NodeRecord::getZone)
                        .collect(Collectors.toSet()));
        Predicate<ManifestRef> isRetained = manifestRef -> !manifestRef.isSpread()
                || (manifestRef.path().device().isEmpty()
                        ? zones.get().contains(manifestRef.path().zone())
                        : !removedNodeNames.contains(manifestRef.path().device()));
        decisions.replaceAll(
                (_, decision) -> decision.getManifestRefs().stream().allMatch(isRetained)
                        ? decision
                        : decision.filterManifests(isRetained));
    }

    private boolean isKnownNode(ResourceWorkItem workItem) {
        return workItem.id().isNode() && nodes.find(workItem.id().getName()) != null;
    }

    private Problem createProblem(ResourceWorkItem workItem, Problem.Kind kind, String message, Reason reason) {
        return problemHistory.createProblem(
                kind,
                workItem.id().text(),
                workItem.getFile(),
                List.of(new Finding(0, workItem.id() + " " + message, reason)),
                "");
    }
}
