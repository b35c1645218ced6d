package dev.configtranslator.application.command;

import static dev.configtranslator.application.command.RepositoryTranslatorFixture.TUNNEL_FILE;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.configtranslator.core.pipeline.TranslationResult;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.lib.PersonIdent;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Translation after force-pushes, resets and branch switches, and the scope of a mass-delete trailer. */
class SourceHistoryTest {
    @AutoClose
    private RepositoryTranslatorFixture fixture;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fixture = new RepositoryTranslatorFixture(directory);
    }

    @Test
    void recordsSourceCommitAndAuthorsAndPushesOnlyOnce() {
        String sourceCommit = fixture.git.commitAndPush();

        RepositoryTranslator.Report report = fixture.translate(false);

        assertThat(report.after().getMessage())
                .contains("added L2Tunnel a", "Co-authored-by: Operator <operator@example.com>")
                .endsWith("Source-Commit: " + sourceCommit + "\n");
        fixture.assertUpToDate(false);
        fixture.assertUpToDate(true);
        assertThat(fixture.git.fetchTipId("main")).isEqualTo(report.after().getId());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deletesServicesDroppedByForcePushWithWarmOrEmptyCache(boolean emptyCache) {
        String firstCommit = fixture.git.commitAndPush();
        fixture.git.writeFile("services/b.yaml", buildTunnelYaml("b", 201, 121, "edge01", "edge02"));
        fixture.pushAndTranslate();
        fixture.git.resetAndPush(firstCommit);
        fixture.git.writeFile("services/c.yaml", buildTunnelYaml("c", 202, 122, "edge01", "edge02"));
        if (emptyCache) {
            fixture.useEmptyCache();
        }

        TranslationResult result = fixture.pushAndTranslate();

        assertThat(listRemovedResources(result)).containsExactly("L2Tunnel b");
        assertThat(result.renderCount()).isOne();
    }

    private static List<String> listRemovedResources(TranslationResult result) {
        return Lists.transform(result.getResourcesWithChange(TranslationResult.Change.REMOVED), Object::toString);
    }

    @Test
    void translatesFromShallowClone() throws GitAPIException {
        fixture.pushAndTranslate();
        fixture.git.deletePath(TUNNEL_FILE);
        fixture.git.commitAndPush();
        fixture.git.commitAndPush();
        Path cloneDirectory = fixture.directory.resolve("shallow");
        try (Git clone = Git.cloneRepository()
                .setURI(fixture.git.servicesRepository.toUri().toString())
                .setBranch("main")
                .setDepth(1)
                .setDirectory(cloneDirectory.toFile())
                .call()) {
            clone.remoteRemove().setRemoteName("origin").call();
        }
        fixture.servicesLocation = cloneDirectory.toString();

        assertThat(listRemovedResources(fixture.translateSuccessfully())).containsExactly("L2Tunnel a");
        fixture.assertUpToDate(false);
    }

    @Test
    void trailerConfirmsMassDeleteOnlyOnce() throws GitAPIException {
        fixture.git.addTunnels(9);
        String commitWithAllServices = fixture.git.commitAndPush();
        fixture.translateSuccessfully();
        fixture.git.deletePath("services");
        fixture.git.commitAndPush();
        fixture.assertMassDeleteBlocked(10);

        String confirmationCommit = fixture.git.commitAndPush("Confirm\n\nAllow-Mass-Delete: 10");
        fixture.git.commitAndPush("A later commit");
        assertThat(fixture.translateSuccessfully().formatSummary()).isEqualTo("10 removed");

        fixture.git
                .client
                .checkout()
                .setStartPoint(commitWithAllServices)
                .addPath("services")
                .call();
        fixture.pushAndTranslate();
        fixture.git.resetAndPush(confirmationCommit);
        fixture.useEmptyCache();
        fixture.assertMassDeleteBlocked(10);

        fixture.confirmedDeleteCount = 10;
        assertThat(fixture.translateSuccessfully().formatSummary()).isEqualTo("10 removed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ignoresOldMassDeleteTrailerAfterReset(boolean emptyCache) throws GitAPIException {
        fixture.git.commitAndPush();
        var backdatedAuthor = new PersonIdent(
                "Operator", "operator@example.com", Instant.now().minusSeconds(60), ZoneOffset.UTC);
        String oldCommit = fixture.git
                .client
                .commit()
                .setMessage("Old\n\nAllow-Mass-Delete: 500")
                .setAuthor(backdatedAuthor)
                .setCommitter(backdatedAuthor)
                .call()
                .name();
        fixture.git.addTunnels(30);
        fixture.pushAndTranslate();
        fixture.git.resetAndPush(oldCommit);
        if (emptyCache) {
            fixture.useEmptyCache();
        }

        fixture.assertMassDeleteBlocked(30);
    }

    @Test
    void blocksDeletionsCausedBySwitchingSourceBranch() throws GitAPIException {
        fixture.pushAndTranslate();
        fixture.git.client.checkout().setCreateBranch(true).setName("old").call();
        fixture.git.deletePath(TUNNEL_FILE);
        fixture.git.commitAndPush();

        fixture.sourceBranch = "old";
        fixture.assertMassDeleteBlocked(1);

        fixture.sourceBranch = null;
        RepositoryTranslator.Report report = fixture.translate(false);
        assertThat(report.wasPushed()).isTrue();
        assertThat(report.result().problems()).isEmpty();
        assertThat(report.result().formatSummary()).isEqualTo("no manifest changed");
    }
}
