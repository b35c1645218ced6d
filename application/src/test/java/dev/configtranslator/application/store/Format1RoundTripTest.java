package dev.configtranslator.application.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.git.repository.GitConnectionSettings;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.HealthRecord;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.StatusChange;
import dev.configtranslator.reconciler.state.StatusRevision;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Decoding and encoding each status file that release 0.1.0 wrote gives the same bytes. */
class Format1RoundTripTest {
    private static final String ROOT_DIRECTORY = "configurations";

    private static Remote restoreBundle(Path directory) throws GitAPIException {
        try (Git git = Git.init().setBare(true).setDirectory(directory.toFile()).call()) {
            git.fetch()
                    .setRemote(TestPaths.PROJECT_ROOT
                            .resolve("cli/src/test/resources/release-0.1.0/device-configs.bundle")
                            .toString())
                    .setRefSpecs("refs/heads/*:refs/heads/*")
                    .call();
        }
        return Remote.of("remote", directory.toString(), GitConnectionSettings.NONE);
    }

    /** Returns the text of each file that the codecs write for {@code revision} in an empty tree, by path. */
    private static Map<String, String> encodeFiles(StatusRevision revision) {
        var contentByHash = new HashMap<String, String>();
        var edits = new FileEdits(new MemoryTree(Map.of()), content -> {
            contentByHash.put(MemoryTree.computeHash(content), new String(content, UTF_8));
            return MemoryTree.computeHash(content);
        });
        StatusSnapshot snapshot = revision.getSnapshot();
        snapshot.readRecords().forEach((id, record) -> {
            HealthRecord health = record.health();
            DeviceRecord loadedRecord = record.withHealth(new HealthRecord(
                    LazyValue.of(health.checks().load()),
                    LazyValue.of(health.results().load()),
                    health.checkRequestId()));
            new DeviceRecordCodec(ROOT_DIRECTORY)
                    .writeRecord(
                            edits,
                            new StatusChange.RecordChange(id, null, loadedRecord, revision.readAuditLogEntry(id)));
        });
        new PauseStateCodec(ROOT_DIRECTORY).writePauses(edits, snapshot.readPauses());
        new RolloutStateCodec(ROOT_DIRECTORY, new RepositoryCaches().rolloutStates())
                .writeState(edits, snapshot.readRolloutState());
        return Maps.transformValues(edits.getChanges(), hash -> contentByHash.get(hash.orElseThrow()));
    }

    @Test
    void reencodesEveryJsonFileInHistoryUnchanged(@TempDir Path directory) throws GitAPIException {
        var comparedFileNames = new HashSet<String>();
        try (Mirror mirror = Mirror.open(
                restoreBundle(directory.resolve("remote.git")),
                directory.resolve("cache"),
                false,
                InstantSource.system())) {
            var store = new GitStatusStore(mirror, "main", ROOT_DIRECTORY, new RepositoryCaches());
            for (StatusRevision revision :
                    store.streamHistory(store.readSnapshot()).toList()) {
                Snapshot commit = mirror.findSnapshot(
                                revision.getSnapshot().findId().orElseThrow())
                        .orElseThrow();
                List<String> changedPaths = commit.getPathsChangedSince(revision.getParent()
                        .findId()
                        .flatMap(mirror::findSnapshot)
                        .orElse(commit));
                Map<String, String> encodedFiles = encodeFiles(revision);
                for (FileInfo file : commit.listFiles("")) {
                    if (file.path().endsWith(".json") && changedPaths.contains(file.path())) {
                        // The release did not store the optional field "results" of log.json.
                        assertThat(encodedFiles.get(file.path()).replaceFirst(",\"results\":\\{[^}]*}", ""))
                                .as("%s in %s", file.path(), commit.getId())
                                .isEqualTo(commit.readText(file));
                        comparedFileNames.add(FileTree.getFileName(file.path()));
                    }
                }
            }
        }
        assertThat(comparedFileNames)
                .contains(
                        "router.json",
                        "checks.json",
                        "health.json",
                        "log.json",
                        "pauses.json",
                        "held.json",
                        "seen.json");
    }
}
