package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.net.InetAddresses;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.state.ArgoSpec;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.NameValidator;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the {@link RenderEnvironment} and renders the Nodes. A Node that is invalid or fails to render keeps its
 * last valid document.
 */
record NodeRenderer(TranslationContext context, SourceChanges changes) {

    /**
     * The rendered Nodes.
     *
     * @param declarations with a staleness that includes the changes to the environment
     * @param dependentIds the resources that those changes make stale, which may not be loaded yet
     */
    record Result(
            RenderEnvironment environment,
            List<ResourceWorkItem> workItems,
            Declarations declarations,
            Set<ResourceId> dependentIds) {}

    /** {@code loaded} must have every changed file that contains or contained a resource of the environment. */
    Result renderNodes(Declarations loaded) {
        TranslatorState state = context.previousState();
        var storedNodes = new NodeRegistry(state, context.options().platform());
        var updatedNodes = new HashMap<String, NodeRecord>();
        var failures = new TreeMap<ResourceId, RenderResult>();
        Maps.filterKeys(loaded.resources(), ResourceId::isNode).forEach((id, node) -> {
            try {
                updatedNodes.compute(
                        id.getName(),
                        (name, _) -> node.declaration() instanceof ResourceDeclaration.Present(Resource resource)
                                ? parseNode(resource)
                                : findLastValidNode(
                                        storedNodes, name, node.declaration() instanceof ResourceDeclaration.Deleted));
            } catch (InputException e) {
                updatedNodes.compute(id.getName(), (name, _) -> findLastValidNode(storedNodes, name, false));
                failures.put(
                        id,
                        new RenderResult.Failed(
                                Problem.Kind.FAILED,
                                List.of(new Finding(e.getLine(), id + ": " + e.getMessage(), e.getReason())),
                                Set.of()));
            }
        });

        Set<ResourceId> profileOwnerIds = findProfileOwnersIfArgoCdIsDeleted(loaded);
        Set<ResourceId> dirtyNodeIds = Set.copyOf(Sets.union(
                Sets.filter(profileOwnerIds, ResourceId::isNode),
                state.findDependents(
                        findNewChanges(storedNodes.withUpdatedNodes(updatedNodes), loaded),
                        ResourceId.NODE_KIND + "/")));
        Declarations declarations = new LoadResources(context, changes)
                .loadMore(loaded.withStaleness(loaded.staleness().withChanges(Set.of(), dirtyNodeIds)), dirtyNodeIds);
        boolean hasArgoCd = hasArgoCd(declarations);
        List<ResourceId> staleIds = declarations.resources().keySet().stream()
                .filter(id -> id.isNode() && declarations.isStale(id))
                .toList();

        // Reverting a Node changes the input of the others, so they are rendered again.
        WorkItemRenderer renderer;
        List<ResourceWorkItem> workItems;
        do {
            renderer = new WorkItemRenderer(
                    context,
                    changes.registry(),
                    new RenderEnvironment(storedNodes.withUpdatedNodes(updatedNodes), hasArgoCd));
            workItems = renderer.renderInIsolation(
                    declarations,
                    staleIds.stream().filter(id -> !failures.containsKey(id)).toList());
        } while (revertFailedNodes(workItems, renderer.environment().nodes(), updatedNodes, failures));
        Stream<ResourceWorkItem> failedItems = renderer.createWorkItems(declarations, failures.keySet()).stream()
                .map(workItem -> workItem.withRenderResult(requireNonNull(failures.get(workItem.id()))));

        NodeRegistry nodes = renderer.environment().nodes();
        NodeNameReuseCheck.checkNodeNames(
                nodes,
                name -> state.getOwnersOnDevice(name).stream()
                        .anyMatch(owner -> owner.manifestRef().isConfig()
                                && !owner.manifestRef().isSpread()));
        Set<Dependency> nodeChanges = findNewChanges(nodes, loaded);
        Set<ResourceId> dependentIds = Sets.union(state.findDependents(nodeChanges), profileOwnerIds);
        Staleness staleness = declarations.staleness().withChanges(nodeChanges, dependentIds);
        return new Result(
                renderer.environment(),
                Stream.concat(workItems.stream(), failedItems).toList(),
                declarations.withStaleness(profileOwnerIds.isEmpty() ? staleness : staleness.withFullRender()),
                dependentIds);
    }

    /** Throws {@link InputException} if {@code node} is not a valid Node. */
    private NodeRecord parseNode(Resource node) {
        NameValidator.getValidDirectoryName(node.manifest().getMetadata(), "name");
        var record = new NodeRecord(node.manifest().body(), false);
        record.getZone();
        record.getLabels();
        Mapping spec = node.manifest().getSpec();
        if (spec.get("loopbackIP") != null && !InetAddresses.isInetAddress(spec.getText("loopbackIP"))) {
            throw spec.createInvalidValueError("loopbackIP", "an IP address");
        }
        if (spec.get("bandwidth") instanceof Mapping ports) {
            PlatformProfile platform = context.options().platform();
            ports.entries()
                    .keySet()
                    .forEach(port -> NodeRegistry.getBandwidth(
                            record.document(), platform.canonicalizeInterfaceName(port), platform));
        }
        return record;
    }

    private static @Nullable NodeRecord findLastValidNode(NodeRegistry nodes, String name, boolean pendingRemoval) {
        NodeRecord storedNode = nodes.findStored(name);
        return storedNode == null ? null : new NodeRecord(storedNode.document(), pendingRemoval);
    }

    /**
     * Moves each changed Node whose render failed from {@code updatedNodes} to {@code failures}. Returns whether there
     * was one.
     */
    private static boolean revertFailedNodes(
            List<ResourceWorkItem> workItems,
            NodeRegistry nodes,
            Map<String, NodeRecord> updatedNodes,
            Map<ResourceId, RenderResult> failures) {
        int initialFailureCount = failures.size();
        Supplier<Set<Dependency>> changedDependencies = Suppliers.memoize(nodes::getChangedDependencies);
        for (ResourceWorkItem workItem : workItems) {
            if (workItem.renderResult() instanceof RenderResult.Failed failure
                    && changedDependencies
                            .get()
                            .contains(Dependency.ofNode(workItem.id().getName()))) {
                updatedNodes.compute(workItem.id().getName(), (name, _) -> findLastValidNode(nodes, name, false));
                failures.put(workItem.id(), failure);
            }
        }
        return failures.size() > initialFailureCount;
    }

    /** Returns the changes to {@code nodes} whose dependents are not stale yet. */
    private static Set<Dependency> findNewChanges(NodeRegistry nodes, Declarations declarations) {
        return Sets.difference(
                        nodes.getChangedDependencies(), declarations.staleness().changedDependencies())
                .immutableCopy();
    }

    private boolean hasArgoCd(Declarations declarations) {
        Declarations.LoadedResource argoCd = declarations.resources().get(ArgoSpec.ID);
        TranslatorState state = context.previousState();
        // The stored spec may be that of a sibling instance.
        return argoCd != null
                ? !(argoCd.declaration() instanceof ResourceDeclaration.Deleted)
                : !state.getResourceRecord(ArgoSpec.ID).equals(ResourceRecord.NONE)
                        || state.getEdits().getBase().findFile(ArgoSpec.getStoredSpecPath(state.getOutputDirectory()))
                                != null;
    }

    /**
     * Returns the resources that may have a connection profile that was valid only for SDCIO, unless they are all stale
     * already.
     */
    private Set<ResourceId> findProfileOwnersIfArgoCdIsDeleted(Declarations declarations) {
        if (declarations.staleness().fullRender()
                || !declarations.resources().containsKey(ArgoSpec.ID)
                || hasArgoCd(declarations)) {
            return Set.of();
        }
        TranslatorState state = context.previousState();
        return state.getOwners().stream("")
                .map(Map.Entry::getValue)
                .filter(owner -> !owner.manifestRef().isConfig())
                .map(ManifestOwner::resource)
                .filter(id -> !state.getResourceRecord(id).equals(ResourceRecord.NONE))
                .collect(Collectors.toSet());
    }
}
