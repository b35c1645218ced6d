package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.runProcess;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Scalar;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EndToEndExtension.class)
class ValidateIT {

    private EndToEndFixture fixture;

    @Test
    void reportsAllErrorsInEachOutputFormat() {
        assertThat(fixture.cli
                        .runSuccessfully("validate", fixture.git.workTree.toString())
                        .stdout())
                .isEqualTo("3 translator tests run, 7 resources checked, no errors\n");
        fixture.git.writeFile("services/b,%.yaml", buildTunnelYaml("b", 5000, 1, "edge01", "edge01"));
        fixture.git.writeFile("services/c.yaml", "a: 1\na: 2\n");
        fixture.git.writeFile("translators/unused.j2", "\n{{ loop.index }}");

        CommandResult textResult = fixture.cli.run("validate", fixture.git.workTree.toString());

        assertThat(textResult.exitCode()).isEqualTo(1);
        assertThat(textResult.stdout().lines().map(line -> line.substring(0, line.indexOf(' '))))
                .containsExactly("services/b,%.yaml:6:", "services/c.yaml:2:", "translators/unused.j2:2:", "8");
        assertThat(fixture.cli
                        .run("validate", fixture.git.workTree.toString(), "--output", "github")
                        .stdout())
                .startsWith("::error file=services/b%2C%25.yaml,line=6::L2Tunnel b: ");
        assertThat(fixture.cli
                        .run("validate", fixture.git.workTree.toString(), "--output", "json")
                        .parseJson()
                        .getMappings("problems"))
                .extracting(problem -> problem.getText("code"))
                .containsExactly("failed", "bad_file", "bad_file");
    }

    @Test
    void preservesScalarTextFromServiceFileToDevice() {
        List<String> yamlScalars = List.of(
                "7.10",
                "64512.100",
                "010",
                "NO",
                "1e3",
                "64512:10",
                "'a: b # \"c\" {{ d }} ../[e] é +argocd:skip-file-rendering'");
        for (int index = 0; index < yamlScalars.size(); index++) {
            fixture.git.writeFile(
                    "services/s" + index + ".yaml",
                    buildTunnelYaml("s" + index, 300 + index, 300 + index, "edge01", "edge02")
                            .replace("desc1", yamlScalars.get(index)));
        }
        fixture.pushAndDeploy();

        String runningConfig = fixture.devices.readRunningConfig("edge01");
        assertThat(yamlScalars)
                .allSatisfy(yamlScalar -> assertThat(runningConfig)
                        .contains("\"description\":"
                                + Json.write(Scalar.of(CharMatcher.is('\'').trimFrom(yamlScalar)))));
    }

    /** Runs in a separate JVM to limit the heap to 256 MB. */
    @Test
    void acceptsLargeFileAndRejectsFilesOverLimitsWithSmallHeap() {
        String entries = IntStream.range(0, 50_000)
                .mapToObj(i ->
                        "    - {active: act, interface-name: Loopback" + i + ", description: a line of a long list}\n")
                .collect(Collectors.joining());
        fixture.git.writeFile("services/large.yaml", """
                apiVersion: config.sdcio.dev/v1alpha1
                kind: Config
                metadata: {name: large, labels: {config.sdcio.dev/targetName: edge01}}
                spec:
                  priority: 10
                  config:
                  - path: /interface-configurations/interface-configuration
                    value:
                """ + entries);
        fixture.git.writeFile("services/size.yaml", "a: " + "x".repeat(17 << 20));
        fixture.git.writeFile("services/values.yaml", "[" + "{a: b},".repeat(2_000_000) + "]");
        fixture.git.writeFile("services/nesting.json", "[".repeat(1 << 20));
        fixture.git.writeFile(
                "services/aliases.yaml", "a: &a " + "x".repeat(1 << 20) + "\nb: [" + "*a,".repeat(10_000) + "]");

        CommandResult result = runProcess(List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "validate",
                fixture.git.workTree.toString(),
                "--cache-dir",
                TestPaths.CACHE_DIRECTORY.toString()));

        assertThat(entries.length()).isGreaterThan(4_000_000);
        assertThat(result.stdout().lines())
                .as(result.stdout())
                .hasSize(5)
                .filteredOn(line -> line.contains("the limit of"))
                .hasSize(4);
    }

    @Test
    void showsProgressOfLongRunOnlyOnTerminal() {
        fixture.git.writeFile("services/long.yaml", "#" + "x".repeat(1 << 20) + "\n");
        fixture.git.writeFile("services/longer.yaml", "#" + "x".repeat(1 << 20) + "\n");
        var stderr = new StringWriter();
        var terminalContext = new CommandContext(
                Map.copyOf(fixture.cli.environment),
                new PrintWriter(new StringWriter()),
                new PrintWriter(stderr),
                true);

        assertThat(Cli.run(terminalContext, "validate", fixture.git.workTree.toString()))
                .isZero();
        assertThat(stderr.toString()).contains("Translating", "100%").endsWith(" \r");
        assertThat(fixture.cli
                        .runSuccessfully("validate", fixture.git.workTree.toString())
                        .stderr())
                .isEmpty();
    }
}
