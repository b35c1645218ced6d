package dev.configtranslator.cli.print;

import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.file.FileTree;
import java.util.Comparator;
import java.util.List;

/**
 * A one-line finding about a file of the services repository. If {@code error} is true, it fails the run; otherwise it
 * is a warning about a problem that an earlier commit introduced.
 */
public record Diagnostic(boolean error, String code, String file, int line, String message, String sinceCommit) {
    /** Returns one diagnostic for each finding of {@code result}, errors first. */
    public static List<Diagnostic> of(TranslationResult result) {
        return result.problems().stream()
                .sorted(Comparator.comparing(problem -> !result.isNewProblem(problem)))
                .flatMap(problem -> problem.findings().stream()
                        .map(finding -> new Diagnostic(
                                result.isNewProblem(problem),
                                problem.getCode(),
                                problem.file(),
                                Math.max(1, finding.line()),
                                finding.message(),
                                problem.firstCommit())))
                .toList();
    }

    public String getSeverity() {
        return error ? "error" : "warning";
    }

    /**
     * Formats this diagnostic as a GitHub Actions workflow command. {@code relativeRoot} is the path of the repository
     * relative to the working directory.
     */
    public String toGitHubAnnotation(String relativeRoot) {
        String path = escapeCommandData(FileTree.joinPath(relativeRoot, file))
                .replace(":", "%3A")
                .replace(",", "%2C");
        return "::" + getSeverity() + " file=" + path + ",line=" + line + "::" + escapeCommandData(message);
    }

    private static String escapeCommandData(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }

    @Override
    public String toString() {
        return MessageFormatter.toSingleLine(file + ":" + line + ": " + message);
    }
}
