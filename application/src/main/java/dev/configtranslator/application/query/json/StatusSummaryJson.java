package dev.configtranslator.application.query.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.model.manifest.ResourceId;
import org.jspecify.annotations.Nullable;

/** The sync status and health of a service or device. */
public record StatusSummaryJson(
        ResourceId id,
        String kind,
        String name,
        @JsonProperty("state") String syncStatus,
        @JsonProperty("cause") @Nullable String message,
        String health,
        @JsonProperty("healthCause") @Nullable String healthMessage) {
    public static StatusSummaryJson of(StatusEntry entry) {
        return new StatusSummaryJson(
                entry.id(),
                entry.id().getKind(),
                entry.id().getName(),
                entry.syncStatus().getLabel(),
                entry.message(),
                entry.healthSummary().health().getLabel(),
                entry.healthSummary().message());
    }
}
