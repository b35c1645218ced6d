package dev.configtranslator.cli.command;

import dev.configtranslator.application.command.OperationScope;
import dev.configtranslator.application.command.ServiceReleaser;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code release} command. */
@Command(
        description =
                "Give up ownership of services: their configuration remains on the devices, and is no longer changed or removed. It contacts no device.")
public final class ReleaseCommand extends SouthboundCommand {
    @Parameters(
            paramLabel = "NAME",
            arity = "1..*",
            description = "Services, or devices to release all of their services.")
    List<String> names = new ArrayList<>();

    private record ResultJson(List<String> released) {}

    public ReleaseCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        try (var session = factory.openSession()) {
            List<String> releasedServices = new ServiceReleaser(session.repository(), session.settings())
                    .releaseServices(OperationScope.resolveNames(session.repository(), names)).stream()
                            .map(ResourceId::toString)
                            .toList();
            printResult(
                    () -> new ResultJson(releasedServices),
                    () -> printLine(
                            releasedServices.isEmpty()
                                    ? "Nothing was released: no selected service is owned"
                                    : "Released " + MessageFormatter.formatTruncatedList(releasedServices)
                                            + "; deleting them from Git now removes nothing"));
            return ExitCode.SUCCESS;
        }
    }
}
