package dev.configtranslator.core.admission;

import com.google.common.collect.Maps;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The output of {@link AdmitResources}.
 *
 * @param decisions sorted by resource ID
 * @param heldRemovals the number of services that each resource blocked by the mass-delete guard would remove
 * @param problems all problems that remain after the run, in {@link Problem#REPORT_ORDER}
 */
public record AdmissionResult(
        Map<ResourceId, AdmissionDecision> decisions, Map<ResourceId, Integer> heldRemovals, List<Problem> problems) {
    public int getHeldCount() {
        return MassDeleteGuard.sumCounts(heldRemovals);
    }

    /** Returns the resources that have a decision other than acceptance. */
    public Set<ResourceId> getRejectedIds() {
        return Maps.filterValues(decisions, decision -> !decision.accepted()).keySet();
    }
}
