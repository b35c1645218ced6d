package dev.configtranslator.cli.command;

import com.google.common.collect.Lists;
import dev.configtranslator.application.command.DeviceProbe;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.device.api.ProbeCheck;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code probe} command. */
@Command(
        description =
                "Check a device's reachability, TLS, credentials, encodings, path form, hostname and YANG modules, and report what to change. It is read-only.")
public final class ProbeCommand extends SouthboundCommand {
    /** The text labels that differ from the names in the JSON output. */
    private static final Map<String, String> LABELS_BY_CHECK_NAME = Map.of("login", "credentials");

    @Parameters(paramLabel = "DEVICE", description = "The device name.")
    String deviceName = "";

    private record ResultJson(List<CheckJson> checks) {}

    private record CheckJson(String name, boolean passed, String detail) {}

    public ProbeCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        try (var session = factory.openSessionWithCredentials()) {
            List<ProbeCheck> checks = new DeviceProbe(session.repository(), session.settings()).probeDevice(deviceName);
            printResult(
                    () -> new ResultJson(Lists.transform(
                            checks, check -> new CheckJson(check.name(), check.passed(), check.detail()))),
                    () -> checks.forEach(check -> printLine("%-6s  %-12s  %s"
                            .formatted(
                                    check.passed() ? "ok" : "FAILED",
                                    LABELS_BY_CHECK_NAME.getOrDefault(check.name(), check.name()),
                                    check.detail()))));
            return ExitCode.of(!checks.stream().allMatch(ProbeCheck::passed));
        }
    }
}
