package dev.configtranslator.git.repository;

import static dev.configtranslator.git.repository.MirrorFixture.createCommit;
import static dev.configtranslator.git.repository.MirrorFixture.createRemote;
import static dev.configtranslator.git.repository.MirrorFixture.pushFiles;
import static dev.configtranslator.git.repository.MirrorFixture.readText;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.model.error.EnvironmentException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.eclipse.jgit.transport.ReceiveCommand;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushTest {
    @TempDir
    Path directory;

    @AutoClose
    private MirrorFixture fixture;

    @BeforeEach
    void createFixture() {
        fixture = new MirrorFixture(directory);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rejectsPushWhoseParentIsNoLongerTip(boolean usesServer) {
        Path repository = fixture.git.deviceConfigsRepository;
        Object location = usesServer ? fixture.server.getUrl(repository) : repository;
        Mirror loser = fixture.openMirror(location);
        Mirror winner = fixture.openMirror(location);
        // The first iteration races to create the branch, the second to advance it.
        for (String text : List.of("first", "second")) {
            Snapshot staleCommit = createCommit(loser, loser.fetchBranch("main").tip(), Map.of("files/loser", text));
            assertThat(pushFiles(winner, "main", Map.of("files/winner", text))).isTrue();

            assertThat(loser.pushCommit("main", staleCommit)).isFalse();
            assertThat(fixture.git.readDeviceConfigsFiles("main", "files")).isEqualTo(Map.of("winner", text));
        }
    }

    @Test
    void acceptsOnlyOneOfTwoIdenticalCommitsDatedByClock() {
        Instant now = Instant.parse("2030-01-02T03:04:05Z");
        Remote remote = createRemote(fixture.git.deviceConfigsRepository);
        try (Mirror first = Mirror.open(remote, fixture.cacheDirectory, false, InstantSource.fixed(now));
                Mirror second = Mirror.open(remote, fixture.cacheDirectory, false, InstantSource.fixed(now))) {
            Snapshot firstCommit = createCommit(first, first.fetchBranch("main").tip(), Map.of("a", "1"));
            Snapshot secondCommit =
                    createCommit(second, second.fetchBranch("main").tip(), Map.of("a", "1"));

            assertThat(firstCommit.getDate()).isEqualTo(now);
            assertThat(secondCommit.getId()).isEqualTo(firstCommit.getId());
            assertThat(first.pushCommit("main", firstCommit)).isTrue();
            assertThat(second.pushCommit("main", secondCommit)).isFalse();
        }
    }

    @Test
    void losesNoUpdateOfConcurrentWriters() throws Exception {
        int writerCount = 4;
        assertThat(pushFiles(
                        fixture.openMirror(fixture.git.deviceConfigsRepository), "main", Map.of("files/count", "0")))
                .isTrue();
        var start = new Phaser(writerCount);
        List<Callable<Boolean>> writers = Stream.generate(() -> fixture.openMirror(fixture.git.deviceConfigsRepository))
                .limit(writerCount)
                .<Callable<Boolean>>map(mirror -> () -> {
                    start.arriveAndAwaitAdvance();
                    return mirror.retryUntilPushed(() -> tryIncrementCount(mirror));
                })
                .toList();

        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Boolean> result : executor.invokeAll(writers)) {
                assertThat(result.get()).isTrue();
            }
        }

        assertThat(fixture.git.readDeviceConfigsFiles("main", "files")).containsEntry("count", "" + writerCount);
    }

    private static Optional<Boolean> tryIncrementCount(Mirror mirror) {
        Snapshot tip = mirror.fetchBranch("main").tip();
        int count = Integer.parseInt(readText(tip, "files/count")) + 1;
        return Optional.of(mirror.pushCommit("main", createCommit(mirror, tip, Map.of("files/count", "" + count))))
                .filter(pushed -> pushed);
    }

    @Test
    void reportsRejectionByServerInsteadOfRetrying() {
        fixture.server.preReceiveHook = (_, commands) -> commands.forEach(
                command -> command.setResult(ReceiveCommand.Result.REJECTED_OTHER_REASON, "protected branch"));
        Mirror mirror = fixture.openMirror(fixture.server.getUrl(fixture.git.deviceConfigsRepository));

        assertThatThrownBy(() -> pushFiles(mirror, "main", Map.of("a", "1")))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContainingAll("REPO_PATH", "rejected the push to main", "protected branch");
    }

    @Test
    void updatesCheckedOutBranchAndPreservesUncommittedChanges() throws Exception {
        Mirror mirror = fixture.openMirror(fixture.git.workTree);
        Path manifest = fixture.git.workTree.resolve("configurations/a.yaml");
        fixture.git.writeFile("notes.txt", "untracked");
        assertThat(pushFiles(mirror, "main", Map.of("configurations/a.yaml", "desc1")))
                .isTrue();
        assertThat(pushFiles(mirror, "status/main", Map.of("router.json", "{}")))
                .isTrue();
        assertThat(manifest).hasContent("desc1");
        assertThat(fixture.git.client.status().call().getUncommittedChanges()).isEmpty();

        Files.writeString(manifest, "work in progress");
        assertThatThrownBy(() -> pushFiles(mirror, "main", Map.of("configurations/a.yaml", "desc2")))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("uncommitted changes");
        assertThat(manifest).hasContent("work in progress");

        Files.writeString(manifest, "desc1");
        assertThat(pushFiles(mirror, "main", Map.of("configurations/a.yaml", "desc2")))
                .isTrue();
        assertThat(manifest).hasContent("desc2");
        assertThat(fixture.git.client.status().call().getUncommittedChanges()).isEmpty();
        assertThat(fixture.git.readFile("notes.txt")).isEqualTo("untracked");
    }
}
