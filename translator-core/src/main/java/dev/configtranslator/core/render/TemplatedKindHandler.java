package dev.configtranslator.core.render;

import com.google.common.collect.Iterables;
import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.schema.SpecSchema;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.template.TemplateEngine;
import dev.configtranslator.core.template.TemplateException;
import dev.configtranslator.core.template.TemplateLocation;
import dev.configtranslator.core.template.TemplateOutput;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Renders a resource with the translators of its kind. Without one, the resource is valid only if a sibling instance
 * translates it, or it is a Node that is only data.
 */
final class TemplatedKindHandler implements ResourceKindHandler {
    @Override
    public boolean supportsResource(Manifest resource, TranslatorRegistry translators) {
        return true;
    }

    @Override
    public ResourceClaims renderResource(ResourceRenderer renderer) {
        Manifest manifest = renderer.getResource().manifest();
        String type = TranslatorSpec.getType(manifest);
        TranslatorRegistry translators = renderer.getTreeRenderer().renderer.translatorRegistry();
        KindDefinition kindDefinition = translators.findKindDefinition(type);
        if (kindDefinition != null) {
            return applyTranslators(renderer, kindDefinition);
        }
        boolean isNode = renderer.getResource().id().isNode();
        if (isNode || !translators.hasTranslator(type)) {
            renderer.getDependencyTracker().add(Dependency.KINDS);
        }
        if (!translators.hasTranslator(type) && (!isNode || translators.hasNodeTranslator())) {
            throw new InputException(
                    manifest.body().getRequired("kind").line(),
                    "unknown kind: no translator serves " + type + translators.formatTranslatorHint(manifest),
                    Reason.of(ReasonCode.UNKNOWN_KIND, type));
        }
        return ResourceClaims.EMPTY;
    }

    /** Validates the spec, evaluates the claims, renders the templates and children, then evaluates the policies. */
    private static ResourceClaims applyTranslators(ResourceRenderer renderer, KindDefinition kindDefinition) {
        ResourceTreeRenderer tree = renderer.getTreeRenderer();
        Resource resource = renderer.getResource();
        int initialErrorCount = tree.findings.getCount();
        int initialRequestCount = tree.allocationRequests.size();
        renderer.setDocument(
                DependsOnResolver.resolveDependencies(renderer.getDocument(), renderer.getDependencyTracker()));
        if (!validateSpec(renderer, kindDefinition)) {
            return ResourceClaims.EMPTY;
        }
        var claimEvaluator =
                new ClaimEvaluator(tree, resource.id(), renderer.getPreviousClaims(), renderer.getDependencyTracker());
        renderer.setDocument(claimEvaluator.applyAllocations(kindDefinition, renderer.getDocument()));
        if (tree.allocationRequests.size() > initialRequestCount
                || (!claimEvaluator.getAllocations().isEmpty() && !validateSpec(renderer, kindDefinition))) {
            return new ResourceClaims("", claimEvaluator.getClaims(), List.of(), List.of());
        }
        claimEvaluator.evaluateClaims(kindDefinition, renderer.getDocument());

        var childRenderer = new ChildRenderer(renderer);
        int documentCount = 0;
        for (TranslatorSpec translator : kindDefinition.getTranslators()) {
            for (String templateName : translator.templateNames()) {
                documentCount += renderTemplate(renderer, translator, templateName, childRenderer);
            }
        }
        boolean isDataOnly = kindDefinition.hasNoTemplates()
                && (renderer.isChild() || tree.previousState.ownedManifests().isEmpty());
        if (tree.findings.getCount() == initialErrorCount
                && documentCount == 0
                && !isDataOnly
                && !resource.id().isNode()) {
            renderer.reportFinding(new Finding(
                    0,
                    "its templates render nothing; to remove the service, delete it",
                    Reason.of(ReasonCode.EMPTY_OUTPUT)));
        }
        List<ResourceClaims.Child> children = childRenderer.renderChildren();

        if (tree.findings.getCount() == initialErrorCount && tree.allocationRequests.size() == initialRequestCount) {
            kindDefinition
                    .findPolicyEvaluator()
                    .ifPresent(policies -> policies.getViolations(
                                    renderer.getDocument(), getAffectedNodes(renderer, claimEvaluator.getClaims()))
                            .forEach(renderer::reportFinding));
        }
        boolean hasClaimsOrChildren = !claimEvaluator.getClaims().isEmpty() || !children.isEmpty();
        return new ResourceClaims(
                hasClaimsOrChildren ? tree.renderer.translatorRegistry().computeSpecDigest(resource.manifest()) : "",
                claimEvaluator.getClaims(),
                claimEvaluator.getAllocations(),
                children);
    }

    /** Applies the types and defaults of the spec schema to the document, and returns whether the spec is valid. */
    private static boolean validateSpec(ResourceRenderer renderer, KindDefinition kindDefinition) {
        Optional<SpecSchema> schema = kindDefinition.findSpecSchema();
        if (schema.isEmpty()) {
            return true;
        }
        SpecSchema.ValidationResult result = schema.get()
                .validateSpec(
                        renderer.getDocument().getMapping("spec"),
                        renderer.getDependencyTracker()::canonicalizeInterfaceName);
        renderer.setDocument(renderer.getDocument().withEntry("spec", result.spec()));
        result.findings().forEach(renderer::reportFinding);
        return result.findings().isEmpty();
    }

    /** Returns the number of documents that the template rendered. */
    private static int renderTemplate(
            ResourceRenderer renderer, TranslatorSpec translator, String templateName, ChildRenderer childRenderer) {
        TemplateEngine templateEngine = renderer.getTreeRenderer().renderer.templateEngine();
        try {
            TemplateOutput output = templateEngine.renderTemplate(
                    templateEngine.resolvePath(templateName, translator.file()),
                    renderer.getDocument(),
                    renderer.getDependencyTracker());
            output.documents()
                    .forEach(document -> addDocument(renderer, document, translator.getId(), output, childRenderer));
            return output.documents().size();
        } catch (TemplateException e) {
            renderer.reportTemplateError(e);
        } catch (InputException e) {
            renderer.reportTemplateError(
                    new TemplateException(new TemplateLocation(translator.file(), 0), e.getMessage(), e.getReason()));
        }
        return 0;
    }

    private static void addDocument(
            ResourceRenderer renderer,
            DocumentNode document,
            TranslatorId translator,
            TemplateOutput output,
            ChildRenderer childRenderer) {
        try {
            Manifest manifest = Manifest.of(document);
            if (OutputPathResolver.isChildResource(manifest)) {
                childRenderer.addChild(manifest, translator, output);
            } else {
                renderer.addManifest(manifest, translator, output);
            }
        } catch (InputException e) {
            renderer.reportError(Finding.of(e), e.getMessage(), output);
        }
    }

    /**
     * Returns the Nodes on which the resource or its descendants have a manifest, and those named in {@code claims}.
     */
    private static List<Mapping> getAffectedNodes(ResourceRenderer renderer, List<Claim> claims) {
        var deviceNames = new TreeSet<String>();
        for (ManifestRef manifestRef :
                Iterables.concat(renderer.getManifestRefs(), renderer.getDescendantManifestRefs())) {
            deviceNames.add(manifestRef.path().device());
            if (manifestRef.isSpread()) {
                // A spread manifest has no dependency on its Node, so a change to the Node would not be detected.
                renderer.getDependencyTracker().add(Dependency.ALWAYS);
            }
        }
        claims.forEach(claim -> deviceNames.add(claim.device()));
        return deviceNames.stream()
                .map(renderer.getTreeRenderer().renderer.nodes()::find)
                .filter(Objects::nonNull)
                .map(NodeRecord::document)
                .toList();
    }
}
