package dev.configtranslator.core.pipeline;

import dev.configtranslator.model.manifest.ResourceId;
import java.util.Map;

/**
 * The result of {@link WriteOutput}.
 *
 * @param changes the resources whose manifests changed, sorted by ID
 * @param serviceCountDelta the change in the number of services, as the mass-delete guard counts them
 */
record OutputSummary(Map<ResourceId, TranslationResult.Change> changes, int serviceCountDelta, int renderCount) {}
