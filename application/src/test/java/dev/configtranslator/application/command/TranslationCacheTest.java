package dev.configtranslator.application.command;

import static dev.configtranslator.application.command.RepositoryTranslatorFixture.TUNNEL_FILE;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CacheFiles;
import dev.configtranslator.fixtures.GitServerFixture;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.PendingCommit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An empty or corrupted cache does not change the result of a translation, and a cache stays bounded in size. */
class TranslationCacheTest {
    @AutoClose
    private RepositoryTranslatorFixture fixture;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fixture = new RepositoryTranslatorFixture(directory);
    }

    @ParameterizedTest
    @CsvSource({
        ".*\\.pack, GARBLE",
        ".*\\.pack, TRUNCATE",
        ".*\\.pack, DELETE",
        ".*\\.idx, GARBLE",
        ".*\\.idx, TRUNCATE",
        ".*/refs/seen/.*, GARBLE",
        ".*/refs/seen/.*, LOCK",
        ".*/config, GARBLE",
        ".*/HEAD, DELETE",
        ".*/yang/.*, GARBLE",
        ".*, TRUNCATE"
    })
    void rebuildsCorruptedOrLockedCache(String regex, CacheFiles.Corruption corruption) throws IOException {
        // Parsing YANG is slow, so only the cases that corrupt the compiled schema have their own.
        if ("/yang/schema".matches(regex)) {
            fixture.useEmptyCache();
        }
        fixture.pushAndTranslate();
        CacheFiles.corruptFiles(fixture.cacheDirectory, regex, corruption);
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");

        assertThat(fixture.pushAndTranslate().formatSummary()).isEqualTo("1 changed");
    }

    @Test
    void boundsPackCountOverManySmallCommits() throws IOException {
        fixture.pushAndTranslate();
        try (Mirror servicesMirror = fixture.openMirror(fixture.servicesLocation, false);
                Mirror deviceConfigsMirror = fixture.openMirror(fixture.deviceConfigsLocation, false)) {
            for (int vlan = 1; vlan <= 60; vlan++) {
                try (PendingCommit pendingCommit = servicesMirror.beginCommit(
                        servicesMirror.fetchBranch("main").tip())) {
                    pendingCommit.getEdits().writeText(TUNNEL_FILE, buildTunnelYaml("a", vlan, 1, "edge01", "edge02"));
                    servicesMirror.pushCommit("main", pendingCommit.createCommit("Change\n"));
                }
                assertThat(fixture.translate(servicesMirror, deviceConfigsMirror, false)
                                .result()
                                .formatSummary())
                        .isEqualTo("1 changed");
            }
        }

        assertThat(CacheFiles.findFiles(fixture.cacheDirectory, ".*\\.pack")).hasSizeLessThan(2 * 30);
        assertThat(CacheFiles.findFiles(fixture.git.deviceConfigsRepository, ".*\\.pack"))
                .hasSizeLessThan(30);
        fixture.useEmptyCache();
        fixture.assertUpToDate(true);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, false"})
    void skipsHistoryAndYangParsingAndUsesPartialCloneIfSupported(boolean allowsFilter, boolean allowsFetchByHash)
            throws IOException {
        String firstSourceCommit = fixture.pushAndTranslate().commit();
        String firstOutputCommit = fixture.git.fetchTipId("main");
        String unrelatedBlob = fixture.git.enlargeDeviceConfigs();
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fixture.pushAndTranslate();
        try (var server = new GitServerFixture(fixture.directory)) {
            server.allowsFilter = allowsFilter;
            server.allowsFetchByHash = allowsFetchByHash;
            fixture.useServer(server);
            fixture.useEmptyCache();
            fixture.git.replaceInFile(TUNNEL_FILE, "desc2", "desc3");
            String lastSourceCommit = fixture.git.commitAndPush();

            assertThat(fixture.translateSuccessfully().formatSummary()).isEqualTo("1 changed");

            assertThat(CacheFiles.isCached(fixture.cacheDirectory, lastSourceCommit))
                    .isTrue();
            assertThat(CacheFiles.isCached(fixture.cacheDirectory, firstSourceCommit))
                    .isFalse();
            assertThat(CacheFiles.isCached(fixture.cacheDirectory, firstOutputCommit))
                    .isFalse();
            assertThat(CacheFiles.isCached(fixture.cacheDirectory, unrelatedBlob))
                    .isNotEqualTo(allowsFilter && allowsFetchByHash);
            assertThat(fixture.cacheDirectory.resolve("yang")).doesNotExist();
            fixture.git.replaceInFile(TUNNEL_FILE, "desc3", "desc4");
            assertThat(fixture.pushAndTranslate().formatSummary()).isEqualTo("1 changed");
            fixture.assertUpToDate(true);
        }
    }

    @Test
    void findsMassDeleteTrailerInEarlierCommitWithEmptyCache() {
        fixture.git.addTunnels(30);
        fixture.pushAndTranslate();
        IntStream.rangeClosed(1, 30).forEach(i -> fixture.git.deletePath("services/t" + i + ".yaml"));
        fixture.git.commitAndPush("Close down\n\nAllow-Mass-Delete: 30");
        for (int i = 0; i < 10; i++) {
            fixture.git.writeFile("notes.txt", "note " + i);
            fixture.git.commitAndPush();
        }
        try (var server = new GitServerFixture(fixture.directory)) {
            fixture.useServer(server);
            fixture.useEmptyCache();

            assertThat(fixture.translateSuccessfully().formatSummary()).isEqualTo("30 removed");
        }
    }
}
