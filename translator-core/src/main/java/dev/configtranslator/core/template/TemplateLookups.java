package dev.configtranslator.core.template;

import dev.configtranslator.model.document.Mapping;

/**
 * The external data that a render can read. All reads use this interface, so the caller can record the render's
 * dependencies.
 */
public interface TemplateLookups {
    /** Returns the complete document of the Node {@code name}. Throws {@link InputException} if it does not exist. */
    Mapping getNode(String name);

    /**
     * Returns the active version of another resource, given as {@code name} or {@code namespace/name}. Throws if it
     * does not exist.
     */
    Mapping getResource(String kind, String name);

    /** Called for each template that the render loads or tries to load. */
    void recordTemplateRead(String path);

    /** Returns the platform's spelling of the port {@code name}. */
    String canonicalizeInterfaceName(String name);
}
