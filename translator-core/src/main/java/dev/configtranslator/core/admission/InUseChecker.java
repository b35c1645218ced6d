package dev.configtranslator.core.admission;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.render.NodeLookup;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.render.TranslatorRegistry;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** Finds the Nodes and services that are to be removed while a remaining resource still uses them. */
final class InUseChecker {
    private final Map<ResourceId, AdmissionDecision> decisions;
    private final TranslatorState state;
    private final TranslatorRegistry translators;
    private final NodeLookup nodes;
    private final Map<Dependency, List<ResourceId>> usersInThisRun = new HashMap<>();

    InUseChecker(
            Map<ResourceId, AdmissionDecision> decisions,
            TranslatorState state,
            TranslatorRegistry translators,
            NodeLookup nodes) {
        this.decisions = decisions;
        this.state = state;
        this.translators = translators;
        this.nodes = nodes;
    }

    /**
     * Calls {@code retainAction} with each such resource and its users. A retained resource keeps its dependencies, so
     * these are retained transitively.
     */
    void retainUsedResources(BiConsumer<ResourceWorkItem, Collection<ResourceId>> retainAction) {
        var removals = new HashMap<Dependency, ResourceWorkItem>();
        decisions.values().stream()
                .filter(AdmissionDecision::isRemoval)
                .map(AdmissionDecision::workItem)
                .forEach(workItem -> {
                    if (!workItem.id().isNode() || nodes.find(workItem.id().getName()) != null) {
                        removals.put(
                                workItem.id().isNode()
                                        ? Dependency.ofNode(workItem.id().getName())
                                        : Dependency.ofResource(workItem.id()),
                                workItem);
                    }
                });
        if (removals.isEmpty()) {
            return;
        }
        decisions
                .values()
                .forEach(decision -> registerUser(decision.getDependencies(), decision.workItem(), removals.keySet()));
        var retainedDependencies = new HashSet<Dependency>();
        for (var queue = new ArrayDeque<>(removals.keySet()); !queue.isEmpty(); ) {
            Dependency dependency = queue.poll();
            ResourceWorkItem workItem = requireNonNull(removals.get(dependency));
            if (!retainedDependencies.contains(dependency)
                    && !findUsers(dependency, workItem).isEmpty()) {
                retainedDependencies.add(dependency);
                queue.addAll(registerUser(workItem.previousRecord().dependencies(), workItem, removals.keySet()));
            }
        }
        retainedDependencies.forEach(dependency -> retainAction.accept(
                requireNonNull(removals.get(dependency)),
                findUsers(dependency, requireNonNull(removals.get(dependency)))));
    }

    private Set<ResourceId> findUsers(Dependency dependency, ResourceWorkItem workItem) {

        var users = new TreeSet<>(usersInThisRun.getOrDefault(dependency, List.of()));
        state.findDependents(Set.of(dependency)).stream()
                .filter(id -> !decisions.containsKey(id)
                        && !id.isRolloutPolicy()
                        && state.getResourceRecord(id).dependencies().contains(dependency))
                .forEach(users::add);
        if (workItem.id().isNode()) {
            state.getOwnersOnDevice(workItem.id().getName()).stream()
                    .filter(owner -> !owner.manifestRef().isSpread()
                            && translators.isSiblingTranslator(
                                    owner.manifestRef().translator()))
                    .map(ManifestOwner::resource)
                    .filter(id -> !id.isNode())
                    .forEach(users::add);
        }
        return users;
    }

    /**
     * Registers {@code user} for those {@code dependencies} that are in {@code removedDependencies}, and returns them.
     */
    private List<Dependency> registerUser(
            Set<Dependency> dependencies, ResourceWorkItem user, Set<Dependency> removedDependencies) {
        // The RolloutPolicy reads every Node, but does not block the removal of any.
        List<Dependency> usedDependencies = (user.id().isNode() && user.isDeleted())
                        || user.id().isRolloutPolicy()
                ? List.of()
                : dependencies.stream().filter(removedDependencies::contains).toList();
        usedDependencies.forEach(dependency -> usersInThisRun
                .computeIfAbsent(dependency, _ -> new ArrayList<>())
                .add(user.id()));
        return usedDependencies;
    }
}
