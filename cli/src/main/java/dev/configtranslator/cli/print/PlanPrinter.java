package dev.configtranslator.cli.print;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.application.command.RepositoryTranslator;
import dev.configtranslator.application.query.AllocationView;
import dev.configtranslator.application.query.preview.ChangePreview;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.ConfigRef;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Formats a plan as text or Markdown: the number of affected services and devices, then errors and conflicts, then the
 * changes.
 */
public record PlanPrinter(ChangePreview preview, boolean verbose) {
    private static final int MAX_SECTION_LINES = 30;
    private static final int MAX_CHANGE_GROUPS = 30;

    /** Below GitHub's limit of 65,536 characters in a comment, which is the lowest among the Git hosting services. */
    private static final int MAX_COMMENT_LENGTH = 60_000;

    private static final int MAX_COMMENT_LINE_LENGTH = 1000;

    /**
     * A titled block of output. No element of {@code lines} starts with user input, so none can close a Markdown code
     * fence.
     */
    private record Section(String title, Kind kind, List<String> lines) {}

    /** How a section is formatted as Markdown. The small limits leave most of a comment to the device changes. */
    private enum Kind {
        MESSAGES("text", MAX_COMMENT_LENGTH / 10),
        SUMMARY_DIFF("diff", MAX_COMMENT_LENGTH / 10),
        DEVICE_DIFF("diff", MAX_COMMENT_LENGTH);

        final String fenceLanguage;
        final int maxLength;

        Kind(String fenceLanguage, int maxLength) {
            this.fenceLanguage = fenceLanguage;
            this.maxLength = maxLength;
        }
    }

    public String formatText(AnsiStyles styles) {
        var builder = new StringBuilder(styles.formatBold(formatHeadline())).append('\n');
        for (Section section : buildSections(styles)) {
            builder.append('\n').append(styles.formatBold(section.title())).append('\n');
            section.lines().forEach(line -> builder.append(line).append('\n'));
        }
        return builder.toString();
    }

    /**
     * Formats the plan as a pull request comment. All user input is inside code fences, where it is not interpreted as
     * a mention or as markup.
     */
    public String formatMarkdown() {
        var builder = new StringBuilder("### ").append(formatHeadline()).append('\n');
        for (Section section : buildSections(new AnsiStyles(false))) {
            builder.append("\n**")
                    .append(section.title())
                    .append("**\n\n```")
                    .append(section.kind().fenceLanguage)
                    .append('\n');
            Iterator<String> lines = section.lines().iterator();
            for (int maxLength = Math.min(MAX_COMMENT_LENGTH, builder.length() + section.kind().maxLength);
                    lines.hasNext() && builder.length() < maxLength; ) {
                builder.append(Ascii.truncate(lines.next(), MAX_COMMENT_LINE_LENGTH, "..."))
                        .append('\n');
            }
            builder.append(
                            lines.hasNext()
                                    ? "... and " + MessageFormatter.formatCount(Iterators.size(lines), "more line")
                                            + "; run plan for the full output\n"
                                    : "")
                    .append("```\n");
        }
        return builder.toString();
    }

    private String formatHeadline() {
        String scopeSummary = preview.getAffectedServices().isEmpty()
                        && preview.getAffectedDevices().isEmpty()
                ? preview.result().changes().isEmpty() ? "no changes" : "no router changes"
                : MessageFormatter.formatCount(preview.getAffectedServices().size(), "service") + " on "
                        + MessageFormatter.formatCount(
                                preview.getAffectedDevices().size(), "router");
        Map<ResourceId, TranslationResult.Change> changes = preview.result().changes();
        int nodeCount = Sets.filter(changes.keySet(), ResourceId::isNode).size();
        String changeCounts = MessageFormatter.formatCountsByKey(
                        Maps.filterKeys(changes, id -> !id.isNode()).values().stream(),
                        change -> change.getStoredName())
                + (nodeCount == 0 ? "" : ", " + MessageFormatter.formatCount(nodeCount, "Node"));
        return "Plan: " + scopeSummary
                + (changeCounts.isEmpty() ? "" : " (" + changeCounts.substring(", ".length()) + ")")
                + (preview.result().heldCount() > 0
                        ? "; the mass-delete guard blocks removals"
                        : preview.hasFailed() ? "; the run would fail" : "");
    }

    private List<Section> buildSections(AnsiStyles styles) {
        TranslationResult result = preview.result();
        Stream<String> problemLines = Diagnostic.of(result).stream()
                .filter(diagnostic ->
                        verbose || !diagnostic.code().equals(Problem.Kind.AWAITING_CONFIRMATION.getCode()))
                .map(diagnostic -> diagnostic.getSeverity() + ": " + diagnostic
                        + (diagnostic.error()
                                ? ""
                                : " (since " + CommitMetadata.abbreviateHash(diagnostic.sinceCommit()) + ")"));
        Stream<String> serviceLines = result.changes().entrySet().stream().map(change -> switch (change.getValue()) {
            case ADDED -> styles.formatGreen("+ " + change.getKey());
            case CHANGED -> "~ " + change.getKey();
            case REMOVED -> styles.formatRed("- " + change.getKey());
        });
        Stream<String> allocationLines = Stream.concat(
                preview.newAllocations().stream()
                        .map(allocation -> styles.formatGreen("+ " + formatAllocation(allocation))),
                preview.releasedAllocations().stream()
                        .map(allocation -> styles.formatRed("- " + formatAllocation(allocation))));
        return Stream.of(
                        new Section(
                                "Mass-delete guard",
                                Kind.MESSAGES,
                                result.heldCount() == 0
                                        ? List.of()
                                        : List.of("the run would have "
                                                + RepositoryTranslator.formatMassDeleteMessage(result))),
                        new Section("Errors", Kind.MESSAGES, truncateLines(problemLines, MAX_SECTION_LINES)),
                        new Section(
                                "Conflicts and device errors",
                                Kind.MESSAGES,
                                truncateLines(
                                        preview.deviceReports().stream()
                                                .flatMap(ReconcileReportPrinter::formatStatusMessages),
                                        MAX_SECTION_LINES)),
                        new Section(
                                "Notes",
                                Kind.MESSAGES,
                                truncateLines(
                                        preview.notes().stream().map(note -> "note: " + note), MAX_SECTION_LINES)),
                        new Section("Services", Kind.SUMMARY_DIFF, truncateLines(serviceLines, MAX_SECTION_LINES)),
                        new Section(
                                "Allocations", Kind.SUMMARY_DIFF, truncateLines(allocationLines, MAX_SECTION_LINES)),
                        new Section("Routers", Kind.DEVICE_DIFF, formatChanges(styles)))
                .filter(section -> !section.lines().isEmpty())
                .toList();
    }

    private static String formatAllocation(AllocationView allocation) {
        return MessageFormatter.toSingleLine(
                allocation.resource() + ": " + allocation.allocation().field() + " "
                        + allocation.allocation().value() + " from the pool "
                        + allocation.allocation().pool());
    }

    private List<String> truncateLines(Stream<String> lines, int maxLines) {
        List<String> allLines = lines.toList();
        return verbose || allLines.size() <= maxLines
                ? allLines
                : Stream.concat(
                                allLines.stream().limit(maxLines),
                                Stream.of(formatOmittedCount(allLines.size() - maxLines, "line")))
                        .toList();
    }

    private static String formatOmittedCount(int count, String noun) {
        return "... and " + MessageFormatter.formatCount(count, "more " + noun) + "; --verbose lists them";
    }

    private List<String> formatChanges(AnsiStyles styles) {
        List<List<ChangePreview.Change>> changeGroups = preview.groupSimilarChanges();
        var lines = new ArrayList<String>();
        for (List<ChangePreview.Change> similarChanges :
                verbose ? changeGroups : changeGroups.subList(0, Math.min(MAX_CHANGE_GROUPS, changeGroups.size()))) {
            lines.add(styles.formatBold("@@ " + formatGroupHeading(similarChanges) + " @@"));
            lines.addAll(truncateLines(
                    ConfigDiffFormatter.formatLines(
                            List.of(similarChanges.getFirst().diff()), styles)
                            .stream(),
                    ReconcileReportPrinter.MAX_DIFF_LINES));
        }
        if (!verbose && changeGroups.size() > MAX_CHANGE_GROUPS) {
            lines.add(formatOmittedCount(changeGroups.size() - MAX_CHANGE_GROUPS, "change"));
        }
        return lines;
    }

    private static String formatGroupHeading(List<ChangePreview.Change> similarChanges) {
        ChangePreview.Change firstChange = similarChanges.getFirst();
        ConfigDiff configDiff = firstChange.diff();
        String firstHeading = firstChange.deviceName() + ": "
                + ConfigDiffFormatter.formatHeading(configDiff.config(), configDiff.reason());
        if (similarChanges.size() == 1) {
            return firstHeading;
        }
        List<String> deviceNames = similarChanges.stream()
                .map(ChangePreview.Change::deviceName)
                .distinct()
                .toList();
        return "%s on %s (%s), identical except for list keys. On %s"
                .formatted(
                        MessageFormatter.formatCount(
                                similarChanges.stream()
                                        .map(change -> Optional.ofNullable(
                                                        change.diff().config())
                                                .map(ConfigRef::service))
                                        .distinct()
                                        .count(),
                                "service"),
                        MessageFormatter.formatCount(deviceNames.size(), "router"),
                        MessageFormatter.formatTruncatedList(deviceNames),
                        firstHeading);
    }
}
