package dev.configtranslator.cli.print;

import com.google.common.base.Strings;
import dev.configtranslator.application.query.AllocationView;
import dev.configtranslator.application.query.ConfigStatusEntry;
import dev.configtranslator.application.query.HealthSummary;
import dev.configtranslator.application.query.RolloutSummary;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.Health;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the sync status and health of services and devices. */
public record StatusPrinter(CommandContext context, boolean verbose, StatusOverview overview) {
    private static final int MAX_ROWS = 50;

    /**
     * Prints the service table and the device table, most severe status first, followed by the totals and the rollouts.
     */
    public void printOverview() {
        printEntryTable("SERVICE", overview.getServices());
        printEntryTable("ROUTER", overview.getDevices());
        context.out()
                .println(formatSummary("service", overview.getServices()) + "; "
                        + formatSummary("router", overview.getDevices()));
        if (!overview.getServices().isEmpty()) {
            context.out()
                    .println("Service health:"
                            + MessageFormatter.formatCountsByKey(
                                            overview.getServices().stream()
                                                    .map(entry -> entry.healthSummary()
                                                            .health()),
                                            Health::getLabel)
                                    .substring(1));
        }
        RolloutSummary.listRollouts(overview.getFleet())
                .forEach(rollout ->
                        context.out().println(MessageFormatter.toSingleLine("The " + rollout.description())));
    }

    /** Prints each service and device with its child resources, Configs and allocations. */
    public void printDetails() {
        overview.getServices().forEach(entry -> printEntryDetails(entry, "ROUTER", ConfigStatusEntry::deviceName));
        overview.getDevices()
                .forEach(entry -> printEntryDetails(
                        entry, "SERVICE", config -> config.service().toString()));
    }

    private void printEntryDetails(
            StatusEntry entry, String heading, Function<ConfigStatusEntry, String> firstColumnValue) {
        StatusOverview.Details details = overview.loadDetails(entry);
        context.out()
                .println(new AnsiStyles(context.colorEnabled())
                                .formatBold(MessageFormatter.toSingleLine(entry.getName()
                                        + (details.location() == null ? "" : " (" + details.location() + ")")))
                        + ": " + entry.syncStatus().getLabel() + ", "
                        + entry.healthSummary().health().getLabel()
                        + (entry.healthSummary().equals(HealthSummary.UNCHECKED)
                                        && entry.syncStatus() == SyncStatus.APPLIED
                                ? " (no health checks)"
                                : "")
                        + (details.commit() == null
                                ? ""
                                : ", source commit " + CommitMetadata.abbreviateHash(details.commit())));
        Stream.of(entry.message(), entry.healthSummary().message())
                .filter(Objects::nonNull)
                .forEach(context.out()::println);
        context.out().println();
        printTable(
                List.of("CHILD", "STATE", "HEALTH", "CAUSE"),
                details.children().stream()
                        .sorted(StatusEntry.BY_SEVERITY_DESCENDING)
                        .toList(),
                child -> List.of(
                        child.getName(),
                        child.syncStatus().getLabel(),
                        child.healthSummary().health().getLabel(),
                        Strings.nullToEmpty(child.getDisplayMessage())));
        printTable(
                List.of(heading, "CONFIG", "STATE", "HEALTH", "CAUSE"),
                entry.configs().stream()
                        .sorted(Comparator.comparing(ConfigStatusEntry::syncStatus)
                                .thenComparing(config ->
                                        config.healthSummary().health().isFailing())
                                .reversed())
                        .toList(),
                config -> List.of(
                        firstColumnValue.apply(config),
                        config.getConfigName(),
                        config.syncStatus().getLabel(),
                        config.healthSummary().health().getLabel(),
                        config.message() == null
                                ? Strings.nullToEmpty(config.healthSummary().message())
                                : config.message()));
        printTable(
                List.of("ALLOCATED TO", "FIELD", "VALUE", "POOL"),
                details.allocations(),
                allocation -> List.of(
                        allocation.resource().toString(),
                        allocation.allocation().field(),
                        allocation.allocation().value(),
                        allocation.allocation().pool()));
    }

    private void printEntryTable(String heading, List<StatusEntry> entries) {
        printTable(
                List.of(heading, "STATE", "HEALTH", "SOURCE", "ALLOCATED", "CAUSE"),
                entries.stream().sorted(StatusEntry.BY_SEVERITY_DESCENDING).toList(),
                entry -> {
                    StatusOverview.Details details = overview.loadDetails(entry);
                    return List.of(
                            entry.getName(),
                            entry.syncStatus().getLabel(),
                            entry.healthSummary().health().getLabel(),
                            CommitMetadata.abbreviateHash(Strings.nullToEmpty(details.commit())),
                            summarizeAllocations(details.allocations()),
                            Strings.nullToEmpty(entry.getDisplayMessage()));
                });
    }

    private static String summarizeAllocations(List<AllocationView> allocations) {
        return allocations.isEmpty()
                ? ""
                : allocations.getFirst().allocation().field() + " "
                        + allocations.getFirst().allocation().value()
                        + (allocations.size() > 1 ? " and " + (allocations.size() - 1) + " more" : "");
    }

    /**
     * Prints {@code items} as a table of at most {@code MAX_ROWS} rows, unless {@code verbose} is set. A column whose
     * cells are all empty is omitted.
     */
    private <T> void printTable(List<String> headings, List<T> items, Function<T, List<String>> cellExtractor) {
        if (items.isEmpty()) {
            return;
        }
        List<List<String>> tableRows = Stream.concat(
                        Stream.of(headings),
                        items.stream().limit(verbose ? items.size() : MAX_ROWS).map(cellExtractor))
                .toList();
        var widthsByColumn = new LinkedHashMap<Integer, Integer>();
        IntStream.range(0, headings.size())
                .filter(column -> tableRows.stream()
                        .skip(1)
                        .anyMatch(row -> !row.get(column).isEmpty()))
                .forEach(column -> widthsByColumn.put(
                        column,
                        tableRows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElse(0)));
        for (List<String> row : tableRows) {
            context.out()
                    .println(MessageFormatter.toSingleLine(widthsByColumn.entrySet().stream()
                            .map(column -> Strings.padEnd(row.get(column.getKey()), column.getValue(), ' '))
                            .collect(Collectors.joining("  "))));
        }
        context.out()
                .println(
                        tableRows.size() > items.size()
                                ? ""
                                : "and " + (items.size() - MAX_ROWS) + " more; --verbose lists them\n");
    }

    private static String formatSummary(String noun, List<StatusEntry> entries) {
        return MessageFormatter.formatCount(entries.size(), noun)
                + MessageFormatter.formatCountsByKey(
                        entries.stream().map(StatusEntry::syncStatus), SyncStatus::getLabel);
    }
}
