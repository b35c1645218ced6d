package dev.configtranslator.application.query.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A status with its details. Only a device has a {@code zone}, and only a service a {@code file} and the lists. */
public record StatusDetailsJson(
        @JsonUnwrapped StatusSummaryJson summary,
        @Nullable String zone,
        @Nullable String file,
        @Nullable String sourceCommit,
        @Nullable List<AllocationJson> allocations,
        @Nullable List<StatusSummaryJson> children) {
    public static StatusDetailsJson of(StatusOverview overview, StatusEntry entry) {
        StatusOverview.Details details = overview.loadDetails(entry);
        StatusSummaryJson summary = StatusSummaryJson.of(entry);
        return entry.id().isNode() && entry.problem() == null
                ? new StatusDetailsJson(summary, details.location(), null, details.commit(), null, null)
                : new StatusDetailsJson(
                        summary,
                        null,
                        details.location(),
                        details.commit(),
                        Lists.transform(details.allocations(), AllocationJson::of),
                        Lists.transform(details.children(), StatusSummaryJson::of));
    }
}
