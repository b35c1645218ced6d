package dev.configtranslator.core.render;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Detects renames among resources, or among the children of one parent, so that a successor keeps its predecessor's
 * claims and allocations.
 */
public final class RenameDetector {
    private RenameDetector() {}

    /**
     * Returns the predecessor of each renamed resource. A resource with the kind and spec of one in {@code deletedIds}
     * is its successor, and its own ID then becomes a possible predecessor. Two resources that only swap specs are not
     * renames.
     */
    public static Map<ResourceId, ResourceId> detectRenames(
            Collection<Resource> presentResources,
            Collection<ResourceId> deletedIds,
            Function<ResourceId, ResourceClaims> previousClaimsLookup,
            TranslatorRegistry translatorRegistry) {
        var predecessorQueue = new ArrayDeque<>(deletedIds.stream()
                .filter(id -> !previousClaimsLookup.apply(id).isEmpty())
                .toList());
        var predecessorsById = new HashMap<ResourceId, ResourceId>();
        var candidatesBySpec = new HashMap<String, Deque<ResourceId>>();
        for (Resource resource : predecessorQueue.isEmpty() ? List.<Resource>of() : presentResources) {
            String specDigest = translatorRegistry.computeSpecDigest(resource.manifest());
            if (!specDigest.equals(previousClaimsLookup.apply(resource.id()).specDigest())) {
                candidatesBySpec
                        .computeIfAbsent(resource.id().getKindPrefix() + specDigest, _ -> new ArrayDeque<>())
                        .add(resource.id());
            }
        }
        for (ResourceId predecessorId = predecessorQueue.poll();
                predecessorId != null;
                predecessorId = predecessorQueue.poll()) {
            ResourceId successorId = candidatesBySpec
                    .getOrDefault(
                            predecessorId.getKindPrefix()
                                    + previousClaimsLookup.apply(predecessorId).specDigest(),
                            new ArrayDeque<>())
                    .poll();
            if (successorId != null) {
                predecessorsById.put(successorId, predecessorId);
                predecessorQueue.add(successorId);
            }
        }
        return predecessorsById;
    }

    /**
     * Maps each of {@code children} to its entry in {@code previousChildren}. If {@code parentRenamed}, the remaining
     * children are matched by kind and order, because their names may contain the parent's name.
     */
    static Map<ResourceId, ResourceClaims.Child> matchChildren(
            List<Resource> children,
            List<ResourceClaims.Child> previousChildren,
            boolean parentRenamed,
            TranslatorRegistry translatorRegistry) {
        Map<ResourceId, ResourceClaims.Child> unmatchedChildren =
                new LinkedHashMap<>(Maps.uniqueIndex(previousChildren, ResourceClaims.Child::id));
        Set<ResourceId> childIds = children.stream().map(Resource::id).collect(Collectors.toSet());
        var matches = new HashMap<ResourceId, ResourceClaims.Child>();
        detectRenames(
                        children,
                        Sets.difference(unmatchedChildren.keySet(), childIds),
                        id -> unmatchedChildren.containsKey(id)
                                ? unmatchedChildren.get(id).resourceClaims()
                                : ResourceClaims.EMPTY,
                        translatorRegistry)
                .forEach((successorId, predecessorId) ->
                        matches.put(successorId, requireNonNull(unmatchedChildren.remove(predecessorId))));
        children.forEach(child -> matches.computeIfAbsent(child.id(), unmatchedChildren::remove));
        if (parentRenamed) {
            Map<String, Deque<ResourceClaims.Child>> unmatchedByKind = unmatchedChildren.values().stream()
                    .collect(Collectors.groupingBy(
                            previousChild -> previousChild.id().getKindPrefix(),
                            Collectors.toCollection(ArrayDeque::new)));
            children.forEach(child -> matches.computeIfAbsent(
                    child.id(),
                    id -> unmatchedByKind
                            .getOrDefault(id.getKindPrefix(), new ArrayDeque<>())
                            .poll()));
        }
        return matches;
    }
}
