package dev.configtranslator.cli;

import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.model.document.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Covers the CLI support for service kinds: golden cases, the editor schema, allocations and the tutorial. */
@ExtendWith(EndToEndExtension.class)
class ServiceModelIT {
    private static final String GOLDEN_FILE = "translators/l2tunnel/tests/same-vlan.expected.yaml";

    private EndToEndFixture fixture;

    private CommandResult runValidate(String... options) {
        return fixture.cli.run(Stream.concat(Stream.of("validate", fixture.git.workTree.toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    @Test
    void validateRunsAndUpdatesGoldenCases() {
        assertThat(runValidate().stdout()).contains("3 translator tests run", "no errors");

        fixture.git.replaceInFile("translators/l2tunnel/router.peb", "priority: 20", "priority: 21");
        CommandResult failedResult = runValidate();
        assertThat(failedResult.exitCode()).isEqualTo(1);
        assertThat(failedResult.stdout())
                .contains(GOLDEN_FILE + ":17: ", "spec.priority expected 20, but got 21", "1 error");

        assertThat(runValidate("--update-tests").stderr()).isEqualToIgnoringNewLines("note: updated " + GOLDEN_FILE);
        assertThat(runValidate().exitCode()).isZero();
        fixture.git.deletePath(GOLDEN_FILE);
        assertThat(runValidate().stdout()).contains(GOLDEN_FILE + ":1: ", "--update-tests");
    }

    @Test
    void updateTestsAddsReasonCodesToExpectedFileOfRelease() {
        String currentText = fixture.git.readFile(GOLDEN_FILE);
        fixture.git.writeFile(
                GOLDEN_FILE,
                currentText.substring(0, currentText.indexOf("errors:"))
                        + "errors:\n- \"L2Tunnel second: VLAN 10 on port GigabitEthernet0/0/0/1 of west is held by L2Tunnel first\"\n");
        assertThat(runValidate().exitCode()).isZero();

        runValidate("--update-tests");
        assertThat(fixture.git.readFile(GOLDEN_FILE)).isEqualTo(currentText).contains("reason: claim_conflict");
    }

    @Test
    void schemaPrintsDefinitionOfEachKind() {
        assertThat(fixture.cli
                        .runSuccessfully("schema", fixture.git.workTree.toString())
                        .parseJson()
                        .getMapping("$defs")
                        .entries())
                .hasSize(4);
    }

    @Test
    void statusShowsAllocations() {
        fixture.git.writeFile("services/vpn.yaml", fixture.git.readFile("samples/l3vpn.yaml"));
        fixture.pushAndDeploy();

        assertThat(fixture.cli.runSuccessfully("status").stdout())
                .containsPattern("L3VPN umbrella +Applied +Up +\\w+ +id 1000 and 2 more");
        assertThat(fixture.cli.runSuccessfully("status", "umbrella").stdout())
                .containsPattern("L3VPNSite umbrella.branch +link +100.64.0.4/30 +vpn-link");
        assertThat(Json.write(fixture.cli
                        .runSuccessfully("status", "umbrella", "--output", "json")
                        .parseJson()))
                .contains("{\"resource\":\"L3VPN umbrella\",\"field\":\"id\",\"value\":1000,\"pool\":\"vpn\"}");
    }

    /**
     * Writes the files of docs/tutorials/new-service-kind.md in document order, and asserts that {@code validate}
     * prints each documented output.
     */
    @Test
    void tutorialProducesDocumentedOutput() throws IOException {
        String tutorial = Files.readString(TestPaths.PROJECT_ROOT.resolve("docs/tutorials/new-service-kind.md"));
        Matcher codeBlockMatcher = Pattern.compile(
                        "(?s)(Append to )?`([\\w/.-]+)`:\n\n```\\w+\n(.*?)```|```text\n(.*?)```")
                .matcher(tutorial);
        int checkedOutputCount = 0;
        fixture.git.deletePath(TUNNEL_FILE);
        while (codeBlockMatcher.find()) {
            if (codeBlockMatcher.group(4) != null) {
                assertThat(runValidate().stdout()).endsWith(codeBlockMatcher.group(4));
                runValidate("--update-tests");
                checkedOutputCount++;
            } else {
                fixture.git.writeFile(
                        codeBlockMatcher.group(2),
                        (codeBlockMatcher.group(1) == null ? "" : fixture.git.readFile(codeBlockMatcher.group(2)))
                                + codeBlockMatcher.group(3));
            }
        }
        assertThat(checkedOutputCount).isGreaterThan(5);

        fixture.pushAndDeploy();
        assertThat(fixture.devices.readRunningConfig("edge03")).contains("\"address\":\"198.51.100.");
        assertThat(fixture.git.readManifests()).containsKey("zone1/apps/Application.argocd.firewall-bakery.yaml");
    }
}
