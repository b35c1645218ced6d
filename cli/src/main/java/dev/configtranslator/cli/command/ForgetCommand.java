package dev.configtranslator.cli.command;

import dev.configtranslator.application.command.DeviceForgetter;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code forget} command. */
@Command(
        description =
                "Delete the record of a permanently removed device, so that no cleanup is attempted. Remove its Node first.")
public final class ForgetCommand extends SouthboundCommand {
    @Parameters(paramLabel = "DEVICE", description = "The device name.")
    String deviceName = "";

    private record ResultJson(String forgotten) {}

    public ForgetCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        try (var session = factory.openSession()) {
            new DeviceForgetter(session.repository()).forgetDevice(deviceName);
            printResult(
                    () -> new ResultJson(deviceName),
                    () -> printLine("Forgot " + deviceName + "; its remaining configuration is now unmanaged"));
            return ExitCode.SUCCESS;
        }
    }
}
