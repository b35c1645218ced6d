package dev.configtranslator.cli.command;

import com.google.common.collect.Sets;
import dev.configtranslator.application.command.FleetReconciler;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.DaemonFactory;
import dev.configtranslator.cli.option.DaemonOptions;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.option.MassDeleteConfirmationOption;
import dev.configtranslator.cli.option.MassDeleteOptions;
import dev.configtranslator.cli.option.ReconcileOptions;
import dev.configtranslator.cli.print.ReconcileJson;
import dev.configtranslator.cli.print.ReconcileReportPrinter;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.pipeline.ReconcilePolicy;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code reconcile} command. */
@Command(
        description =
                "Bring the devices to the desired state in the device-configs repository, changing only owned configuration.")
public final class ReconcileCommand extends SouthboundCommand {
    @Mixin
    ReconcileOptions reconcileOptions = new ReconcileOptions();

    @Option(
            names = "--dry-run",
            description = "Print the transactions that would be sent to each device, and change nothing. [$DRY_RUN]")
    boolean dryRun;

    @Option(
            names = "--overwrite",
            description =
                    "Allow Configs to overwrite unmanaged values. Removal restores the preexisting values. [$OVERWRITE_FOREIGN]")
    boolean overwrite;

    @Option(
            names = "--watch",
            description =
                    "Run continuously: poll the repository, and resync the devices periodically to repair drift. [$WATCH]")
    boolean watch;

    @Mixin
    DaemonOptions daemonOptions = new DaemonOptions();

    @Mixin
    MassDeleteOptions massDeleteOptions = new MassDeleteOptions();

    @Mixin
    MassDeleteConfirmationOption confirmationOption = new MassDeleteConfirmationOption();

    public ReconcileCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() throws InterruptedException {
        if (watch && (dryRun || overwrite || confirmationOption.getConfirmedCount() > 0)) {
            throw new SettingException(
                    "--dry-run, --overwrite and --allow-mass-delete apply to a single run, and cannot be combined with --watch");
        }
        ReconcilePolicy policy = reconcileOptions.createPolicy(
                massDeleteOptions.getMaxDeletes(), confirmationOption.getConfirmedCount(), overwrite);
        if (watch) {
            return new DaemonFactory(context, connectionOptions, daemonOptions, false).runReconciler(policy);
        }
        try (var session = factory.openSessionWithCredentials()) {
            var reconciler = new FleetReconciler(
                    session.repository(), withOutputLimits(session.settings().withPolicy(policy)));
            return printReports(dryRun ? reconciler.previewAll() : reconciler.reconcileAll(), policy);
        }
    }

    private int printReports(List<DeviceReport> reports, ReconcilePolicy policy) {
        Sets.difference(policy.zones(), reports.stream().map(DeviceReport::zone).collect(Collectors.toSet()))
                .forEach(zone ->
                        context.err().println("warning: no device is in the zone " + MessageFormatter.quoteText(zone)));
        if (reports.isEmpty()) {
            context.err()
                    .println(
                            "warning: no device found; manifests are expected in <OUT_SUBPATH>/<zone>/<kind>/<device>/");
        }
        printResult(
                () -> ReconcileJson.of(reports),
                () -> new ReconcileReportPrinter(
                                context,
                                commonOptions.isVerbose(),
                                dryRun ? ReconcileReportPrinter.Mode.REQUESTS : ReconcileReportPrinter.Mode.SENT)
                        .printText(reports));
        return ExitCode.of(reports.stream().anyMatch(DeviceReport::hasFailed));
    }
}
