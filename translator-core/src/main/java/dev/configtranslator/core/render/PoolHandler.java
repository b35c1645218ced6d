package dev.configtranslator.core.render;

import dev.configtranslator.core.claim.Pool;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import org.jspecify.annotations.Nullable;

/** Validates a Pool, and stores its last valid spec. */
final class PoolHandler implements ResourceKindHandler {
    @Override
    public boolean supportsResource(Manifest resource, TranslatorRegistry translators) {
        return Pool.isPool(resource);
    }

    @Override
    public ResourceClaims renderResource(ResourceRenderer renderer) {
        Manifest pool = renderer.getResource().manifest();
        if (!pool.namespace().equals("default")) {
            throw new InputException(
                    pool.getMetadata().getRequired("namespace").line(),
                    "a Pool applies to all namespaces; omit metadata.namespace");
        }
        Pool.of(pool.getSpec());
        return ResourceClaims.EMPTY;
    }

    @Override
    public boolean ownsState(ResourceId id) {
        return id.isPool();
    }

    @Override
    public void writeState(ResourceId id, @Nullable Mapping document, TranslatorState state) {
        state.getPools().putOrRemove(id.getName(), document == null ? null : document.getMapping("spec"));
    }
}
