package dev.configtranslator.core.render;

import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Optional;

/** Selects the {@link ResourceKindHandler} of a resource. */
public final class ResourceKindHandlers {
    /** In order of precedence. The last handler supports every resource. */
    private static final List<ResourceKindHandler> HANDLERS = List.of(
            new PoolHandler(),
            new RolloutPolicyHandler(),
            new ArgoCdHandler(),
            new PassThroughHandler(),
            new TemplatedKindHandler());

    private ResourceKindHandlers() {}

    static ResourceKindHandler selectHandler(Manifest resource, TranslatorRegistry translators) {
        return HANDLERS.stream()
                .filter(handler -> handler.supportsResource(resource, translators))
                .findFirst()
                .orElseThrow();
    }

    /** Returns the handler that stores state for resource {@code id}, if there is one. */
    public static Optional<ResourceKindHandler> findStateOwner(ResourceId id) {
        return HANDLERS.stream().filter(handler -> handler.ownsState(id)).findFirst();
    }
}
