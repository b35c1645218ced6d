package dev.configtranslator.cli.command;

import com.google.common.collect.Lists;
import dev.configtranslator.application.command.DeviceReader;
import dev.configtranslator.application.query.BlameQuery;
import dev.configtranslator.application.query.TranslatorStateReader;
import dev.configtranslator.application.query.json.BlameLeafJson;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.print.BlamePrinter;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code blame} command. */
@Command(description = "Show each leaf of a device with its owner, the values that it overrides, and its source file.")
public final class BlameCommand extends SouthboundCommand {
    @Parameters(index = "0", paramLabel = "DEVICE", description = "The device name.")
    String deviceName = "";

    @Parameters(
            index = "1",
            paramLabel = "PATH",
            arity = "0..1",
            description = "Only below this path. Module names and keys may be omitted.")
    String path = "/";

    private record ResultJson(List<BlameLeafJson> leaves) {}

    public BlameCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        UnresolvedPath pathPrefix = parsePath(path);
        try (var session = factory.openSession()) {
            return DeviceReader.withDevice(
                    session.repository(), session.settings(), deviceName, reader -> printBlame(reader, pathPrefix));
        }
    }

    private int printBlame(DeviceReader reader, UnresolvedPath pathPrefix) {
        FleetSnapshot fleet = reader.getFleet();
        var blameQuery = new BlameQuery(
                reader.loadOwnershipState(),
                new TranslatorStateReader(fleet.tip(), fleet.branch().getRootDirectory()));
        List<DataPath> topLevelPaths = pathPrefix.steps().isEmpty() ? List.of() : reader.getTopLevelPaths(pathPrefix);
        RunningConfig runningConfig = blameQuery.getAppliedConfig();
        boolean failed = false;
        try {
            if (factory.hasCredentials()) {
                runningConfig = reader.readRunningConfig(topLevelPaths);
            } else {
                context.err()
                        .println("note: no device credentials are set; showing the applied configuration of "
                                + deviceName + ", not the running configuration");
            }
        } catch (DeviceException e) {
            context.err()
                    .println("error: " + deviceName + ": " + e.getMessage()
                            + "; showing the applied configuration, not the running configuration");
            failed = true;
        }
        List<BlameQuery.Leaf> leaves = blameQuery.listLeaves(runningConfig, pathPrefix);
        printResult(
                () -> new ResultJson(Lists.transform(leaves, BlameLeafJson::of)),
                () -> new BlamePrinter(context).printText(leaves));
        return ExitCode.of(failed);
    }
}
