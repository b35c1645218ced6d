package dev.configtranslator.core.pipeline;

import com.google.common.collect.Sets;
import dev.configtranslator.core.render.PreviousRenderState;
import dev.configtranslator.core.render.RenderResult;
import dev.configtranslator.core.render.Renderer;
import dev.configtranslator.core.render.ResourceLookup;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.render.TranslatorRegistry;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Creates and renders work items in parallel. It reads only the state before the run, and changes nothing. */
record WorkItemRenderer(TranslationContext context, TranslatorRegistry translators, RenderEnvironment environment) {
    /** A render that looks up another resource fails, and its result records the reference. */
    private static final ResourceLookup NO_RESOURCES = (id, _) -> {
        throw new InputException(id + " is not loaded");
    };

    /** Returns a work item without a render result for each of {@code ids}, which must be loaded. */
    List<ResourceWorkItem> createWorkItems(Declarations declarations, Collection<ResourceId> ids) {
        return List.copyOf(ids).parallelStream()
                .map(id -> {
                    Declarations.LoadedResource loaded = declarations.getResource(id);
                    return ResourceWorkItem.of(
                            id, loaded.previousRecord(), loaded.declaration(), context.previousState(), translators);
                })
                .toList();
    }

    /** Renders each of {@code ids} once, without resolving references or renames. */
    List<ResourceWorkItem> renderInIsolation(Declarations declarations, Collection<ResourceId> ids) {
        return renderWorkItems(createWorkItems(declarations, ids), declarations, NO_RESOURCES, Set.of(), Map.of());
    }

    /**
     * {@code changedReferences} are the resources whose effective document this run has changed. {@code
     * inheritedClaims} has the claims of the predecessor of each renamed resource.
     */
    List<ResourceWorkItem> renderWorkItems(
            List<ResourceWorkItem> workItems,
            Declarations declarations,
            ResourceLookup resourceLookup,
            Set<Dependency> changedReferences,
            Map<ResourceId, ResourceClaims> inheritedClaims) {
        var renderer = new Renderer(
                translators,
                context.templateEngine(),
                environment.nodes(),
                resourceLookup,
                context.schema(),
                context.state().getEdits(),
                context.options().platform(),
                environment.hasArgoCd());
        Set<Dependency> changedDependencies =
                Sets.union(declarations.staleness().changedDependencies(), changedReferences);
        return workItems.parallelStream()
                .map(workItem -> {
                    if (!(workItem.declaration() instanceof ResourceDeclaration.Present(Resource resource))) {
                        return workItem;
                    }
                    ResourceId id = workItem.id();
                    boolean isReusable = !declarations.staleness().fullRender()
                            && !id.isNode()
                            && declarations.getResource(id).wasUpToDate();
                    PreviousRenderState previousState = createPreviousState(
                            workItem,
                            inheritedClaims.get(id),
                            dependencies ->
                                    isReusable && dependencies.stream().noneMatch(changedDependencies::contains));
                    return workItem.withRenderResult(renderer.render(
                            resource, previousState, context.allocator().getAllocatedValues(id)));
                })
                .toList();
    }

    private PreviousRenderState createPreviousState(
            ResourceWorkItem workItem,
            @Nullable ResourceClaims predecessorClaims,
            Predicate<Set<Dependency>> isUnchanged) {
        ResourceClaims ownClaims = workItem.storedClaims().ownClaims();
        ResourceClaims initialClaims = predecessorClaims != null
                ? predecessorClaims
                : ownClaims.mergeWith(workItem.storedClaims().siblingClaims());
        boolean claimsInherited = predecessorClaims != null || (ownClaims.isEmpty() && !initialClaims.isEmpty());
        return new PreviousRenderState(
                workItem.previousRecord().dependencies(),
                workItem.ownedManifests(),
                ownClaims,
                initialClaims,
                claimsInherited,
                this::findStoredManifest,
                dependencies -> !claimsInherited && isUnchanged.test(dependencies));
    }

    private RenderResult.@Nullable StoredManifest findStoredManifest(ManifestRef manifestRef) {
        FileInfo file = context.previousState().findManifestFile(manifestRef);
        return file == null ? null : new RenderResult.StoredManifest(manifestRef, file.hash());
    }
}
