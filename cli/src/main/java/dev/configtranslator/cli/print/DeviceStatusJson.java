package dev.configtranslator.cli.print;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The status in a {@link DeviceReport}. {@code configs} lists only the Configs that are not applied. */
public record DeviceStatusJson(
        String name,
        String zone,
        @JsonProperty("state") String syncStatus,
        @JsonProperty("cause") @Nullable String message,
        List<Config> configs,
        @JsonProperty("holds") Set<String> pinReasons,
        @JsonProperty("leftovers") Set<String> retainedPaths) {
    /** The status of one Config. */
    public record Config(
            String config,
            String service,
            @JsonProperty("state") String syncStatus,
            @JsonProperty("cause") @Nullable String message) {
        static Config of(ConfigKey key, ConfigStatus status) {
            return new Config(
                    key.getName(),
                    status.service().toString(),
                    status.syncStatus().getLabel(),
                    status.message());
        }
    }

    static DeviceStatusJson of(DeviceReport report) {
        return new DeviceStatusJson(
                report.deviceName(),
                report.zone(),
                report.syncStatus().getLabel(),
                report.message(),
                report.configStatuses().entrySet().stream()
                        .map(entry -> Config.of(entry.getKey(), entry.getValue()))
                        .toList(),
                report.pinReasons(),
                report.retainedPaths());
    }
}
