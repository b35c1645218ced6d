package dev.configtranslator.cli.print;

import dev.configtranslator.application.command.RepositoryTranslator;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.git.repository.CommitMetadata;
import java.util.List;

/** Prints the result of a translation. Errors and warnings are written to standard error. */
public record TranslationPrinter(CommandContext context, boolean verbose) {
    private static final int MAX_LISTED_ITEMS = 20;
    private static final int MAX_DIAGNOSTICS = 100;

    public void printText(RepositoryTranslator.Report report) {
        TranslationResult result = report.result();
        String sourceCommit = CommitMetadata.abbreviateHash(result.commit());
        context.out()
                .println(
                        report.wasPushed()
                                ? "Translated " + sourceCommit + " into "
                                        + CommitMetadata.abbreviateHash(
                                                report.after().getId())
                                        + (report.before().exists() ? "" : " on the new branch " + report.branch())
                                        + ": " + result.formatSummary()
                                : "Nothing to do: " + sourceCommit + " is already translated");
        List<String> changeLines = result.changes().entrySet().stream()
                .map(change -> "  %-8s%s".formatted(change.getValue().getStoredName(), change.getKey()))
                .limit(verbose ? Long.MAX_VALUE : MAX_LISTED_ITEMS)
                .toList();
        changeLines.forEach(context.out()::println);
        if (changeLines.size() < result.changes().size()) {
            context.out().println("  and " + (result.changes().size() - changeLines.size()) + " more");
        }
        context.out().flush();
        result.notes().stream()
                .limit(verbose ? Long.MAX_VALUE : MAX_LISTED_ITEMS)
                .forEach(note -> context.err().println("note: " + note));
        printProblems(result);
    }

    private void printProblems(TranslationResult result) {
        String heldCode = Problem.Kind.AWAITING_CONFIRMATION.getCode();
        List<Diagnostic> diagnostics = Diagnostic.of(result).stream()
                .filter(diagnostic -> verbose || !diagnostic.code().equals(heldCode))
                .toList();
        int maxDiagnostics = verbose ? diagnostics.size() : MAX_DIAGNOSTICS;
        diagnostics.stream()
                .limit(maxDiagnostics)
                .forEach(diagnostic -> context.err()
                        .println(diagnostic.getSeverity() + ": " + diagnostic
                                + (diagnostic.error()
                                        ? ""
                                        : " (since " + CommitMetadata.abbreviateHash(diagnostic.sinceCommit()) + ")")));
        if (diagnostics.size() > maxDiagnostics) {
            context.err().println("note: " + (diagnostics.size() - maxDiagnostics) + " more; --verbose lists them");
        }
        if (result.heldCount() > 0) {
            boolean hasNewBlockedRemoval = result.problems().stream()
                    .anyMatch(problem ->
                            problem.kind() == Problem.Kind.AWAITING_CONFIRMATION && result.isNewProblem(problem));
            context.err()
                    .println((hasNewBlockedRemoval ? "error: " : "warning: ")
                            + RepositoryTranslator.formatMassDeleteMessage(result));
        }
    }
}
