package dev.configtranslator.core.render;

import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import org.jspecify.annotations.Nullable;

/** Renders one category of resources, and stores the state that other parts of the program read for it. */
public interface ResourceKindHandler {
    boolean supportsResource(Manifest resource, TranslatorRegistry translators);

    /**
     * Renders the resource of {@code renderer}, and returns its claims. Reports an error through {@code renderer}, or
     * by throwing {@link InputException} or {@link TemplateException}.
     */
    ResourceClaims renderResource(ResourceRenderer renderer);

    /** Returns whether {@link #writeState} must be called when resource {@code id} is accepted or deleted. */
    default boolean ownsState(ResourceId id) {
        return false;
    }

    /** Stores the accepted {@code document} of resource {@code id}, or deletes the stored one if it is null. */
    default void writeState(ResourceId id, @Nullable Mapping document, TranslatorState state) {}
}
