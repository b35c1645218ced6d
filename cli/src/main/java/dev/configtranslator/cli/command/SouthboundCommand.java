package dev.configtranslator.cli.command;

import dev.configtranslator.cli.option.ApplicationFactory;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.CommonOptions;
import dev.configtranslator.cli.option.DeviceConnectionOptions;
import dev.configtranslator.cli.option.OutputOption;
import dev.configtranslator.cli.print.ReconcileReportPrinter;
import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;

/** Base class of the commands that inspect or operate on devices: their shared options and output methods. */
abstract class SouthboundCommand implements Callable<Integer> {
    final CommandContext context;
    final ApplicationFactory factory;

    @Mixin
    DeviceConnectionOptions connectionOptions;

    @Mixin
    OutputOption outputOption = new OutputOption();

    @Mixin
    CommonOptions commonOptions = new CommonOptions();

    SouthboundCommand(CommandContext context) {
        this.context = context;
        connectionOptions = new DeviceConnectionOptions(context);
        factory = new ApplicationFactory(context, connectionOptions);
    }

    /** Prints the result in the format that {@code --output} selects. */
    void printResult(Supplier<Record> jsonSupplier, Runnable textPrinter) {
        if (outputOption.isJson()) {
            context.out().print(JsonRecords.writePretty(jsonSupplier.get()));
        } else {
            textPrinter.run();
        }
    }

    /**
     * Returns {@code settings} with progress reporting and a limit on the differences that reports retain for printing.
     * Without the limit, the transactions of a whole fleet would exhaust the heap. JSON and verbose output are
     * not limited.
     */
    ReconcileSettings withOutputLimits(ReconcileSettings settings) {
        boolean includeAllDifferences = outputOption.isJson() || commonOptions.isVerbose();
        return settings.withReporting(
                context.createProgressListener(),
                includeAllDifferences ? Integer.MAX_VALUE : ReconcileReportPrinter.MAX_DIFF_LINES);
    }

    void printLine(String line) {
        context.out().println(MessageFormatter.toSingleLine(line));
    }

    static UnresolvedPath parsePath(String pathArgument) {
        try {
            return UnresolvedPath.parse(pathArgument);
        } catch (InputException e) {
            throw new SettingException(e.getMessage());
        }
    }
}
