package dev.configtranslator.cli.command;

import com.google.common.base.Strings;
import dev.configtranslator.application.command.OperationScope;
import dev.configtranslator.application.command.ServiceAdopter;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.plan.OwnershipTransfer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code adopt} command. */
@Command(
        description =
                "Take ownership of services that are already configured on the devices. It never writes to a device.")
public final class AdoptCommand extends SouthboundCommand {
    private static final int MAX_LISTED_SERVICES = 50;

    @Parameters(paramLabel = "NAME", description = "Services or devices. Default: all.")
    List<String> names = new ArrayList<>();

    @Option(names = "--dry-run", description = "Only compare.")
    boolean dryRun;

    @Option(
            names = "--different",
            description =
                    "Also adopt services whose running configuration differs. The next reconcile then changes them to match Git.")
    boolean includeDifferent;

    @Option(
            names = "--exclusive",
            paramLabel = "LIST",
            split = ",",
            description = "A YANG list whose entries are exclusive to one service, for templates that declare none.")
    List<String> exclusiveLists = new ArrayList<>();

    private record ResultJson(List<OutcomeJson> services) {}

    private record OutcomeJson(
            ResourceId id,
            String name,
            String match,
            boolean adopted,
            @Nullable String detail) {}

    public AdoptCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        try (var session = factory.openSessionWithCredentials()) {
            List<ServiceAdopter.Outcome> outcomes = new ServiceAdopter(
                            session.repository(),
                            session.settings(),
                            OperationScope.resolveNames(session.repository(), names),
                            Set.copyOf(exclusiveLists),
                            includeDifferent,
                            dryRun)
                    .adoptServices();
            printResult(
                    () -> new ResultJson(
                            outcomes.stream().map(AdoptCommand::toJson).toList()),
                    () -> printText(outcomes));
            return ExitCode.of(outcomes.stream().anyMatch(ServiceAdopter.Outcome::failed));
        }
    }

    private static String getMatchLabel(ServiceAdopter.Outcome outcome) {
        return outcome.match() == OwnershipTransfer.Match.OWNED
                ? "owned"
                : outcome.match().getStoredName();
    }

    private static OutcomeJson toJson(ServiceAdopter.Outcome outcome) {
        return new OutcomeJson(
                outcome.service(),
                outcome.service().getName(),
                outcome.match().getStoredName(),
                outcome.adopted(),
                outcome.detail());
    }

    private void printText(List<ServiceAdopter.Outcome> outcomes) {
        outcomes.stream()
                .sorted(Comparator.comparing(ServiceAdopter.Outcome::match).reversed())
                .limit(commonOptions.isVerbose() ? outcomes.size() : MAX_LISTED_SERVICES)
                .forEach(outcome -> printLine("%-9s  %s  %s"
                        .formatted(getMatchLabel(outcome), outcome.service(), Strings.nullToEmpty(outcome.detail()))));
        if (!commonOptions.isVerbose() && outcomes.size() > MAX_LISTED_SERVICES) {
            printLine("and " + (outcomes.size() - MAX_LISTED_SERVICES) + " more; --verbose lists them");
        }
        long adoptedCount =
                outcomes.stream().filter(ServiceAdopter.Outcome::adopted).count();
        printLine(MessageFormatter.formatCount(outcomes.size(), "service")
                + MessageFormatter.formatCountsByKey(outcomes.stream().map(AdoptCommand::getMatchLabel), label -> label)
                + "; " + adoptedCount
                + " adopted");
    }
}
