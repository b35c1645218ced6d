package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The files whose work items {@link BatchTranslator} has dropped from memory. Each is either written, or awaits the
 * next allocation round.
 */
final class BatchedFiles {
    private final TranslatorState state;

    /** The resources with a new spec digest, keyed by kind, digest and ID. */
    private final LsmTable newSpecs;

    private final Map<ResourceId, String> awaitingPathsById = new HashMap<>();
    private final Map<String, Integer> renderCountsByWrittenPath = new HashMap<>();
    private final Map<ResourceId, TranslationResult.Change> changes = new TreeMap<>();
    private int serviceCountDelta;

    BatchedFiles(TranslatorState state, LsmTable temporaryTable) {
        this.state = state;
        newSpecs = temporaryTable;
    }

    boolean hasWrittenFiles() {
        return !renderCountsByWrittenPath.isEmpty();
    }

    boolean isWritten(String path) {
        return renderCountsByWrittenPath.containsKey(path);
    }

    boolean isAwaiting(ResourceId id) {
        return awaitingPathsById.containsKey(id);
    }

    /** Returns the batched file that defines {@code id}, if there is one. Safe for concurrent calls. */
    Optional<String> findPath(ResourceId id) {
        String awaitingPath = awaitingPathsById.get(id);
        return awaitingPath != null || !hasWrittenFiles()
                ? Optional.ofNullable(awaitingPath)
                : Optional.of(state.getResourceRecord(id).file()).filter(this::isWritten);
    }

    void addAwaitingFile(String path, List<ResourceWorkItem> workItems) {
        workItems.forEach(workItem -> awaitingPathsById.put(workItem.id(), path));
    }

    void addWrittenFiles(Map<String, List<ResourceWorkItem>> workItemsByPath, OutputSummary summary) {
        workItemsByPath.forEach((path, workItems) -> {
            workItems.forEach(workItem -> awaitingPathsById.remove(workItem.id()));
            renderCountsByWrittenPath.put(
                    path,
                    workItems.stream()
                            .mapToInt(ResourceWorkItem::getRenderCount)
                            .sum());
        });
        changes.putAll(summary.changes());
        serviceCountDelta += summary.serviceCountDelta();
    }

    /**
     * Removes {@code file} if it is batched. {@code revertedServiceCount} is its part of the change in the number of
     * services.
     */
    void removeFile(Declarations.LoadedFile file, int revertedServiceCount) {
        String path = file.info().path();
        file.getResourceIds().forEach(id -> awaitingPathsById.remove(id, path));
        if (renderCountsByWrittenPath.remove(path) != null) {
            file.getResourceIds().forEach(changes::remove);
        }
        serviceCountDelta -= revertedServiceCount;
    }

    void addNewSpec(ResourceId id, String specDigest) {
        newSpecs.put(toSpecKeyPrefix(id, specDigest) + id.text(), "");
    }

    /** Returns the batched resources whose new spec is the previous spec of one of {@code predecessors}. */
    Set<ResourceId> findPossibleSuccessors(List<ResourceWorkItem> predecessors) {
        return predecessors.stream()
                .flatMap(predecessor -> newSpecs.stream(toSpecKeyPrefix(
                        predecessor.id(), predecessor.storedClaims().ownClaims().specDigest())))
                .map(row -> new ResourceId(row.getKey()))
                .collect(Collectors.toSet());
    }

    private static String toSpecKeyPrefix(ResourceId id, String specDigest) {
        return id.getKindPrefix() + " " + specDigest + " ";
    }

    void spillTables(int maxRows, int expectedSpillCount) {
        newSpecs.spillChanges(maxRows, expectedSpillCount);
    }

    /** Returns the sum of the written files and {@code remainder}. This object must not be used afterwards. */
    OutputSummary addToSummary(OutputSummary remainder) {
        changes.putAll(remainder.changes());
        int renderCount = renderCountsByWrittenPath.values().stream()
                .mapToInt(Integer::intValue)
                .sum();
        return new OutputSummary(
                Collections.unmodifiableMap(changes),
                serviceCountDelta + remainder.serviceCountDelta(),
                renderCount + remainder.renderCount());
    }
}
