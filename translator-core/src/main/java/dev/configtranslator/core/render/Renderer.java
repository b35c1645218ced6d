package dev.configtranslator.core.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.configtranslator.core.claim.AllocationRequest;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.template.TemplateEngine;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.document.YamlWriter;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import dev.configtranslator.model.yang.Schema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Renders resources. Thread-safe.
 *
 * @param schema the schema that Configs are validated against; empty if there are no YANG files
 * @param hasArgoCd whether the repository has an ArgoCD resource after this run
 */
public record Renderer(
        TranslatorRegistry translatorRegistry,
        TemplateEngine templateEngine,
        NodeLookup nodes,
        ResourceLookup resourceLookup,
        Supplier<Optional<Schema>> schema,
        FileEdits edits,
        PlatformProfile platform,
        boolean hasArgoCd) {
    /** Increment when the same input renders different manifests, so that the next run renders all resources again. */
    public static final int VERSION = 1;

    /** {@code allocatedValues} are the pool values allocated to {@code resource} in this run. */
    public RenderResult render(
            Resource resource,
            PreviousRenderState previousState,
            Map<AllocationRequest.FieldRef, String> allocatedValues) {
        RenderResult renderResult =
                new ResourceTreeRenderer(this, resource, previousState, allocatedValues).renderTree();
        Map<String, TranslatorId> missingTranslators = findMissingTranslators(resource.id(), previousState);
        if (missingTranslators.isEmpty()) {
            return renderResult;
        }
        if (renderResult instanceof RenderResult.Succeeded success) {
            success.manifests()
                    .forEach(manifest ->
                            missingTranslators.remove(manifest.manifestRef().getKey()));
            return missingTranslators.isEmpty()
                    ? renderResult
                    : createMissingTranslatorFailure(resource, missingTranslators, Problem.Kind.BLOCKED, renderResult);
        }
        return renderResult instanceof RenderResult.Failed
                        && renderResult.dependencies().contains(Dependency.KINDS)
                ? createMissingTranslatorFailure(resource, missingTranslators, Problem.Kind.FAILED, renderResult)
                : renderResult;
    }

    /**
     * Returns, by manifest key, a translator that produced the manifest or one of its ancestors and no
     * longer serves that kind.
     */
    private Map<String, TranslatorId> findMissingTranslators(ResourceId rootId, PreviousRenderState previousState) {
        var producerIdsByKey = new HashMap<String, ResourceId>();
        var missingAncestorTranslators = new HashMap<String, TranslatorId>();
        collectProducers(rootId, previousState.ownClaims(), null, producerIdsByKey, missingAncestorTranslators);
        var missingTranslators = new LinkedHashMap<String, TranslatorId>();
        for (ManifestRef manifestRef : previousState.ownedManifests()) {
            boolean isServed = manifestRef.translator() == null
                    || translatorRegistry.servesKind(
                            manifestRef.translator(), producerIdsByKey.getOrDefault(manifestRef.getKey(), rootId));
            missingTranslators.compute(
                    manifestRef.getKey(),
                    (key, _) -> isServed ? missingAncestorTranslators.get(key) : manifestRef.translator());
        }
        return missingTranslators;
    }

    private void collectProducers(
            ResourceId parentId,
            ResourceClaims resourceClaims,
            @Nullable TranslatorId missingParentTranslator,
            Map<String, ResourceId> producerIdsByKey,
            Map<String, TranslatorId> missingAncestorTranslators) {
        for (ResourceClaims.Child child : resourceClaims.children()) {
            TranslatorId missingTranslator = translatorRegistry.servesKind(child.translator(), parentId)
                    ? missingParentTranslator
                    : child.translator();
            for (String key : child.manifestKeys()) {
                producerIdsByKey.put(key, child.id());
                missingAncestorTranslators.compute(key, (_, _) -> missingTranslator);
            }
            collectProducers(
                    child.id(),
                    child.resourceClaims(),
                    missingTranslator,
                    producerIdsByKey,
                    missingAncestorTranslators);
        }
    }

    private static RenderResult createMissingTranslatorFailure(
            Resource resource,
            Map<String, TranslatorId> missingTranslators,
            Problem.Kind kind,
            RenderResult renderResult) {
        String message = resource.id() + ": its translator in "
                + missingTranslators.values().iterator().next()
                + " was deleted or serves another kind, but is still in use; restore it, or first remove what it renders";
        return new RenderResult.Failed(
                kind,
                List.of(new Finding(
                        resource.getLine(),
                        MessageFormatter.toSingleLine(message),
                        Reason.of(
                                ReasonCode.MISSING_TRANSLATOR,
                                missingTranslators.values().iterator().next()))),
                renderResult.dependencies());
    }

    RenderResult.StoredManifest storeManifest(OutputPathResolver.ResolvedManifest resolvedManifest) {
        byte[] content = YamlWriter.write(resolvedManifest.body()).getBytes(UTF_8);
        if (content.length > InputLimits.MAX_FILE_BYTES) {
            throw new InputException(
                    resolvedManifest.body().line(),
                    "the manifest is " + InputLimits.createTooLargeError(0).getMessage());
        }
        return new RenderResult.StoredManifest(resolvedManifest.manifestRef(), edits.storeContent(content));
    }
}
