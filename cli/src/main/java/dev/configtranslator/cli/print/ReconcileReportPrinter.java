package dev.configtranslator.cli.print;

import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.yang.SecretRef;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the reports of a reconcile run. Failure messages are written to standard error. */
public record ReconcileReportPrinter(CommandContext context, boolean verbose, Mode mode) {
    public static final int MAX_DIFF_LINES = 200;
    private static final int MAX_MESSAGES = 20;

    /** Whether the transactions were sent and, if not, whether they are printed as a diff or as wire operations. */
    public enum Mode {
        SENT,
        PREVIEW,
        REQUESTS
    }

    public void printText(List<DeviceReport> reports) {
        var styles = new AnsiStyles(context.colorEnabled());
        for (DeviceReport report : reports) {
            if (!report.transactions().isEmpty()) {
                context.out()
                        .println(styles.formatBold(report.deviceName() + " (" + report.zone() + ")") + ": "
                                + MessageFormatter.formatCount(
                                        report.transactions().size(), "transaction")
                                + (mode != Mode.SENT ? " would be sent" : ""));
                report.transactions().forEach(transaction -> printTransaction(transaction, styles));
                context.out().println();
            }
            context.out().flush();
            printStatusMessages(report);
        }
        // One pin reason applies to many devices, so each is printed once.
        Set<String> failingPinReasons = reports.stream()
                .filter(report -> report.syncStatus() == SyncStatus.BLOCKED)
                .flatMap(report -> report.pinReasons().stream())
                .collect(Collectors.toSet());
        reports.stream()
                .flatMap(report -> report.pinReasons().stream())
                .distinct()
                .limit(verbose ? Long.MAX_VALUE : MAX_MESSAGES)
                .forEach(pinReason -> context.err()
                        .println(MessageFormatter.toSingleLine(
                                (failingPinReasons.contains(pinReason) ? "error: " : "note: deferred: ") + pinReason)));
        long changedCount = reports.stream()
                .filter(report -> !report.transactions().isEmpty())
                .count();
        String summary = MessageFormatter.formatCount(reports.size(), "router") + " checked, " + changedCount
                + (mode != Mode.SENT ? " would change" : " changed")
                + MessageFormatter.formatCountsByKey(
                        reports.stream()
                                .map(DeviceReport::syncStatus)
                                .filter(syncStatus -> syncStatus != SyncStatus.APPLIED),
                        SyncStatus::getLabel);
        context.out().println(summary);
    }

    private void printTransaction(DeviceReport.AppliedTransaction transaction, AnsiStyles styles) {
        if (mode == Mode.REQUESTS) {
            transaction.formatOperations().forEach(context.out()::println);
        } else if (!transaction.edit().isEmpty()
                && (verbose || ConfigDiff.countDifferences(transaction.configDiffs()) <= MAX_DIFF_LINES)) {
            ConfigDiffFormatter.formatLines(transaction.configDiffs(), styles).forEach(context.out()::println);
        } else {
            context.out()
                    .println("  " + transaction.writeCount() + " written, " + transaction.deleteCount()
                            + " deleted; --verbose lists them");
        }
    }

    private void printStatusMessages(DeviceReport report) {
        List<String> lines = formatStatusMessages(report).toList();

        int maxLines = verbose ? lines.size() : MAX_MESSAGES;
        lines.stream().limit(maxLines).forEach(context.err()::println);
        if (lines.size() > maxLines) {
            context.err()
                    .println("note: " + report.deviceName() + ": " + (lines.size() - maxLines)
                            + " more; --verbose lists them");
        }
        report.retainedPaths().stream()
                .limit(verbose ? Long.MAX_VALUE : MAX_MESSAGES)
                .forEach(path -> context.err()
                        .println("note: " + report.deviceName() + ": "
                                + MessageFormatter.toSingleLine(SecretRef.formatReferences(path))
                                + " is retained, because unmanaged configuration depends on it"));
    }

    /**
     * Returns the message lines for the device and the Configs of {@code report}. Duplicates are removed, because all
     * blocked removals have the same message.
     */
    static Stream<String> formatStatusMessages(DeviceReport report) {
        return Stream.concat(
                Stream.of((report.hasFailed() ? "error: " : "note: ") + report.deviceName() + ": " + report.message())
                        .filter(_ -> report.message() != null),
                report.configStatuses().entrySet().stream()
                        .filter(statusEntry -> statusEntry.getValue().syncStatus() != SyncStatus.RELEASED)
                        .map(statusEntry -> formatConfigStatus(report, statusEntry.getKey(), statusEntry.getValue()))
                        .distinct());
    }

    private static String formatConfigStatus(DeviceReport report, ConfigKey configKey, ConfigStatus configStatus) {
        return (configStatus.syncStatus().isFailure() ? "error: " : "warning: ") + report.deviceName() + ": "
                + (configStatus.syncStatus() == SyncStatus.BLOCKED ? "" : configKey.getName() + ": ")
                + (configStatus.syncStatus() == SyncStatus.PAUSED
                        ? ""
                        : configStatus.syncStatus().getLabel() + ": ") + configStatus.message();
    }
}
