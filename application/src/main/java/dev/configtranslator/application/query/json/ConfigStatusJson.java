package dev.configtranslator.application.query.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.application.query.ConfigStatusEntry;
import dev.configtranslator.model.manifest.ResourceId;
import org.jspecify.annotations.Nullable;

/** The sync status and health of one Config on one device. */
public record ConfigStatusJson(
        String service,
        ResourceId serviceId,
        @JsonProperty("router") String deviceName,
        String config,
        @JsonProperty("state") String syncStatus,
        @JsonProperty("cause") @Nullable String message,
        String health,
        @JsonProperty("healthCause") @Nullable String healthMessage) {
    public static ConfigStatusJson of(ConfigStatusEntry config) {
        return new ConfigStatusJson(
                config.service().toString(),
                config.service(),
                config.deviceName(),
                config.getConfigName(),
                config.syncStatus().getLabel(),
                config.message(),
                config.healthSummary().health().getLabel(),
                config.healthSummary().message());
    }
}
