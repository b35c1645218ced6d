package dev.configtranslator.cli.command;

import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.application.query.history.HistoryEvent;
import dev.configtranslator.application.query.history.HistoryQuery;
import dev.configtranslator.application.query.json.HistoryJson;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.print.HistoryPrinter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.NameValidator;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code history} command. */
@Command(
        description =
                "List a service's or device's source commits with their authors, and each transaction with its old and new values.")
public final class HistoryCommand extends SouthboundCommand {
    private static final int DEFAULT_LIMIT = 50;

    @Parameters(paramLabel = "NAME", description = "A service or device, which may have been deleted.")
    String name = "";

    @Option(names = "--limit", paramLabel = "N", description = "At most this many events, newest first. Default: 50.")
    @Nullable
    Integer limit;

    @Option(names = "--all", description = "List all events, including those from before NAME was last created.")
    boolean includeAll;

    public HistoryCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        if (limit != null && limit < 1) {
            throw new SettingException("--limit must be at least 1");
        }
        try (var session = factory.openSession()) {
            List<HistoryEvent> events =
                    session.repository().withFleetSnapshot(fleet -> queryEvents(session.repository(), fleet));
            printResult(
                    () -> HistoryJson.of(events),
                    () -> new HistoryPrinter(context, commonOptions.isVerbose()).printText(events));
            context.out().flush();
            if (!includeAll && limit == null && events.size() == DEFAULT_LIMIT) {
                context.err().println("note: there may be older events; --limit and --all list more");
            }
            return ExitCode.SUCCESS;
        }
    }

    /**
     * Returns the events of the service or device {@code name}. A name that no longer exists is looked up as a deleted
     * device first, and then as a deleted service.
     */
    private List<HistoryEvent> queryEvents(GitFleetRepository repository, FleetSnapshot fleet) {
        var history = new HistoryQuery(
                repository,
                fleet,
                includeAll ? Integer.MAX_VALUE : Objects.requireNonNullElse(limit, DEFAULT_LIMIT),
                includeAll);
        StatusOverview overview = StatusOverview.filterByName(fleet, name);
        if (!overview.getDevices().isEmpty() || !overview.getServices().isEmpty()) {
            StatusEntry entry = overview.getSingleEntry(name);
            return entry.id().isNode()
                    ? history.getDeviceHistory(entry.getName())
                    : history.getServiceHistory(name, List.of(entry));
        }
        String unqualifiedName = ResourceId.extractName(name);
        List<HistoryEvent> events =
                ResourceId.ofNode(unqualifiedName).matchesName(name) && NameValidator.isSafe(unqualifiedName)
                        ? history.getDeviceHistory(unqualifiedName)
                        : List.of();
        events = events.isEmpty() ? history.getServiceHistory(name, List.of()) : events;
        if (events.isEmpty()) {
            throw overview.createNotFoundException(name);
        }
        return events;
    }
}
