package dev.configtranslator.application.store;

import dev.configtranslator.git.repository.CommitHistory;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.git.repository.CommitWithParent;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.CommitTrailers;
import dev.configtranslator.model.manifest.StateFormat;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the source commits that a run translated. Each run replaces its instance's list of them, so that changes can
 * be attributed from the device-configs repository alone.
 *
 * @param files the changed paths; null if unknown, or if it was the run's only commit
 */
public record SourceCommitRecord(
        String id,
        String author,
        Instant date,
        String subject,
        @Nullable List<String> files) {
    private static final String FILE = "/commits.json";
    private static final int MAX_COMMIT_COUNT = 1000;
    private static final int MAX_DIFFED_COMMIT_COUNT = 100;
    private static final int MAX_FILE_COUNT = 1000;

    public static SourceCommitRecord of(CommitMetadata commit, @Nullable List<String> files) {
        return new SourceCommitRecord(
                commit.id(),
                MessageFormatter.toSingleLine(commit.author()),
                commit.date(),
                MessageFormatter.toSingleLine(commit.subject()),
                files);
    }

    public static void writeRecords(
            FileEdits edits, String stateDirectory, List<CommitMetadata> commits, CommitHistory history) {
        boolean includeFiles = commits.size() > 1 && commits.size() <= MAX_DIFFED_COMMIT_COUNT;
        List<Mapping> records = commits.stream()
                .filter(commit -> !commit.isGeneratedWithTrailer(CommitTrailers.SOURCE_COMMIT))
                .limit(MAX_COMMIT_COUNT)
                .map(commit -> of(commit, includeFiles ? findChangedFiles(commit, history) : null))
                .map(commit -> commit.toDoc().withEntry("files", DocumentNodes.of(commit.files)))
                .toList();
        edits.writeText(
                stateDirectory + FILE,
                Json.writePretty(DocumentNodes.createMapping(
                        StateFormat.VERSION_FIELD, StateFormat.VERSION, "commits", records)));
    }

    /**
     * Returns the paths that {@code commit} changed: none for a merge, and null if the parent is unavailable or there
     * are more than {@code MAX_FILE_COUNT}.
     */
    private static @Nullable List<String> findChangedFiles(CommitMetadata commit, CommitHistory history) {
        return commit.parents().size() > 1
                ? List.of()
                : commit.parents().stream()
                        .findFirst()
                        .flatMap(history::findSnapshot)
                        .map(history.findSnapshot(commit.id()).orElseThrow()::getPathsChangedSince)
                        .filter(files -> files.size() <= MAX_FILE_COUNT)
                        .orElse(null);
    }

    /**
     * Returns the records that {@code output} wrote, newest first. The list is empty unless the instance whose state is
     * in {@code stateDirectory} created that commit.
     */
    public static List<SourceCommitRecord> readRecords(CommitWithParent output, String stateDirectory) {
        FileInfo file = output.commit().findFile(stateDirectory + FILE);
        return file == null || file.equals(output.parent().findFile(stateDirectory + FILE))
                ? List.of()
                : StateFormat.readStateFile(
                        output.commit(),
                        file,
                        doc -> doc.getMappings("commits").stream()
                                .map(commit -> new SourceCommitRecord(
                                        commit.getText("commit"),
                                        commit.getText("author"),
                                        Instant.parse(commit.getText("date")),
                                        commit.getText("subject"),
                                        commit.get("files") == null
                                                ? null
                                                : DocumentNodes.getTextList(commit, "files")))
                                .toList());
    }

    private Mapping toDoc() {
        return DocumentNodes.createMapping("commit", id, "author", author, "date", date, "subject", subject);
    }
}
