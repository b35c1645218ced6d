package dev.configtranslator.core.render;

import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.ResourceId;

/** Looks up the resources that a render can reference. */
public interface ResourceLookup {
    /**
     * Returns the effective document of {@code id}, or throws {@link InputException} if there is none. A deleted
     * resource resolves only if {@code previouslyReferenced}.
     */
    Mapping getDocument(ResourceId id, boolean previouslyReferenced);
}
