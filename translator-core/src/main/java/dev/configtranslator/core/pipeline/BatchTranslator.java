package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.core.admission.AdmissionCandidates;
import dev.configtranslator.core.admission.AdmissionDecision;
import dev.configtranslator.core.admission.AdmissionResult;
import dev.configtranslator.core.admission.AdmitResources;
import dev.configtranslator.core.admission.ClaimDelta;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceKindHandlers;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.source.ResourceFile;
import dev.configtranslator.core.state.ArgoSpec;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.FileRecord;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ResourceId;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Bounds the memory of a large run by passing its independent files through stages 2 to 5 in batches. The result is the
 * same as without batches.
 *
 * <p>A file is independent if its resources render, have no references, and release no manifest or claim. All other
 * files form the remainder, which passes through the stages as one partition. A batch decides no conflict: a file with
 * a rejected resource joins the remainder. If the remainder then needs a batched resource, as a competitor, a
 * duplicate, a referenced resource or the successor in a rename, the writes of its file are reverted and it joins the
 * remainder too.
 */
final class BatchTranslator {
    private static final int ESTIMATED_RESOURCE_BYTES = 400;
    private static final String PROGRESS_TASK = "Translating";

    private final TranslationContext context;
    private final SourceChanges changes;
    private final BatchedFiles batchedFiles;
    private final BatchLimits limits;

    /** The files that await the next allocation round, by path. */
    private SortedMap<String, Integer> awaitingBytesByPath = new TreeMap<>();

    private long totalFileCount;

    /** A changed file. {@code affectsEnvironment} means that it has a resource of the {@link RenderEnvironment}. */
    private record InspectedFile(String path, int byteCount, boolean affectsEnvironment) {}

    BatchTranslator(TranslationContext context, SourceChanges changes) {
        this.context = context;
        this.changes = changes;
        batchedFiles = context.batchedFiles();
        limits = context.options().batchLimits();
    }

    /** Returns the remainder, which is the whole run if that fits in one batch. */
    Partition translateIndependentFiles() {
        Partition whole = changes.partition();
        List<InspectedFile> changedFiles = List.copyOf(changes.files().resourcePaths()).parallelStream()
                .map(this::inspectFile)
                .toList();
        if (changedFiles.stream().mapToLong(InspectedFile::byteCount).sum()
                        + (long) ESTIMATED_RESOURCE_BYTES * whole.requiredIds().size()
                <= limits.batchBytes()) {
            return whole;
        }

        var remainingPaths = new HashSet<>(Sets.union(
                changes.files().removedPaths(), context.problemHistory().getInvalidPaths()));
        changedFiles.stream()
                .filter(file -> file.affectsEnvironment() || previouslyAffectedEnvironment(file.path()))
                .forEach(file -> remainingPaths.add(file.path()));
        NodeRenderer.Result nodes = new NodeRenderer(context, changes)
                .renderNodes(new LoadResources(context, changes)
                        .run(new Partition(
                                remainingPaths,
                                Set.copyOf(Sets.filter(whole.requiredIds(), RenderEnvironment::dependsOnResource)),
                                whole.staleness())));
        Staleness staleness = nodes.declarations().staleness();
        var remainingIds =
                new HashSet<>(Sets.filter(nodes.declarations().resources().keySet(), staleness.dirtyIds()::contains));
        remainingPaths.addAll(Sets.intersection(
                nodes.declarations().visitedPaths(), changes.files().resourcePaths()));

        var bytesByPath = new TreeMap<String, Integer>();
        staleness.dirtyIds().stream().sorted().toList().parallelStream()
                .map(id -> Map.entry(id, findReadableFile(id)))
                .forEachOrdered(entry -> entry.getValue()
                        .ifPresentOrElse(
                                path -> bytesByPath.merge(path, ESTIMATED_RESOURCE_BYTES, Integer::sum),
                                () -> remainingIds.add(entry.getKey())));
        changedFiles.forEach(file -> bytesByPath.put(file.path(), file.byteCount()));
        nodes.declarations().visitedPaths().forEach(bytesByPath::remove);
        totalFileCount = bytesByPath.size();

        boolean mayHaveRenames = !context.previousState().isEmpty();
        forEachBatch(bytesByPath, batch -> {
            Declarations declarations =
                    new LoadResources(context, changes).run(new Partition(batch.keySet(), Set.of(), staleness));
            Map<String, List<ResourceWorkItem>> workItemsByPath =
                    translateBatch(batch, declarations, nodes.environment(), false);
            if (mayHaveRenames) {
                workItemsByPath.values().forEach(workItems -> workItems.forEach(this::indexNewSpec));
            }
            batch.keySet().stream()
                    .filter(path -> !workItemsByPath.containsKey(path)
                            && changes.files().resourcePaths().contains(path))
                    .forEach(remainingPaths::add);
            remainingIds.addAll(
                    Sets.filter(getUnbatchedIds(declarations, workItemsByPath), staleness.dirtyIds()::contains));
        });
        return new Partition(remainingPaths, remainingIds, staleness);
    }

    /**
     * Translates the files that awaited the latest allocation round. Returns the resources whose files are no longer
     * independent.
     */
    Set<ResourceId> translateAwaitingFiles(RenderEnvironment environment, Staleness staleness) {
        var remainingIds = new HashSet<ResourceId>();
        SortedMap<String, Integer> bytesByPath = awaitingBytesByPath;
        awaitingBytesByPath = new TreeMap<>();
        forEachBatch(bytesByPath, batch -> {
            Declarations declarations =
                    new LoadResources(context, changes).run(new Partition(batch.keySet(), Set.of(), staleness));
            remainingIds.addAll(getUnbatchedIds(declarations, translateBatch(batch, declarations, environment, true)));
        });
        if (awaitingBytesByPath.isEmpty() && totalFileCount > 0) {
            limits.progressListener().reportProgress(PROGRESS_TASK, totalFileCount, totalFileCount);
        }
        return remainingIds;
    }

    /** Hands those of {@code files} that are batched over to the remainder, and reverts their writes. */
    void releaseFiles(Collection<Declarations.LoadedFile> files) {
        for (Declarations.LoadedFile file : totalFileCount == 0 ? List.<Declarations.LoadedFile>of() : files) {
            String path = file.info().path();
            batchedFiles.removeFile(
                    file, batchedFiles.isWritten(path) ? new WriteOutput(context, changes).revertFile(file) : 0);
            awaitingBytesByPath.remove(path);
        }
    }

    /** Consumes {@code bytesByPath} in the order of its paths. */
    private void forEachBatch(SortedMap<String, Integer> bytesByPath, Consumer<Map<String, Integer>> action) {
        int initialFileCount = bytesByPath.size();
        while (!bytesByPath.isEmpty()) {
            var batch = new LinkedHashMap<String, Integer>();
            for (long batchBytes = 0; !bytesByPath.isEmpty() && batchBytes < limits.batchBytes(); ) {
                Map.Entry<String, Integer> file = bytesByPath.pollFirstEntry();
                batch.put(file.getKey(), file.getValue());
                batchBytes += file.getValue() + 1;
            }
            action.accept(batch);
            int expectedSpillCount = initialFileCount / (initialFileCount - bytesByPath.size()) + 1;
            context.state().spillTables(limits.maxRowsInMemory(), expectedSpillCount);
            context.allocator().spillTables(expectedSpillCount);
            batchedFiles.spillTables(limits.maxRowsInMemory(), expectedSpillCount);
            limits.progressListener()
                    .reportProgress(
                            PROGRESS_TASK,
                            totalFileCount - bytesByPath.size() - awaitingBytesByPath.size(),
                            totalFileCount);
        }
    }

    /** Returns the work items of the files that are now written or await allocation, by path. */
    private Map<String, List<ResourceWorkItem>> translateBatch(
            Map<String, Integer> batch,
            Declarations declarations,
            RenderEnvironment environment,
            boolean isAfterAllocation) {
        var workItemsByPath = new HashMap<String, List<ResourceWorkItem>>();
        var staleIds = new TreeSet<ResourceId>();
        for (String path : batch.keySet()) {
            Declarations.LoadedFile file = declarations.files().get(path);
            if (file != null && isIndependentFile(file, declarations)) {
                workItemsByPath.put(path, new ArrayList<>());
                file.getResourceIds().stream().filter(declarations::isStale).forEach(staleIds::add);
            }
        }
        List<ResourceWorkItem> workItems =
                new RenderResources(context, changes).runBatch(declarations, List.copyOf(staleIds), environment);
        workItems.forEach(workItem ->
                requireNonNull(workItemsByPath.get(workItem.getFile())).add(workItem));
        workItems.parallelStream()
                .filter(workItem -> !isIndependentResult(workItem))
                .toList()
                .forEach(workItem -> workItemsByPath.remove(workItem.getFile()));

        Map<String, List<ResourceWorkItem>> completeFiles = Maps.filterValues(
                workItemsByPath,
                fileItems -> fileItems.stream()
                        .allMatch(workItem -> workItem.renderResult() instanceof RenderResult.Succeeded));
        var candidates = new AdmissionCandidates(
                workItems.stream()
                        .filter(workItem -> completeFiles.containsKey(workItem.getFile()))
                        .toList(),
                Map.of(),
                Set.of(),
                environment.nodes(),
                List.of());
        AdmissionResult admission = new AdmitResources(
                        context.state(), changes.registry(), context.problemHistory(), changes.massDeleteGuard())
                .run(candidates, Map.of());
        admission.problems().forEach(problem -> workItemsByPath.remove(problem.file()));

        List<AdmissionDecision> decisions = admission.decisions().values().stream()
                .filter(decision ->
                        workItemsByPath.containsKey(decision.workItem().getFile()))
                .toList();
        batchedFiles.addWrittenFiles(
                completeFiles,
                new WriteOutput(context, changes)
                        .runBatch(declarations, completeFiles.keySet(), decisions, environment.nodes()));
        workItemsByPath.forEach((path, fileItems) -> {
            boolean isAwaiting = !batchedFiles.isWritten(path);
            if (isAwaiting) {
                batchedFiles.addAwaitingFile(path, fileItems);
                awaitingBytesByPath.put(path, batch.get(path));
            }
            if (isAwaiting || isAfterAllocation) {
                fileItems.forEach(workItem -> context.allocator().registerDemand(workItem.toAllocationDemand()));
            }
        });
        return workItemsByPath;
    }

    /**
     * Returns whether {@code file} is valid, and no resource has left it, moved to it, or was involved with another
     * resource before the run.
     */
    private boolean isIndependentFile(Declarations.LoadedFile file, Declarations declarations) {
        String path = file.info().path();
        List<ResourceId> ids = file.getResourceIds();
        return file.content().status() == ResourceFile.Status.READABLE
                && !declarations.fileProblems().containsKey(path)
                && Set.copyOf(ids).containsAll(file.previousIds())
                && ids.stream().allMatch(id -> {
                    Declarations.LoadedResource loaded = declarations.getResource(id);
                    ResourceRecord record = loaded.previousRecord();
                    return loaded.declaration() instanceof ResourceDeclaration.Present
                            && (record.equals(ResourceRecord.NONE)
                                    || record.file().equals(path))
                            && (!declarations.isStale(id) || wasIndependent(id, record));
                });
    }

    private boolean wasIndependent(ResourceId id, ResourceRecord record) {
        Problem problem = context.problemHistory().findPreviousProblem(id);
        return (problem == null || problem.kind() == Problem.Kind.FAILED)
                && !id.isNode()
                && ResourceKindHandlers.findStateOwner(id).isEmpty()
                && Dependency.getResourceIds(record.getAllDependencies()).isEmpty()
                && context.previousState().getReferencedDocuments().get(id.text()) == null;
    }

    private boolean isIndependentResult(ResourceWorkItem workItem) {
        return workItem.getReferencedIds().isEmpty()
                && switch (workItem.renderResult()) {
                    case RenderResult.Succeeded success ->
                        !success.dependencies().contains(Dependency.NODES)
                                && workItem.getOwnedManifestsExcept(success.manifests())
                                        .isEmpty()
                                && (workItem.storedClaims().ownClaims().isEmpty()
                                        || ClaimDelta.of(workItem, success.resourceClaims())
                                                .getReleasedClaims()
                                                .isEmpty());
                    case RenderResult.AwaitingAllocation _ ->
                        context.allocator().findDenial(workItem.id()).isEmpty();
                    case null, default -> false;
                };
    }

    /** Returns the stale resources of {@code declarations} that are not in {@code workItemsByPath}. */
    private static Set<ResourceId> getUnbatchedIds(
            Declarations declarations, Map<String, List<ResourceWorkItem>> workItemsByPath) {
        var ids = new HashSet<>(Sets.filter(declarations.resources().keySet(), declarations::isStale));
        workItemsByPath.values().forEach(workItems -> workItems.forEach(workItem -> ids.remove(workItem.id())));
        return ids;
    }

    private void indexNewSpec(ResourceWorkItem workItem) {
        String specDigest = workItem.renderResult() instanceof RenderResult.Succeeded success
                ? success.resourceClaims().specDigest()
                : changes.registry().computeSpecDigest(workItem.getResource().manifest());
        if (!specDigest.isEmpty()
                && !specDigest.equals(workItem.storedClaims().ownClaims().specDigest())) {
            batchedFiles.addNewSpec(workItem.id(), specDigest);
        }
    }

    /** Returns the recorded file of {@code id}, unless the resource was deleted or unreadable in the last run. */
    private Optional<String> findReadableFile(ResourceId id) {
        ResourceRecord record = context.previousState().getResourceRecord(id);
        return record.stale() ? Optional.empty() : Optional.of(record.file());
    }

    private InspectedFile inspectFile(String path) {
        FileTree source = context.source().tree();
        FileInfo file = requireNonNull(source.findFile(path));
        byte[] content = file.link() ? null : source.readBytes(file, InputLimits.MAX_FILE_BYTES);
        String text = content == null ? "" : new String(content, StandardCharsets.ISO_8859_1);
        // Escape sequences and UTF-16 or UTF-32 can also encode the name of a kind.
        boolean mayContainKind = text.contains(ResourceId.NODE_KIND)
                || text.contains(ArgoSpec.KIND)
                || text.indexOf('\\') >= 0
                || text.indexOf('\0') >= 0;
        return new InspectedFile(
                path,
                text.length(),
                mayContainKind
                        && ResourceFile.read(source, file).resources().stream()
                                .map(Resource::id)
                                .anyMatch(RenderEnvironment::dependsOnResource));
    }

    private boolean previouslyAffectedEnvironment(String path) {
        FileRecord fileRecord = context.previousState().getFiles().get(path);
        return fileRecord != null && fileRecord.resources().stream().anyMatch(RenderEnvironment::dependsOnResource);
    }
}
