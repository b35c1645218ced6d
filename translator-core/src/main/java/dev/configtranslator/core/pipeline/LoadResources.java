package dev.configtranslator.core.pipeline;

import com.google.common.collect.Maps;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.source.ResourceFile;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ProblemHistory;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Stage 2: reads only the resource files that a run needs, and selects the document that defines each resource in them.
 */
record LoadResources(TranslationContext context, SourceChanges changes) {
    private static final String SUPPORTED_FILES_HINT = "only .yaml, .yml and .json files that are not hidden are read";

    Declarations run(Partition partition) {
        var paths = new TreeSet<>(partition.paths());
        var empty = new Declarations(Map.of(), Map.of(), Set.of(), Map.of(), List.of(), partition.staleness());
        return checkIgnoredAndEmptyFiles(
                new ResourceLoader(context, empty).readFiles(paths, partition.requiredIds()), paths);
    }

    /** Returns {@code declarations} extended by the files of {@code requiredIds}. */
    Declarations loadMore(Declarations declarations, Set<ResourceId> requiredIds) {
        return declarations.resources().keySet().containsAll(requiredIds)
                ? declarations
                : new ResourceLoader(context, declarations).readFiles(Set.of(), requiredIds);
    }

    /**
     * Reports ignored and empty files, so that a service moved to service.yaml.txt or to an accidentally empty file is
     * not treated as deleted.
     */
    private Declarations checkIgnoredAndEmptyFiles(Declarations declarations, Set<String> paths) {
        ProblemHistory problemHistory = context.problemHistory();
        List<ResourceId> deletedIds = Maps.filterValues(
                        declarations.resources(), loaded -> loaded.declaration() instanceof ResourceDeclaration.Deleted)
                .keySet()
                .stream()
                .filter(id -> (declarations.getResource(id).previousRecord().isLive() || id.isRolloutPolicy())
                        && !problemHistory.isRemovalAlreadyDeferred(id))
                .toList();
        List<ResourceId> previouslyDeferredIds = deletedIds.stream()
                .filter(id -> problemHistory.hadProblem(id, Problem.Kind.REMOVAL_DEFERRED))
                .toList();
        var invalidFiles = new InvalidFiles(problemHistory, declarations.fileProblems());
        var notes = new ArrayList<String>();
        for (Declarations.LoadedFile file : paths.stream()
                .map(declarations.files()::get)
                .filter(Objects::nonNull)
                .toList()) {
            boolean isChanged =
                    changes.files().resourcePaths().contains(file.info().path());
            List<ResourceId> candidateIds = isChanged ? deletedIds : previouslyDeferredIds;
            Set<String> tokens = file.content().tokens();
            if (file.content().status() == ResourceFile.Status.EMPTY
                    && !candidateIds.isEmpty()
                    && !invalidFiles.contains(file.info())) {
                invalidFiles.reportFinding(
                        file.info(),
                        new Finding(
                                1,
                                "the file is empty, and was committed with the removal of a resource; add its content, or delete it",
                                Reason.of(ReasonCode.EMPTY_FILE)));
            } else if (!tokens.isEmpty() && candidateIds.stream().anyMatch(id -> tokens.contains(id.getName()))) {
                invalidFiles.reportFinding(
                        file.info(),
                        new Finding(
                                1,
                                "appears to contain a deleted resource, but " + SUPPORTED_FILES_HINT
                                        + "; rename it, or delete it",
                                Reason.of(ReasonCode.IGNORED_FILE)));
            } else if (!tokens.isEmpty() && isChanged) {
                notes.add(file.info().path() + " appears to contain a resource, but " + SUPPORTED_FILES_HINT);
            }
        }
        return new Declarations(
                declarations.resources(),
                declarations.files(),
                declarations.visitedPaths(),
                invalidFiles.getProblems(),
                List.copyOf(notes),
                declarations.staleness());
    }
}
