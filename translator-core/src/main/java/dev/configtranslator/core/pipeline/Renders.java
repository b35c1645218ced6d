package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.admission.AdmissionCandidates;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Map;

/**
 * The result of {@link RenderResources}.
 *
 * @param declarations includes the files that were loaded for a reference or a conflict
 * @param inheritedClaims the claims of the predecessor of each renamed resource
 * @param finalRejections the rejected resources that are not rendered again
 */
record Renders(
        AdmissionCandidates candidates,
        Declarations declarations,
        RenderEnvironment environment,
        ReferenceGraph references,
        Map<ResourceId, ResourceClaims> inheritedClaims,
        Map<ResourceId, Finding> finalRejections) {}
