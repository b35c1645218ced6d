package dev.configtranslator.core.render;

import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.yang.SecretRef;

/** Copies an SDCIO resource that no translator serves to the output. */
final class PassThroughHandler implements ResourceKindHandler {
    @Override
    public boolean supportsResource(Manifest resource, TranslatorRegistry translators) {
        return OutputPathResolver.isPassThrough(resource)
                && !translators.hasTranslator(TranslatorSpec.getType(resource));
    }

    @Override
    public ResourceClaims renderResource(ResourceRenderer renderer) {
        Mapping document = DependsOnResolver.resolveDependencies(
                renderer.getResource().manifest().body(), renderer.getDependencyTracker());
        SecretRef.rejectReferences(document);
        renderer.addManifest(Manifest.of(document), null, null);
        return ResourceClaims.EMPTY;
    }
}
