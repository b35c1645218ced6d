package dev.configtranslator.core.state;

import com.google.common.collect.Sets;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The problems before a run, against which the run's problems are dated.
 *
 * @param commit the source commit of the run
 * @param previousProblems by {@link Problem#getKey}
 */
public record ProblemHistory(String commit, Map<String, Problem> previousProblems) {
    /** Returns the files that were invalid, which every run evaluates again. */
    public Set<String> getInvalidPaths() {
        return previousProblems.values().stream()
                .filter(problem -> problem.kind() == Problem.Kind.INVALID_FILE)
                .map(Problem::subject)
                .collect(Collectors.toSet());
    }

    /** Returns the problems of resources, each of which persists until a run decides on its resource again. */
    public Stream<Problem> streamResourceProblems() {
        return previousProblems.values().stream().filter(problem -> problem.kind() != Problem.Kind.INVALID_FILE);
    }

    /**
     * Returns the resources whose problem has a cause that no {@link Dependency} tracks. That includes a failed Node,
     * because its new document is not in effect.
     */
    public Set<ResourceId> getResourcesToRetry() {
        return streamResourceProblems()
                .filter(problem -> problem.kind() != Problem.Kind.FAILED || new ResourceId(problem.subject()).isNode())
                .map(problem -> new ResourceId(problem.subject()))
                .collect(Collectors.toSet());
    }

    public @Nullable Problem findPreviousProblem(ResourceId id) {
        return previousProblems.get(Problem.toResourceKey(id));
    }

    public boolean hadProblem(ResourceId id, Problem.Kind kind) {
        Problem previousProblem = findPreviousProblem(id);
        return previousProblem != null && previousProblem.kind() == kind;
    }

    /**
     * Returns whether the removal of {@code id} was already blocked, so that it cannot have moved to an invalid file of
     * this run.
     */
    public boolean isRemovalAlreadyDeferred(ResourceId id) {
        return hadProblem(id, Problem.Kind.AWAITING_CONFIRMATION) || hadProblem(id, Problem.Kind.IN_USE);
    }

    /** Returns a problem whose first commit is that of the same previous problem, or else {@code commit}. */
    public Problem createProblem(
            Problem.Kind kind, String subject, String file, List<Finding> findings, String contentHash) {
        var problem = new Problem(kind, subject, file, findings, contentHash, commit);
        Problem previousProblem = previousProblems.get(problem.getKey());
        return previousProblem != null && problem.isSameProblem(previousProblem)
                ? problem.withFirstCommit(previousProblem.firstCommit())
                : problem;
    }

    /**
     * Replaces the previous problems in {@code rows} with {@code problems}. Unless {@code refreshMessages} is set, a
     * stored problem is not rewritten for its wording or a missing reason code.
     */
    public void saveProblems(List<Problem> problems, TypedTableView<Problem> rows, boolean refreshMessages) {
        Sets.difference(
                        previousProblems.keySet(),
                        problems.stream().map(Problem::getKey).collect(Collectors.toSet()))
                .forEach(rows::remove);
        problems.stream()
                .filter(problem -> refreshMessages || !isUnchanged(problem))
                .forEach(problem -> rows.put(problem.getKey(), problem));
    }

    private boolean isUnchanged(Problem problem) {
        Problem stored = previousProblems.get(problem.getKey());
        return stored != null
                && problem.isSameProblem(stored)
                && problem.hasSameFindings(stored)
                && problem.file().equals(stored.file())
                && problem.firstCommit().equals(stored.firstCommit());
    }
}
