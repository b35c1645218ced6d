package dev.configtranslator.git.repository;

import static dev.configtranslator.git.repository.MirrorFixture.createRemote;
import static dev.configtranslator.git.repository.MirrorFixture.fetchText;
import static dev.configtranslator.git.repository.MirrorFixture.pushFiles;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CacheFiles;
import dev.configtranslator.fixtures.Unchecked;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartialCloneTest {
    @TempDir
    Path directory;

    @AutoClose
    private MirrorFixture fixture;

    @BeforeEach
    void createFixture() {
        fixture = new MirrorFixture(directory);
    }

    /** Pushes trees that are too large for an immediate fetch of all blobs, and returns their remote. */
    private Remote pushLargeRepository() {
        try (Mirror writer = Mirror.open(
                createRemote(fixture.git.deviceConfigsRepository),
                directory.resolve("writer"),
                false,
                InstantSource.system())) {
            assertThat(pushFiles(writer, "main", Map.of("near/a", "a", "near/b", "b", "far/c", "c")))
                    .isTrue();
        }
        fixture.git.enlargeDeviceConfigs();
        return createRemote(fixture.server.getUrl(fixture.git.deviceConfigsRepository));
    }

    private List<String> listCachedFiles(Mirror mirror) {
        Snapshot tip = mirror.fetchBranch("main").tip();
        return Stream.of("near/a", "near/b", "far/c")
                .filter(path -> Unchecked.callUnchecked(() -> CacheFiles.isCached(
                        fixture.cacheDirectory, tip.findFile(path).hash())))
                .toList();
    }

    @Test
    void fetchesBlobWithItsNeighborsOnDemandAndPushesWithoutOtherBlobs() {
        Mirror mirror = fixture.openMirror(pushLargeRepository(), true);
        assertThat(listCachedFiles(mirror)).isEmpty();

        assertThat(fetchText(mirror, "near/a")).isEqualTo("a");
        assertThat(pushFiles(mirror, "main", Map.of("far/d", "d"))).isTrue();

        assertThat(listCachedFiles(mirror)).containsExactly("near/a", "near/b");
        assertThat(fixture.git.readDeviceConfigsFiles("main", "far")).isEqualTo(Map.of("c", "c", "d", "d"));
    }

    @ParameterizedTest
    @CsvSource({"false, true", "true, false"})
    void fallsBackToFullCloneWhenServerLacksSupport(boolean allowsFilter, boolean allowsFetchByHash) {
        fixture.server.allowsFilter = allowsFilter;
        fixture.server.allowsFetchByHash = allowsFetchByHash;
        Mirror mirror = fixture.openMirror(pushLargeRepository(), true);

        assertThat(fetchText(mirror, "near/a")).isEqualTo("a");
        assertThat(listCachedFiles(mirror)).hasSize(3);
    }

    @Test
    void keepsPartialCloneUntilFullCloneIsRequested() {
        Remote remote = pushLargeRepository();
        fetchText(fixture.openMirror(remote, true), "far/c");
        fixture.closeMirrors();

        assertThat(listCachedFiles(fixture.openMirror(remote, true))).containsExactly("far/c");
        fixture.closeMirrors();

        assertThat(listCachedFiles(fixture.openMirror(remote, false))).hasSize(3);
    }

    @Test
    void fetchesAllBlobsOfSmallRepositoryAtOnce() {
        List.of("near/a", "near/b", "far/c").forEach(path -> fixture.pushFile(path, path));

        assertThat(listCachedFiles(
                        fixture.openMirror(createRemote(fixture.server.getUrl(fixture.git.servicesRepository)), true)))
                .hasSize(3);
    }
}
