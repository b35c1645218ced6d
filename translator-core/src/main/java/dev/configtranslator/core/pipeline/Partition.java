package dev.configtranslator.core.pipeline;

import dev.configtranslator.model.manifest.ResourceId;
import java.util.Set;

/**
 * The resource files at {@code paths} and the resources {@code requiredIds}, which pass through the stages together.
 */
record Partition(Set<String> paths, Set<ResourceId> requiredIds, Staleness staleness) {}
