package dev.configtranslator.application.command;

import static dev.configtranslator.application.command.RepositoryTranslatorFixture.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.fixtures.GitRepositoryFixture;
import dev.configtranslator.fixtures.TeamTranslators;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.model.manifest.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several translator instances that write to one device-configs repository. */
class ConcurrentTranslatorsTest {
    private RepositoryTranslatorFixture fixture;
    private GitRepositoryFixture git;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fixture = new RepositoryTranslatorFixture(directory);
        git = fixture.git;
    }

    @AfterEach
    void closeFixture() {
        fixture.close();
    }

    private RepositoryTranslator.Report translateTeam(int teamIndex) {
        return fixture.translateInstance(new RepositoryLayout(
                "services",
                "nodes",
                "translators/team" + teamIndex,
                "configurations",
                "translator-db/team" + teamIndex));
    }

    private void translateTeamSuccessfully(int teamIndex) {
        TranslationResult result = translateTeam(teamIndex).result();
        assertThat(result.hasNewProblems()).as(result.toString()).isFalse();
    }

    private static void assertSingleError(TranslationResult result, String expectedFragment) {
        assertThat(result.hasNewProblems()).isTrue();
        assertThat(result.problems())
                .flatMap(Problem::findings)
                .map(Finding::message)
                .singleElement()
                .asString()
                .contains(expectedFragment);
    }

    @Test
    void eightInstancesAllPushAndModifyOnlyTheirOwnFiles() {
        TeamTranslators.writeTeams(git);
        git.commitAndPush();

        assertThat(TeamTranslators.runConcurrently(this::translateTeam))
                .map(RepositoryTranslator.Report::result)
                .allSatisfy(result -> {
                    assertThat(result.problems()).isEmpty();
                    assertThat(result.notes()).isEmpty();
                });
        assertThat(git.readManifests()).hasSize(6 + 2 + 7);

        git.deletePath("services/note3.yaml");
        git.deletePath("nodes/edge03.yaml");
        git.commitAndPush();
        String previousTip = git.fetchTipId("main");
        assertSingleError(translateTeam(0).result(), "still used by Note1 n");
        try (Mirror mirror = fixture.openMirror(fixture.deviceConfigsLocation, false)) {
            assertThat(mirror.fetchBranch("main")
                            .tip()
                            .getPathsChangedSince(
                                    mirror.findSnapshot(previousTip).orElseThrow()))
                    .allMatch(path -> path.startsWith("translator-db/team0/"));
        }
        translateTeam(3);
        assertThat(git.readManifests()).hasSize(6 + 2 + 6);
    }

    @Test
    void keepsManifestsWhenTranslatorMovesToOtherInstance() throws IOException {
        TeamTranslators.writeTeams(git);
        git.commitAndPush();
        translateTeamSuccessfully(0);
        translateTeamSuccessfully(1);
        Map<String, String> originalManifests = git.readManifests();
        Files.move(
                git.workTree.resolve("translators/team0/l2tunnel"), git.workTree.resolve("translators/team1/l2tunnel"));
        git.commitAndPush();

        assertSingleError(translateTeam(0).result(), "its translator");
        translateTeamSuccessfully(1);
        translateTeamSuccessfully(0);
        assertThat(git.readManifests()).isEqualTo(originalManifests);

        git.deletePath(TUNNEL_FILE);
        git.commitAndPush();
        translateTeamSuccessfully(1);
        assertThat(git.readManifests()).hasSize(originalManifests.size() - 2);
    }

    @Test
    void identicalInstancesCreateOneCommit() {
        git.commitAndPush();

        assertThat(TeamTranslators.runConcurrently(_ -> fixture.translate(false)))
                .noneMatch(report -> report.result().hasNewProblems())
                .filteredOn(RepositoryTranslator.Report::wasPushed)
                .hasSize(1);
    }

    @Test
    void slowRunForOlderCommitNeverOverwritesNewerOutput() {
        git.commitAndPush();
        fixture.beforeSchemaLoad = () -> {
            fixture.beforeSchemaLoad = () -> {};
            fixture.cacheDirectory = fixture.directory.resolve("other-cache");
            git.replaceInFile(TUNNEL_FILE, "desc1", "newer");
            fixture.pushAndTranslate();
        };

        assertThat(fixture.translate(false).wasPushed()).isFalse();

        assertThat(git.readManifests().get("zone0/service/edge01/service-a-edge01.yaml"))
                .contains("newer");
    }

    @Test
    void eightConcurrentInstancesNeverAllocateSameValueTwice() {
        TeamTranslators.writeTeams(git);
        for (int teamIndex = 1; teamIndex < TeamTranslators.TEAM_COUNT; teamIndex++) {
            String directory = "translators/team" + teamIndex + "/note/";
            git.replaceInFile(
                    directory + "translator.yaml",
                    "files:",
                    "allocate: [{field: id, pool: pseudowire}], claims: [{id: ticket, value: metadata.name}], files:");
            git.replaceInFile(
                    directory + "t.peb",
                    "name: note" + teamIndex,
                    "name: \"note" + teamIndex + "{{ metadata.name }}-id{{ spec.id }}\"");
            git.writeFile(
                    "services/note" + teamIndex + ".yaml",
                    String.join(
                            "---\n",
                            TeamTranslators.buildNoteYaml(teamIndex, "a" + teamIndex),
                            TeamTranslators.buildNoteYaml(teamIndex, "b" + teamIndex),
                            TeamTranslators.buildNoteYaml(teamIndex, "duplicate")));
        }
        git.replaceInFile(TUNNEL_FILE, "pseudowire", "#");
        git.commitAndPush();

        assertThat(TeamTranslators.runConcurrently(this::translateTeam))
                .map(RepositoryTranslator.Report::result)
                .filteredOn(TranslationResult::hasNewProblems)
                .hasSize(6)
                .allSatisfy(result -> assertSingleError(result, "ticket duplicate is held by Note"));

        List<String> allocatedValues = Pattern.compile("(?:-id|pseudowire-id: )(\\d+)")
                .matcher(String.join(
                        "",
                        Maps.filterKeys(git.readManifests(), path -> !path.contains("/edge02/"))
                                .values()))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(allocatedValues).hasSize(1 + 7 * 2 + 1).doesNotHaveDuplicates();
    }
}
