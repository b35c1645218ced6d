package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceLookup;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Resolves references between resources. A dependent reads the effective document: the new one while its render is
 * successful in this run, otherwise the stored one. A dependent is rendered again whenever that document changes.
 */
final class ReferenceResolver implements ResourceLookup {
    private static final int MAX_DEPTH = 100;

    private final TranslatorState state;
    private final BatchedFiles batchedFiles;
    private final Supplier<Declarations> declarations;
    private final Map<ResourceId, ResourceWorkItem> workItems;
    private final Map<ResourceId, Optional<Mapping>> storedDocuments = new ConcurrentHashMap<>();
    private final Map<ResourceId, ResourceRecord> storedRecords = new ConcurrentHashMap<>();
    private final Map<ResourceId, Mapping> publishedDocuments;
    private final SetMultimap<ResourceId, ResourceId> dependentsById;
    private final Set<Dependency> changedDependencies;

    /** {@code declarations} and {@code workItems} give the current state of the {@link RenderScheduler}. */
    ReferenceResolver(
            TranslationContext context,
            ReferenceGraph initial,
            Supplier<Declarations> declarations,
            Map<ResourceId, ResourceWorkItem> workItems) {
        state = context.previousState();
        batchedFiles = context.batchedFiles();
        this.declarations = declarations;
        this.workItems = workItems;
        publishedDocuments = new HashMap<>(initial.publishedDocuments());
        dependentsById = HashMultimap.create(initial.dependentsById());
        changedDependencies = new HashSet<>(initial.changedDependencies());
    }

    ReferenceGraph toGraph() {
        return new ReferenceGraph(
                Map.copyOf(publishedDocuments),
                ImmutableSetMultimap.copyOf(dependentsById),
                Set.copyOf(changedDependencies));
    }

    private ResourceRecord getRecord(ResourceId id) {
        return storedRecords.computeIfAbsent(id, state::getResourceRecord);
    }

    private boolean isDeleted(ResourceId id) {
        Declarations.LoadedResource loaded = declarations.get().resources().get(id);
        return loaded != null && loaded.declaration() instanceof ResourceDeclaration.Deleted;
    }

    private boolean exists(ResourceId id) {
        return declarations.get().resources().containsKey(id)
                ? !isDeleted(id)
                : !getRecord(id).equals(ResourceRecord.NONE)
                        || batchedFiles.findPath(id).isPresent();
    }

    /**
     * Registers the references of {@code workItem}. Returns the referenced resources that have no stored document and
     * must be rendered.
     */
    List<ResourceId> registerReferences(ResourceWorkItem workItem) {
        List<ResourceId> targets = workItem.getReferencedIds();
        targets.forEach(target -> dependentsById.put(target, workItem.id()));
        return targets.stream()
                .filter(target -> !workItems.containsKey(target)
                        && findStoredDocument(target).isEmpty())
                .filter(this::exists)
                .toList();
    }

    @Override
    public Mapping getDocument(ResourceId id, boolean previouslyReferenced) {
        Optional<Mapping> document =
                isDeleted(id) && !previouslyReferenced ? Optional.empty() : findEffectiveDocument(id);
        return document.orElseThrow(() -> new InputException(
                        !exists(id)
                                ? "unknown " + id + "; correct the name, or add it"
                                : id + " has an error, which has to be fixed first")
                .withReason(exists(id) ? ReasonCode.INVALID_DEPENDENCY : ReasonCode.UNKNOWN_RESOURCE, id));
    }

    private Optional<Mapping> findEffectiveDocument(ResourceId id) {
        return Optional.ofNullable(publishedDocuments.get(id)).or(() -> findStoredDocument(id));
    }

    private Optional<Mapping> findStoredDocument(ResourceId id) {
        return storedDocuments.computeIfAbsent(
                id, _ -> Optional.ofNullable(state.getReferencedDocuments().get(id.text())));
    }

    /** Returns the dependencies whose effective document has changed at any point of this run. */
    Set<Dependency> getChangedDependencies() {
        return changedDependencies;
    }

    /**
     * Makes {@code document} effective for {@code id}; null reverts to the stored one. Returns the dependents to render
     * again.
     */
    Set<ResourceId> publishDocument(ResourceId id, @Nullable Mapping document) {
        boolean hasDependents =
                dependentsById.containsKey(id) || findStoredDocument(id).isPresent();
        Optional<String> previousJson =
                hasDependents ? findEffectiveDocument(id).map(Json::write) : Optional.empty();
        publishedDocuments.compute(id, (_, _) -> document);

        if (!hasDependents || previousJson.equals(findEffectiveDocument(id).map(Json::write))) {
            return Set.of();
        }
        changedDependencies.add(Dependency.ofResource(id));
        return Sets.union(dependentsById.get(id), state.findDependents(Set.of(Dependency.ofResource(id))));
    }

    /**
     * Returns an error message if the references that {@code workItem} adds form a cycle or exceed {@code MAX_DEPTH}.
     * Resources that satisfy {@code isRejected} keep their previous references.
     */
    Optional<String> findCycle(ResourceWorkItem workItem, Predicate<ResourceId> isRejected) {
        List<ResourceId> frontier = workItem.renderResult() == null
                ? List.of()
                : Dependency.getResourceIds(Sets.difference(
                        workItem.renderResult().dependencies(),
                        workItem.previousRecord().dependencies()));
        var parentById = new HashMap<ResourceId, ResourceId>();
        frontier.forEach(target -> parentById.put(target, workItem.id()));
        for (int depth = 0; !frontier.isEmpty() && !parentById.containsKey(workItem.id()); depth++) {
            if (depth == MAX_DEPTH) {
                return Optional.of("its references exceed the depth limit of " + MAX_DEPTH);
            }
            frontier = frontier.stream()
                    .flatMap(sourceId -> getReferencedIds(sourceId, isRejected).stream()
                            .filter(targetId -> parentById.putIfAbsent(targetId, sourceId) == null))
                    .toList();
        }
        if (!parentById.containsKey(workItem.id())) {
            return Optional.empty();
        }
        var path = new ArrayList<>(List.of(workItem.id()));
        do {
            path.addFirst(requireNonNull(parentById.get(path.getFirst())));
        } while (!path.getFirst().equals(workItem.id()));
        return Optional.of("its references form a cycle: "
                + path.stream().map(ResourceId::toString).collect(Collectors.joining(" needs ")));
    }

    private List<ResourceId> getReferencedIds(ResourceId id, Predicate<ResourceId> isRejected) {
        ResourceWorkItem workItem = workItems.get(id);
        RenderResult renderResult = workItem == null ? null : workItem.renderResult();
        Set<Dependency> previousDependencies = getRecord(id).dependencies();
        return Dependency.getResourceIds(
                renderResult == null
                        ? previousDependencies
                        : renderResult instanceof RenderResult.Succeeded && !isRejected.test(id)
                                ? renderResult.dependencies()
                                : Sets.union(previousDependencies, renderResult.dependencies()));
    }
}
