package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.state.Problem;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The result of a translation.
 *
 * @param changes the resources whose manifests changed
 * @param renderCount the number of rendered resources, including those whose manifests did not change
 * @param problems all problems that remain after this run, including older ones
 * @param heldCount the number of services that would lose a Config without the mass-delete guard
 */
public record TranslationResult(
        String commit,
        Map<ResourceId, Change> changes,
        int renderCount,
        List<Problem> problems,
        int heldCount,
        List<String> notes) {

    /** The type of change to a resource's manifests. */
    public enum Change implements StoredEnum {
        ADDED("added"),
        CHANGED("changed"),
        REMOVED("removed");
        private final String storedName;

        Change(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
    }

    /**
     * Returns whether this run's commits introduced {@code problem}. Only new problems fail a run, so one team's error
     * does not block another team.
     */
    public boolean isNewProblem(Problem problem) {
        return problem.firstCommit().equals(commit);
    }

    public boolean hasNewProblems() {
        return problems.stream().anyMatch(this::isNewProblem);
    }

    public List<ResourceId> getResourcesWithChange(Change change) {
        return changes.entrySet().stream()
                .filter(entry -> entry.getValue() == change)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns the change counts, such as "2 added, 1 removed". */
    public String formatSummary() {
        String counts = Stream.of(Change.values())
                .filter(changes::containsValue)
                .map(change -> getResourcesWithChange(change).size() + " " + change.getStoredName())
                .collect(Collectors.joining(", "));
        return counts.isEmpty() ? "no manifest changed" : counts;
    }
}
