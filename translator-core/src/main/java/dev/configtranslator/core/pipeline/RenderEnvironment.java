package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.state.ArgoSpec;
import dev.configtranslator.model.manifest.ResourceId;

/**
 * The resources on which every other render depends, and which are therefore resolved first.
 *
 * @param hasArgoCd whether the repository has an ArgoCD resource after this run
 */
record RenderEnvironment(NodeRegistry nodes, boolean hasArgoCd) {
    /** Returns whether resource {@code id} is a Node or the ArgoCD resource. */
    static boolean dependsOnResource(ResourceId id) {
        return id.isNode() || id.equals(ArgoSpec.ID);
    }
}
