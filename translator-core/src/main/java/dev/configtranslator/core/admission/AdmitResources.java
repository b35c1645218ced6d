package dev.configtranslator.core.admission;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.render.TranslatorRegistry;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ProblemHistory;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stage 4: decides, for all candidates together, which renders are accepted and which deletes are applied. It changes
 * no state.
 *
 * <p>There is one rule for conflicts. A claim or manifest path stays with its holder, unless the holder releases it in
 * the same run. A free claim goes to the first resource by {@link #getClaimRank rank} and then by ID, and a free path
 * to the first by ID.
 */
public record AdmitResources(
        TranslatorState state, TranslatorRegistry translators, ProblemHistory problemHistory, MassDeleteGuard guard) {

    /**
     * {@code heldRemovals} are those of this run's previous result, if there is one. They persist: if a resource was
     * rejected because of a blocked removal, applying that removal would leave neither resource.
     */
    public AdmissionResult run(AdmissionCandidates candidates, Map<ResourceId, Integer> heldRemovals) {
        var deleteDecider = new DeleteDecider(state, translators, problemHistory, guard, candidates, heldRemovals);
        var rejections = new HashMap<>(candidates.rejections());
        var retryableIds = new HashSet<ResourceId>();
        var retriedIds = new HashSet<ResourceId>();
        // A rejected resource retains manifests and claims that another resource may need, so every rejection starts
        // another iteration.
        while (true) {
            var decisions = new LinkedHashMap<ResourceId, AdmissionDecision>();
            candidates
                    .workItems()
                    .forEach(workItem -> decisions.put(
                            workItem.id(), createInitialDecision(workItem, rejections.get(workItem.id()))));
            deleteDecider.decideDeletes(decisions);

            var claimResolver = new ClaimConflictResolver(
                    state.getClaimIndex(),
                    candidates.nodes(),
                    decisions.values(),
                    workItem -> getClaimRank(workItem, candidates));
            Map<ResourceId, Finding> conflicts = claimResolver.findConflictsWithHolders();
            conflicts = conflicts.isEmpty() ? claimResolver.findConflictsAmongNewClaims() : conflicts;
            retryableIds.addAll(Sets.difference(conflicts.keySet(), retriedIds));
            conflicts = conflicts.isEmpty()
                    ? new ManifestConflictResolver(state, translators).findConflicts(decisions.values())
                    : conflicts;
            rejections.putAll(conflicts);
            if (conflicts.isEmpty()) {
                // The winner of a conflict may itself have been rejected later, so each loser is retried once.
                Set<ResourceId> idsToRetry = Sets.intersection(
                                recheckClaims(rejections.keySet(), claimResolver, decisions), retryableIds)
                        .immutableCopy();
                if (idsToRetry.isEmpty()) {
                    return new AdmissionResult(
                            Collections.unmodifiableMap(decisions),
                            deleteDecider.getHeldRemovals(),
                            candidates
                                    .streamProblems(decisions)
                                    .sorted(Problem.REPORT_ORDER)
                                    .toList());
                }
                retriedIds.addAll(idsToRetry);
                retryableIds.removeAll(idsToRetry);
                rejections.keySet().removeAll(idsToRetry);
            }
        }
    }

    /**
     * Returns the claim order, lowest first: renamed, live, new, previously rejected. A previously rejected resource is
     * last because a new one may be the previous holder under another name.
     */
    private int getClaimRank(ResourceWorkItem workItem, AdmissionCandidates candidates) {
        if (candidates.renamedIds().contains(workItem.id())) {
            return 0;
        }
        if (workItem.previousRecord().isLive()) {
            return 1;
        }
        return problemHistory.findPreviousProblem(workItem.id()) == null ? 2 : 3;
    }

    /**
     * Updates the decisions of {@code rejectedIds} to name the final holder of their claims. Returns those whose claims
     * have no conflict.
     */
    private Set<ResourceId> recheckClaims(
            Set<ResourceId> rejectedIds,
            ClaimConflictResolver claimResolver,
            Map<ResourceId, AdmissionDecision> decisions) {
        var conflictFreeIds = new HashSet<ResourceId>();
        for (ResourceId id : rejectedIds) {
            ResourceWorkItem workItem = requireNonNull(decisions.get(id)).workItem();
            if (workItem.renderResult() instanceof RenderResult.Succeeded success) {
                claimResolver
                        .findConflict(ClaimDelta.of(workItem, success.resourceClaims()))
                        .ifPresentOrElse(
                                conflict -> decisions.put(
                                        id, createRejection(workItem, Problem.Kind.BLOCKED, List.of(conflict))),
                                () -> conflictFreeIds.add(id));
            }
        }
        return conflictFreeIds;
    }

    private AdmissionDecision createInitialDecision(ResourceWorkItem workItem, @Nullable Finding rejection) {
        if (rejection != null) {
            return createRejection(workItem, Problem.Kind.BLOCKED, List.of(rejection));
        }
        return switch (workItem.renderResult()) {
            case RenderResult.Succeeded _ -> AdmissionDecision.ofAccepted(workItem);
            case RenderResult.Failed failure -> createRejection(workItem, failure.kind(), failure.findings());
            case RenderResult.AwaitingAllocation _ ->
                throw new IllegalStateException(
                        workItem.id() + " awaits an allocation that was neither made nor denied");
            case null -> DeleteDecider.createInitialDecision(workItem, problemHistory);
        };
    }

    private AdmissionDecision createRejection(ResourceWorkItem workItem, Problem.Kind kind, List<Finding> findings) {
        return AdmissionDecision.ofUnchanged(
                workItem,
                problemHistory.createProblem(
                        kind, workItem.id().text(), workItem.getFile(), findings, workItem.getDigest()));
    }
}
