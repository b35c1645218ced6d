package dev.configtranslator.cli.print;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Lists;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import java.util.List;

/** The output of {@code reconcile}. */
public record ReconcileJson(@JsonProperty("routers") List<DeviceReportJson> devices) {
    public static ReconcileJson of(List<DeviceReport> reports) {
        return new ReconcileJson(Lists.transform(reports, DeviceReportJson::of));
    }
}
