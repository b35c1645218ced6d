package dev.configtranslator.cli.command;

import dev.configtranslator.application.command.OperationScope;
import dev.configtranslator.application.command.ScopePauser;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code pause} command. */
@Command(description = "Suspend the reconciliation of services or devices in all reconcilers, until resume.")
public final class PauseCommand extends SouthboundCommand {
    @Parameters(paramLabel = "NAME", description = "Services or devices. Default: all.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--reason",
            required = true,
            paramLabel = "TEXT",
            description = "Stored in Git, and shown by status.")
    String reason = "";

    private record ResultJson(List<String> paused) {}

    public PauseCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        try (var session = factory.openSession()) {
            OperationScope scope = OperationScope.resolveNames(session.repository(), names);
            new ScopePauser(session.repository()).pauseScope(scope, reason);
            printResult(
                    () -> new ResultJson(scope.getPauseKeys()),
                    () -> printLine("Paused "
                            + (scope.isAll()
                                    ? "everything"
                                    : MessageFormatter.formatTruncatedList(Stream.concat(
                                                    scope.devices().stream(),
                                                    scope.services().stream().map(ResourceId::toString))
                                            .toList()))));
            return ExitCode.SUCCESS;
        }
    }
}
