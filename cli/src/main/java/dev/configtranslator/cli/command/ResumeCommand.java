package dev.configtranslator.cli.command;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.configtranslator.application.command.OperationScope;
import dev.configtranslator.application.command.ScopeResumer;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.print.ReconcileJson;
import dev.configtranslator.cli.print.ReconcileReportPrinter;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.state.PauseState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code resume} command. */
@Command(
        description =
                "End a pause, and re-enable drift repair where repeated drift suspended it. It first shows what the next reconcile will change.")
public final class ResumeCommand extends SouthboundCommand {
    @Parameters(
            paramLabel = "NAME",
            description = "Services or devices. Default: the global pause, and all suspended repairs.")
    List<String> names = new ArrayList<>();

    @Option(names = "--dry-run", description = "Only show what would change.")
    boolean dryRun;

    private record ResultJson(@JsonUnwrapped ReconcileJson preview, Map<String, String> stillPaused) {}

    public ResumeCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        try (var session = factory.openSessionWithCredentials()) {
            OperationScope scope = OperationScope.resolveNames(session.repository(), names);
            var resumer = new ScopeResumer(session.repository());
            ScopeResumer.Preview preview = resumer.previewResume(scope, session.settings());
            List<DeviceReport> previewReports = preview.reports();
            if (!outputOption.isJson()) {
                new ReconcileReportPrinter(context, commonOptions.isVerbose(), ReconcileReportPrinter.Mode.PREVIEW)
                        .printText(previewReports);
            }
            PauseState remainingPauses = dryRun ? preview.remainingPauses() : resumer.resumeScope(scope);
            printResult(() -> new ResultJson(ReconcileJson.of(previewReports), remainingPauses.reasons()), () -> {
                boolean hasChanges = previewReports.stream()
                        .anyMatch(report -> !report.transactions().isEmpty());
                printLine(
                        dryRun
                                ? "Nothing was resumed"
                                : "Resumed; the next reconcile "
                                        + (hasChanges ? "makes these changes" : "changes nothing"));
                remainingPauses
                        .reasons()
                        .forEach((subject, reason) -> printLine("Still paused: " + subject + ": " + reason));
            });
            return ExitCode.SUCCESS;
        }
    }
}
