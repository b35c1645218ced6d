package dev.configtranslator.core.render;

import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.template.TemplateLocation;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the findings of one resource and its descendants, each at a line of that resource. */
final class FindingCollector {
    private final Resource resource;
    // Deduplicated, because one error can fail several manifests, such as both ends of a tunnel.
    private final Map<String, Finding> findingsByKey = new LinkedHashMap<>();
    private int reportCount;

    FindingCollector(Resource resource) {
        this.resource = resource;
    }

    /** Returns the number of reported findings, including duplicates. */
    int getCount() {
        return reportCount;
    }

    List<Finding> getFindings() {
        return List.copyOf(findingsByKey.values());
    }

    /**
     * If {@code line} is 0, the finding gets the line of the first related key of {@code reason}, or else the
     * resource's first line.
     */
    void add(
            ResourceId resourceId,
            String message,
            String deduplicationKey,
            @Nullable TemplateLocation location,
            int line,
            Reason reason) {
        reportCount++;
        if (findingsByKey.size() < Problem.MAX_FINDINGS && !findingsByKey.containsKey(deduplicationKey)) {
            List<String> keys = reason.relatedKeys();
            int findingLine =
                    line > 0 ? line : keys.isEmpty() ? resource.getLine() : resource.getLineOfValue(keys.getFirst());
            String idPrefix = resource.id() + ": " + (resourceId.equals(resource.id()) ? "" : resourceId + ": ");
            findingsByKey.put(
                    deduplicationKey,
                    new Finding(
                            findingLine,
                            MessageFormatter.toSingleLine(
                                    idPrefix + message + (location == null ? "" : " (" + location + ")")),
                            reason.withKeys(
                                    resourceId.equals(resource.id()) ? null : resourceId,
                                    location == null ? null : location.template())));
        }
    }
}
