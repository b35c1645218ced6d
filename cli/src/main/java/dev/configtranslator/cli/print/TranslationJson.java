package dev.configtranslator.cli.print;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.configtranslator.application.command.RepositoryTranslator;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The output of {@code immediate}. {@code devices} is null without {@code --reconcile}. */
public record TranslationJson(
        String sourceCommit,
        String outputCommit,
        boolean pushed,
        @JsonProperty("rendered") int renderCount,
        @JsonUnwrapped ResourceChangesJson changes,
        @JsonProperty("routers") @Nullable List<DeviceReportJson> devices) {
    public static TranslationJson of(RepositoryTranslator.Report report, @Nullable List<DeviceReport> deviceReports) {
        TranslationResult result = report.result();
        return new TranslationJson(
                result.commit(),
                report.after().getId(),
                report.wasPushed(),
                result.renderCount(),
                ResourceChangesJson.of(result),
                deviceReports == null ? null : ReconcileJson.of(deviceReports).devices());
    }
}
