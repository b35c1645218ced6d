package dev.configtranslator.cli.command;

import dev.configtranslator.application.command.FleetReconciler;
import dev.configtranslator.application.command.RepositoryTranslator;
import dev.configtranslator.cli.option.ApplicationFactory;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.option.MassDeleteConfirmationOption;
import dev.configtranslator.cli.option.MassDeleteOptions;
import dev.configtranslator.cli.option.ReconcileOptions;
import dev.configtranslator.cli.option.TranslateOptions;
import dev.configtranslator.cli.print.ReconcileReportPrinter;
import dev.configtranslator.cli.print.TranslationJson;
import dev.configtranslator.cli.print.TranslationPrinter;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.pipeline.ReconcilePolicy;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code immediate} command. */
@Command(
        description =
                "Translate once: render what changed in the services repository, and push it to the device-configs repository.")
public final class ImmediateCommand extends SouthboundCommand {
    @Mixin
    TranslateOptions translateOptions = new TranslateOptions();

    @Option(
            names = "--full",
            description =
                    "Render all resources again, which also reverts manual edits to generated files. [$FULL_RENDER]")
    boolean fullRender;

    @Option(names = "--reconcile", description = "Then reconcile the devices that have pending changes. [$RECONCILE]")
    boolean reconcile;

    @Mixin
    MassDeleteOptions massDeleteOptions = new MassDeleteOptions();

    @Mixin
    MassDeleteConfirmationOption confirmationOption = new MassDeleteConfirmationOption();

    @Mixin
    ReconcileOptions reconcileOptions = new ReconcileOptions();

    public ImmediateCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        Remote servicesRemote = factory.createServicesRemote(translateOptions.getServicesRepository());
        TranslationOptions options = factory.createTranslationOptions(
                        translateOptions,
                        massDeleteOptions.getMaxDeletes(),
                        confirmationOption.getConfirmedCount(),
                        fullRender)
                .withProgressListener(context.createProgressListener());
        ReconcilePolicy policy = reconcileOptions.createPolicy(
                massDeleteOptions.getMaxDeletes(), confirmationOption.getConfirmedCount(), false);
        try (var session = reconcile ? factory.openSessionWithCredentials() : factory.openSession(!fullRender);
                Mirror sourceMirror =
                        ApplicationFactory.openMirror(servicesRemote, factory.getCacheDirectory(), !fullRender)) {
            RepositoryTranslator.Report translationReport = factory.createTranslator(
                            translateOptions, sourceMirror, session.repository().mirror())
                    .run(options);
            if (!outputOption.isJson()) {
                new TranslationPrinter(context, commonOptions.isVerbose()).printText(translationReport);
            }
            if (!reconcile) {
                printResult(() -> TranslationJson.of(translationReport, null), () -> {});
                return ExitCode.of(translationReport.result().hasNewProblems());
            }
            session.schemaResolver().updateSchema(options.resolveYangFiles(translationReport.source()));
            List<DeviceReport> reports = new FleetReconciler(
                            session.repository(),
                            withOutputLimits(session.settings().withPolicy(policy)))
                    .reconcilePending();
            printResult(
                    () -> TranslationJson.of(translationReport, reports),
                    () -> new ReconcileReportPrinter(
                                    context, commonOptions.isVerbose(), ReconcileReportPrinter.Mode.SENT)
                            .printText(reports));
            return ExitCode.of(translationReport.result().hasNewProblems()
                    || reports.stream().anyMatch(DeviceReport::hasFailed));
        }
    }
}
