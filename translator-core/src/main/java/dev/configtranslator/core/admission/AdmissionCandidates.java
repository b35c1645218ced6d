package dev.configtranslator.core.admission;

import dev.configtranslator.core.render.NodeLookup;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The input of {@link AdmitResources}.
 *
 * @param workItems sorted by resource ID
 * @param rejections the resources that are rejected whatever they rendered, as for a reference cycle
 * @param renamedIds the resources that are the successor in a rename
 * @param otherProblems the problems of files, and of resources that are not in {@code workItems}
 */
public record AdmissionCandidates(
        List<ResourceWorkItem> workItems,
        Map<ResourceId, Finding> rejections,
        Set<ResourceId> renamedIds,
        NodeLookup nodes,
        List<Problem> otherProblems) {
    /** Returns the problems that remain if {@code decisions} take effect. */
    Stream<Problem> streamProblems(Map<ResourceId, AdmissionDecision> decisions) {
        return Stream.concat(
                otherProblems.stream(),
                decisions.values().stream().flatMap(decision -> Stream.ofNullable(decision.problem())));
    }
}
