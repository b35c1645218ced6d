package dev.configtranslator.cli.print;

import dev.configtranslator.application.query.history.HistoryEvent;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.reconciler.state.TransactionOutcome;
import dev.configtranslator.reconciler.state.TransactionRecord;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints source commits and transactions, newest first. */
public record HistoryPrinter(CommandContext context, boolean verbose) {
    private static final int MAX_LINES_PER_EVENT = 40;

    public void printText(List<HistoryEvent> events) {
        var styles = new AnsiStyles(context.colorEnabled());
        for (HistoryEvent event : events) {
            String time = event.time().truncatedTo(ChronoUnit.SECONDS).toString();
            List<String> lines = switch (event) {
                case HistoryEvent.Translated translation -> {
                    context.out()
                            .println(styles.formatBold(time + "  Translated into "
                                    + CommitMetadata.abbreviateHash(translation.outputCommit())));
                    yield formatTranslation(translation);
                }
                case HistoryEvent.TransactionSent transaction -> {
                    context.out()
                            .println(styles.formatBold(time + "  Transaction on " + transaction.deviceName()) + ": "
                                    + formatOutcome(transaction.outcome())
                                    + (transaction.sourceCommit() == null
                                            ? ""
                                            : ", at source commit "
                                                    + CommitMetadata.abbreviateHash(transaction.sourceCommit())));
                    yield formatTransaction(transaction, styles);
                }
            };
            lines.stream()
                    .limit(verbose ? lines.size() : MAX_LINES_PER_EVENT)
                    .forEach(line -> context.out().println("  " + line));
            context.out()
                    .println(
                            verbose || lines.size() <= MAX_LINES_PER_EVENT
                                    ? ""
                                    : "  and " + (lines.size() - MAX_LINES_PER_EVENT)
                                            + " more lines; --verbose lists them\n");
        }
    }

    private static String formatOutcome(TransactionOutcome.Status outcome) {
        return switch (outcome) {
            case APPLIED -> "applied";
            case REJECTED -> "rejected";
            case UNKNOWN -> "outcome not recorded";
        };
    }

    private static List<String> formatTranslation(HistoryEvent.Translated translation) {
        return Stream.of(
                        translation.commits().stream()
                                .map(commit -> CommitMetadata.abbreviateHash(commit.id()) + " " + commit.author() + ": "
                                        + commit.subject()),
                        translation.changes().entrySet().stream()
                                .map(change -> change.getKey() + " " + change.getValue()),
                        Stream.ofNullable(translation.error()))
                .flatMap(lineStream -> lineStream)
                .map(MessageFormatter::toSingleLine)
                .toList();
    }

    private static List<String> formatTransaction(HistoryEvent.TransactionSent transaction, AnsiStyles styles) {
        var lines = new ArrayList<>(
                transaction.rejectionMessage() == null ? List.<String>of() : List.of(transaction.rejectionMessage()));
        for (TransactionRecord.ConfigChange configChange : transaction.configChanges()) {
            lines.add(ConfigDiffFormatter.formatHeading(configChange.config(), configChange.reason()));
            String previousEntryPath = "";
            for (TransactionRecord.Leaf leaf : configChange.leaves()) {
                // Leaves are grouped under their innermost list entry, so that the common path prefix is printed once.
                String entryPath = leaf.path().substring(0, leaf.path().lastIndexOf("]/") + 1);
                if (!entryPath.isEmpty() && !entryPath.equals(previousEntryPath)) {
                    lines.add("  " + styles.formatFaint(MessageFormatter.toSingleLine(entryPath)));
                }
                previousEntryPath = entryPath;
                String name = entryPath.isEmpty() ? leaf.path() : leaf.path().substring(entryPath.length() + 1);
                String line = MessageFormatter.toSingleLine(
                        name + ": " + formatValue(leaf.before()) + " -> " + formatValue(leaf.after()));
                lines.add((entryPath.isEmpty() ? "  " : "    ")
                        + (leaf.before() == null
                                ? styles.formatGreen(line)
                                : leaf.after() == null ? styles.formatRed(line) : line));
            }
        }
        return lines;
    }

    private static String formatValue(@Nullable DocumentNode value) {
        return value == null ? "absent" : Json.write(value);
    }
}
