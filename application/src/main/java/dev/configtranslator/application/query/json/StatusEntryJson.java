package dev.configtranslator.application.query.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import java.util.List;

/** A service or device with its details and its Configs. */
public record StatusEntryJson(@JsonUnwrapped StatusDetailsJson details, List<ConfigStatusJson> configs) {
    public static StatusEntryJson of(StatusOverview overview, StatusEntry entry) {
        return new StatusEntryJson(
                StatusDetailsJson.of(overview, entry), Lists.transform(entry.configs(), ConfigStatusJson::of));
    }
}
