package dev.configtranslator.application.query.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.application.query.RolloutSummary;
import dev.configtranslator.application.query.StatusOverview;
import java.util.List;

/** The output of {@code status}. */
public record StatusJson(
        List<RolloutSummary> rollouts,
        List<StatusEntryJson> services,
        @JsonProperty("routers") List<StatusEntryJson> devices) {
    public static StatusJson of(StatusOverview overview) {
        return new StatusJson(
                RolloutSummary.listRollouts(overview.getFleet()),
                overview.getServices().parallelStream()
                        .map(entry -> StatusEntryJson.of(overview, entry))
                        .toList(),
                overview.getDevices().stream()
                        .map(entry -> StatusEntryJson.of(overview, entry))
                        .toList());
    }
}
