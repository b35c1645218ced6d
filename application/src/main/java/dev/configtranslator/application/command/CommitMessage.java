package dev.configtranslator.application.command;

import dev.configtranslator.application.store.ChangedResourcesTrailer;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.git.repository.PendingCommit;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.CommitTrailers;
import java.util.List;
import java.util.stream.Stream;

/** Builds the message of an output commit: the changes, their authors and the source commit. */
final class CommitMessage {
    private static final int MAX_LISTED_LINES = 50;

    private CommitMessage() {}

    static String of(TranslationResult result, List<CommitMetadata> commits) {
        var message = new StringBuilder(
                "Translate " + CommitMetadata.abbreviateHash(result.commit()) + ": " + result.formatSummary() + "\n\n");
        appendList(
                message,
                result.changes().entrySet().stream()
                        .map(change -> change.getValue().getStoredName() + " " + change.getKey()),
                result.changes().size());
        List<Problem> newProblems =
                result.problems().stream().filter(result::isNewProblem).toList();
        appendList(
                message,
                newProblems.stream()
                        .map(problem -> problem.getCode() + " " + MessageFormatter.quoteText(problem.file())),
                newProblems.size());
        commits.stream()
                .map(CommitMetadata::author)
                .filter(author -> !author.isEmpty() && !author.startsWith(PendingCommit.AUTHOR + " <"))
                .distinct()
                .limit(MAX_LISTED_LINES)
                .forEach(author -> message.append("Co-authored-by: ")
                        .append(MessageFormatter.toSingleLine(author))
                        .append('\n'));
        return message.append(ChangedResourcesTrailer.formatLine(result))
                .append(CommitTrailers.SOURCE_COMMIT)
                .append(": ")
                .append(result.commit())
                .append('\n')
                .toString();
    }

    private static void appendList(StringBuilder message, Stream<String> lines, int lineCount) {
        lines.limit(MAX_LISTED_LINES)
                .forEach(line -> message.append("- ").append(line).append('\n'));
        message.append(lineCount > MAX_LISTED_LINES ? "- and " + (lineCount - MAX_LISTED_LINES) + " more\n" : "")
                .append(lineCount > 0 ? "\n" : "");
    }
}
