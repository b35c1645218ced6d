package dev.configtranslator.git.repository;

import static dev.configtranslator.git.repository.MirrorFixture.readText;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.fixtures.CacheFiles;
import dev.configtranslator.fixtures.Polling;
import dev.configtranslator.fixtures.Unchecked;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.SettingException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FetchTest {
    @TempDir
    Path directory;

    @AutoClose
    private MirrorFixture fixture;

    @BeforeEach
    void createFixture() {
        fixture = new MirrorFixture(directory);
    }

    @Test
    void listsCommitsSinceEveryAncestorFromEmptyCache() {
        List<String> commitIds = IntStream.range(0, 14)
                .mapToObj(i -> fixture.pushFile("a", "version " + i))
                .toList();
        for (int distance = 1; distance < commitIds.size(); distance++) {
            Mirror mirror = fixture.openMirror(fixture.server.getUrl(fixture.git.servicesRepository));
            Snapshot tip = mirror.fetchBranch("main").tip();
            Snapshot ancestor =
                    mirror.findSnapshot(commitIds.reversed().get(distance)).orElseThrow();

            assertThat(mirror.getCommitsBetween(ancestor, tip)).hasSize(distance);
        }
    }

    @Test
    void fetchesOnlyTipAndDeepensHistoryOnDemand() throws IOException {
        List<String> commitIds = IntStream.range(0, 6)
                .mapToObj(i -> fixture.pushFile("a", "version " + i))
                .toList();
        Mirror mirror = fixture.openMirror(fixture.server.getUrl(fixture.git.servicesRepository));

        Snapshot tip = mirror.fetchBranch("main").tip();
        assertThat(commitIds)
                .filteredOn(id -> Unchecked.callUnchecked(() -> CacheFiles.isCached(fixture.cacheDirectory, id)))
                .containsExactly(tip.getId());

        assertThat(readText(mirror.findSnapshot(commitIds.get(4)).orElseThrow(), "a"))
                .isEqualTo("version 4");
        assertThat(CacheFiles.isCached(fixture.cacheDirectory, commitIds.getFirst()))
                .isFalse();
        assertThat(mirror.streamFirstParentHistory("main", tip)
                        .map(revision -> revision.commit().getId()))
                .containsExactlyElementsOf(commitIds.reversed());
        assertThat(mirror.findSnapshot("1".repeat(40))).isEmpty();
    }

    @Test
    void readsOriginOfCloneRegardlessOfCheckedOutBranch() throws GitAPIException {
        fixture.pushFile("a", "pushed");
        try (Git clone = Git.cloneRepository()
                .setURI(fixture.git.servicesRepository.toString())
                .setBranch("main")
                .setDirectory(directory.resolve("clone").toFile())
                .call()) {
            clone.rm().addFilepattern("a").call();
            clone.commit().setMessage("Not pushed").call();
            clone.checkout().setCreateBranch(true).setName("experiment").call();
        }

        assertThat(readText(
                        fixture.openMirror(directory.resolve("clone"))
                                .fetchBranch(null)
                                .tip(),
                        "a"))
                .isEqualTo("pushed");
    }

    @Test
    void readsMainOfRepositoryWithoutOriginRegardlessOfCheckedOutBranch() throws GitAPIException {
        fixture.pushFile("a", "on main");
        fixture.git
                .client
                .checkout()
                .setCreateBranch(true)
                .setName("experiment")
                .call();
        fixture.pushFile("a", "on experiment");

        assertThat(readText(
                        fixture.openMirror(fixture.git.workTree)
                                .fetchBranch(null)
                                .tip(),
                        "a"))
                .isEqualTo("on main");
    }

    @Test
    void fetchesTagOnceAndBranchEachTime() throws GitAPIException {
        String firstCommit = fixture.pushFile("a", "1");
        fixture.git.client.tag().setName("v1").call();
        Mirror mirror = fixture.openMirror(fixture.git.workTree);
        List<String> refs = List.of("refs/tags/v1", "refs/heads/main");
        assertThat(refs).map(ref -> mirror.fetchWithoutHistory(ref).getId()).containsOnly(firstCommit);

        String secondCommit = fixture.pushFile("a", "2");
        fixture.git.client.tag().setName("v1").setForceUpdate(true).call();

        assertThat(refs).map(ref -> mirror.fetchWithoutHistory(ref).getId()).containsExactly(firstCommit, secondCommit);
        assertThatThrownBy(() -> mirror.fetchWithoutHistory("refs/tags/v2"))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("has no refs/tags/v2");
    }

    @Test
    void fetchWithoutHistoryWaitsForBranchFetchInProgress() throws Exception {
        String firstCommit = fixture.pushFile("a", "1");
        String secondCommit = fixture.pushFile("a", "2");
        var uploadCount = new AtomicInteger();
        var uploadsReleased = new CompletableFuture<Void>();
        fixture.server.onUpload = () -> {
            uploadCount.incrementAndGet();
            uploadsReleased.join();
        };
        Mirror mirror = fixture.openMirror(fixture.server.getUrl(fixture.git.servicesRepository));
        var branchFetch = new FutureTask<>(() -> mirror.fetchBranch("main").tip());
        var hashFetch = new FutureTask<>(() -> mirror.fetchWithoutHistory(firstCommit));

        try {
            Thread.ofPlatform().start(branchFetch);
            Polling.waitUntil(() -> "the branch fetch did not connect", () -> uploadCount.get() == 1);
            Thread hashFetchThread = Thread.ofPlatform().start(hashFetch);
            Polling.waitUntil(
                    () -> "the hash fetch neither blocked nor connected",
                    () -> hashFetchThread.getState() == Thread.State.BLOCKED || uploadCount.get() > 1);
            assertThat(uploadCount).hasValue(1);
        } finally {
            uploadsReleased.complete(null);
        }

        assertThat(List.of(hashFetch.get().getId(), branchFetch.get().getId()))
                .containsExactly(firstCommit, secondCommit);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "git", "ssh"})
    void timesOutWhenServerStalls(String scheme) throws IOException {
        Path emptyFile = Files.createFile(directory.resolve("empty"));
        var settings = new GitConnectionSettings(
                "", "", null, emptyFile, "", emptyFile, new ProxySettings(Map.of()), Duration.ofSeconds(1));
        try (var stalledServer = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String url = scheme + "://127.0.0.1:" + stalledServer.getLocalPort() + "/repo.git";
            Mirror mirror = fixture.openMirror(Remote.of("REPO_PATH", url, settings), false);

            assertThatThrownBy(() -> mirror.fetchBranch("main"))
                    .isInstanceOf(EnvironmentException.class)
                    .hasMessageContaining("timed out after 1 s");
        }
    }
}
