package dev.configtranslator.core.render;

import dev.configtranslator.core.state.ArgoSpec;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import org.jspecify.annotations.Nullable;

/** Validates the ArgoCD resource, and stores its spec for the publisher of every instance. */
final class ArgoCdHandler implements ResourceKindHandler {
    @Override
    public boolean supportsResource(Manifest resource, TranslatorRegistry translators) {
        return resource.hasGroupAndKind(Manifest.DOMAIN, ArgoSpec.KIND);
    }

    @Override
    public ResourceClaims renderResource(ResourceRenderer renderer) {
        ArgoSpec.validateResource(renderer.getResource().manifest());
        return ResourceClaims.EMPTY;
    }

    @Override
    public boolean ownsState(ResourceId id) {
        return id.equals(ArgoSpec.ID);
    }

    @Override
    public void writeState(ResourceId id, @Nullable Mapping document, TranslatorState state) {
        ArgoSpec.storeSpec(
                state.getEdits(), state.getOutputDirectory(), document == null ? null : document.getMapping("spec"));
    }
}
