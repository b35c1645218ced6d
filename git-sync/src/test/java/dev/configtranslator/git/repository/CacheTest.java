package dev.configtranslator.git.repository;

import static dev.configtranslator.git.repository.MirrorFixture.fetchText;
import static dev.configtranslator.git.repository.MirrorFixture.pushFiles;
import static dev.configtranslator.git.repository.MirrorFixture.readText;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.configtranslator.fixtures.CacheFiles;
import dev.configtranslator.model.error.EnvironmentException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CacheTest {
    @TempDir
    Path directory;

    @AutoClose
    private MirrorFixture fixture;

    @BeforeEach
    void createFixture() {
        fixture = new MirrorFixture(directory);
    }

    @ParameterizedTest
    @CsvSource({".*\\.pack, DELETE", ".*\\.idx, TRUNCATE", ".*/refs/seen/.*, LOCK", ".*/config, GARBLE"})
    void rebuildsCorruptedOrLockedCache(String regex, CacheFiles.Corruption corruption) throws IOException {
        fixture.pushFile("a", "unchanged");
        fetchText(fixture.openMirror(fixture.git.servicesRepository), "a");
        fixture.closeMirrors();
        CacheFiles.corruptFiles(fixture.cacheDirectory, regex, corruption);
        fixture.pushFile("b", "new");

        Mirror mirror = fixture.openMirror(fixture.git.servicesRepository);

        assertThat(List.of(fetchText(mirror, "a"), fetchText(mirror, "b"))).containsExactly("unchanged", "new");
    }

    @Test
    void rebuildsCacheThatIsDeletedWhileOpen() throws IOException {
        fixture.pushFile("a", "1");
        Mirror mirror = fixture.openMirror(fixture.git.servicesRepository);
        fetchText(mirror, "a");

        MoreFiles.deleteRecursively(fixture.cacheDirectory, RecursiveDeleteOption.ALLOW_INSECURE);

        assertThat(fetchText(mirror, "a")).isEqualTo("1");
    }

    @Test
    void retriesOnlyOnceAfterCacheFailure() {
        var attemptCount = new AtomicInteger();
        List<Mirror> mirrors = List.of(fixture.openMirror(fixture.git.servicesRepository));

        assertThatThrownBy(() -> Mirror.runWithCacheRecovery(mirrors, () -> {
                    attemptCount.incrementAndGet();
                    throw new CacheException(new IOException("disk full"));
                }))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("disk full");
        assertThat(attemptCount).hasValue(2);
    }

    @Test
    void reusesCacheOnlyAfterItsMirrorIsClosed() {
        String commitId = fixture.pushFile("a", "1");
        fixture.openMirror(fixture.git.servicesRepository).fetchBranch("main");
        assertThat(fixture.openMirror(fixture.git.servicesRepository).getKnownTips())
                .isEmpty();

        fixture.closeMirrors();

        assertThat(fixture.openMirror(fixture.git.servicesRepository).getKnownTips())
                .containsExactly(commitId);
    }

    @Test
    void compactsCacheAndLocalRemoteWithoutLosingObjects() throws IOException {
        int commitCount = 40;
        Mirror writer = fixture.openMirror(fixture.git.deviceConfigsRepository);
        var attemptCount = new AtomicInteger();
        for (int i = 0; i < commitCount; i++) {
            Map<String, String> files = Map.of("a", "version " + i);
            Mirror.runWithCacheRecovery(List.of(writer), () -> {
                attemptCount.incrementAndGet();
                return pushFiles(writer, "main", files);
            });
        }

        assertThat(attemptCount)
                .as("attempts, which exceed the commits after a cache recovery")
                .hasValue(commitCount);
        assertThat(List.of(fixture.cacheDirectory, fixture.git.deviceConfigsRepository))
                .allSatisfy(root ->
                        assertThat(CacheFiles.findFiles(root, ".*\\.pack")).hasSizeLessThan(30));
        assertThat(List.of(writer, fixture.openMirror(fixture.git.deviceConfigsRepository)))
                .allSatisfy(mirror -> assertThat(mirror.streamFirstParentHistory(
                                        "main", mirror.fetchBranch("main").tip())
                                .map(revision -> readText(revision.commit(), "a")))
                        .containsExactlyElementsOf(IntStream.range(0, commitCount)
                                .mapToObj(i -> "version " + i)
                                .toList()
                                .reversed()));
    }
}
