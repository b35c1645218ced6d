package dev.configtranslator.core.render;

import com.google.common.collect.Iterables;
import dev.configtranslator.core.claim.Pool;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.template.TemplateOutput;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the child resources that the templates of one resource render, then renders those that changed. */
final class ChildRenderer {
    private final ResourceRenderer parent;
    private final ResourceTreeRenderer treeRenderer;
    private final TranslatorRegistry translators;
    private final List<ChildResource> children = new ArrayList<>();

    /** A document of {@code templateOutput}, which {@code translator} rendered for {@code parent}. */
    record ChildResource(
            Resource resource, ResourceRenderer parent, TranslatorId translator, TemplateOutput templateOutput) {}

    ChildRenderer(ResourceRenderer parent) {
        this.parent = parent;
        treeRenderer = parent.getTreeRenderer();
        translators = treeRenderer.renderer.translatorRegistry();
    }

    /** Throws {@link InputException} if {@code manifest} cannot be a child of the parent. */
    void addChild(Manifest manifest, TranslatorId translator, TemplateOutput templateOutput) {
        Mapping metadata = manifest.getMetadata();
        checkKind(manifest, metadata.line());
        String namespace =
                metadata.getText("namespace", parent.getResource().manifest().namespace());
        Resource child = Resource.of(
                manifest.body().withEntry("metadata", metadata.withEntry("namespace", namespace)),
                parent.getResource().file());
        treeRenderer.registerChild(child.id(), metadata.line());
        children.add(new ChildResource(child, parent, translator, templateOutput));
    }

    private void checkKind(Manifest manifest, int line) {
        String type = TranslatorSpec.getType(manifest);
        parent.getDependencyTracker().add(Dependency.ofTranslators(type));
        if (manifest.kind().equals(ResourceId.NODE_KIND) || Pool.isPool(manifest)) {
            throw new InputException(
                    line, "a template cannot render a " + manifest.kind() + "; commit it as a resource");
        }
        if (translators.findKindDefinition(type) == null) {
            parent.getDependencyTracker().add(Dependency.KINDS);
            throw new InputException(
                            line,
                            translators.hasTranslator(type)
                                    ? type
                                            + " is translated by another instance; a child resource and its parent must be translated by the same instance"
                                    : OutputPathResolver.formatMissingTargetMessage(manifest)
                                            + ", or add a translator for " + type
                                            + translators.suggestSimilarKind(manifest))
                    .withReason(ReasonCode.UNCLASSIFIED, type);
        }
        var kindChain = new ArrayList<>(List.of(manifest.kind()));
        for (ResourceRenderer ancestor = parent; ancestor != null; ancestor = ancestor.findParent()) {
            kindChain.addFirst(ancestor.getResource().manifest().kind());
            if (TranslatorSpec.getType(ancestor.getResource().manifest()).equals(type)) {
                throw new InputException(line, "its kinds form a cycle: " + String.join(" renders ", kindChain));
            }
        }
    }

    List<ResourceClaims.Child> renderChildren() {
        if (children.isEmpty()) {
            return List.of();
        }
        Map<ResourceId, ResourceClaims.Child> previousChildren = RenameDetector.matchChildren(
                children.stream().map(ChildResource::resource).toList(),
                parent.getPreviousClaims().children(),
                parent.hasInheritedClaims(),
                translators);
        parent.freezeReferences();
        String dependsOn = parent.formatDependsOn();
        return children.stream()
                .map(child -> renderChild(
                        child, dependsOn, previousChildren.get(child.resource().id())))
                .toList();
    }

    private ResourceClaims.Child renderChild(
            ChildResource child, String dependsOn, ResourceClaims.@Nullable Child previousChild) {
        Resource resource = child.resource();
        // The child's manifests are annotated with its ancestors' dependencies, so the digest includes them.
        String digest = dependsOn.isEmpty() ? resource.digest() : Resource.computeDigest(resource.digest() + dependsOn);
        boolean hasSameId = previousChild != null && previousChild.id().equals(resource.id());
        if (previousChild != null
                && hasSameId
                && previousChild.digest().equals(digest)
                && previousChild.translator().equals(child.translator())) {
            List<ManifestRef> reusedManifests = treeRenderer.reuseManifests(previousChild);
            if (reusedManifests != null) {
                parent.addDescendantOutput(previousChild.dependencies(), reusedManifests);
                return previousChild;
            }
        }
        treeRenderer.incrementRenderCount();
        var renderer = new ResourceRenderer(
                treeRenderer,
                resource,
                child,
                previousChild == null ? ResourceClaims.EMPTY : previousChild.resourceClaims(),
                !hasSameId);
        ResourceClaims resourceClaims = renderer.renderResource();
        Set<Dependency> dependencies = renderer.getDependencyTracker().getDependencies();
        parent.addDescendantOutput(
                dependencies, Iterables.concat(renderer.getManifestRefs(), renderer.getDescendantManifestRefs()));
        return new ResourceClaims.Child(
                resource.id(),
                child.translator(),
                digest,
                renderer.getManifestRefs().stream().map(ManifestRef::getKey).toList(),
                dependencies,
                resourceClaims);
    }
}
