package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.runProcess;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.fixtures.Unchecked.callUnchecked;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Lists;
import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.simulator.gnmi.AuthenticationInterceptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Runs the commands of the CI pipelines and of the containerlab script against simulated devices. */
@Tag("external")
class ScriptsIT {
    private record GitLabPipeline(GitLabJob plan, GitLabJob translate) {}

    private record GitLabJob(List<String> script) {}

    private record GitHubWorkflow(Map<String, GitHubJob> jobs) {}

    private record GitHubJob(List<GitHubStep> steps) {}

    private record GitHubStep(Optional<String> run) {}

    private record Lab(Topology topology) {}

    private record Topology(Map<String, LabNode> nodes, List<Link> links) {}

    private record LabNode(@JsonProperty("mgmt-ipv4") String managementAddress, Map<String, String> env) {}

    private record Link(List<String> endpoints) {}

    private record NodeResource(NodeSpec spec) {}

    private record NodeSpec(
            @JsonProperty(value = "connectIP", required = true)
            String connectIp,

            @JsonProperty(value = "loopbackIP", required = true)
            String loopbackIp) {}

    @TempDir
    Path directory;

    private EndToEndFixture fixture;

    @BeforeEach
    void startFixture() {
        fixture = EndToEndFixture.startWithStarter(directory, TestPaths.STARTER_YANG);
    }

    @AfterEach
    void closeFixture() {
        fixture.close();
    }

    private CommandResult runShellScript(String script, Map<String, String> variables) {
        var builder =
                new ProcessBuilder("bash", "-eo", "pipefail", "-c", script).directory(fixture.git.workTree.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        builder.environment()
                .put(
                        "PATH",
                        installScript(
                                        "config-translator",
                                        CliProcess.buildCommandLine(fixture).stream()
                                                .map(argument -> "'" + argument + "'")
                                                .collect(Collectors.joining(" ", "exec ", " \"$@\"")))
                                + ":" + System.getenv("PATH"));
        return runProcess(builder);
    }

    /**
     * Writes an executable shell script {@code name} with {@code scriptBody}, and returns the directory to add to the
     * PATH.
     */
    private Path installScript(String name, String scriptBody) {
        Path binDirectory = directory.resolve("bin");
        callUnchecked(() -> Files.writeString(
                        Files.createDirectories(binDirectory).resolve(name), "#!/bin/sh\n" + scriptBody + "\n")
                .toFile()
                .setExecutable(true));
        return binDirectory;
    }

    private static String readJobScript(String pipeline, String job) {
        String path = "deploy/ci/" + pipeline + ".yml";
        if (pipeline.equals("gitlab-ci")) {
            GitLabPipeline jobs = readYaml(path, GitLabPipeline.class);
            return String.join("\n", (job.equals("plan") ? jobs.plan() : jobs.translate()).script());
        }
        return readYaml(path, GitHubWorkflow.class).jobs().get(job).steps().stream()
                .flatMap(step -> step.run().stream())
                .collect(Collectors.joining("\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"github-actions", "gitlab-ci"})
    void pipelinePlansPullRequestAndTranslatesMerge(String pipeline) throws IOException {
        var variables = new HashMap<>(Map.of(
                "OUT_REPO_PATH", fixture.git.deviceConfigsRepository.toString(),
                "CACHE_DIR", TestPaths.CACHE_DIRECTORY.toString(),
                "GITHUB_STEP_SUMMARY", directory.resolve("summary").toString()));
        fixture.git.writeFile("services/a.yaml", buildTunnelYaml("a", 5000, 1, "edge01", "edge02"));
        assertThat(runShellScript(readJobScript(pipeline, "plan"), variables).exitCode())
                .isOne();
        fixture.git.replaceInFile("services/a.yaml", "5000", "50");
        CommandResult planResult = runShellScript(readJobScript(pipeline, "plan"), variables);
        assertThat(planResult.exitCode()).as(planResult.stdout()).isZero();
        assertThat(planResult.stdout()).contains("1 service on 2 routers");
        assertThat(fixture.git.readManifests()).isEmpty();

        fixture.git.commitAndPush();
        variables.put("IN_REPO_PATH", fixture.git.servicesRepository.toString());
        assertThat(runShellScript(readJobScript(pipeline, "translate"), variables)
                        .exitCode())
                .isZero();
        assertThat(fixture.git.readManifests()).containsKey("zone0/service/edge01/service-a-edge01.yaml");
    }

    @Test
    void containerlabScriptProvisionsTunnelBeforePing() throws IOException {
        Path containerlabDirectory =
                Files.createDirectories(directory.resolve("containerlab/nodes")).getParent();
        Files.copy(TestPaths.PROJECT_ROOT.resolve("containerlab/tunnel"), containerlabDirectory.resolve("tunnel"));
        fixture.devices.authentication = new AuthenticationInterceptor("clab", "clab@123");
        for (String device : List.copyOf(fixture.devices.servers.keySet())) {
            fixture.startDevice(device, null);
            String nodeYaml =
                    Files.readString(TestPaths.PROJECT_ROOT.resolve("containerlab/nodes/" + device + ".yaml"));
            String simulatedNodeYaml = nodeYaml.replaceFirst("172\\.21\\.0\\.\\d+", "127.0.0.1")
                    .replace("57400", "" + fixture.devices.servers.get(device).getPort());
            assertThat(simulatedNodeYaml).contains("connectIP: 127.0.0.1\n");
            Files.writeString(containerlabDirectory.resolve("nodes/" + device + ".yaml"), simulatedNodeYaml);
        }
        fixture.devices.configureLoopbacks();
        installScript("docker", "echo docker \"$@\"");
        CommandResult result = runShellScript("bash ../containerlab/tunnel three-routers", Map.of());
        assertThat(result.exitCode()).as(result.stdout()).isZero();
        assertThat(result.stdout())
                .containsSubsequence(
                        "Up",
                        "client03",
                        "192.168.200.3/24",
                        "docker exec clab-three-routers-client01 ping -c 5 192.168.200.3");
        assertThat(List.of("edge01", "edge03"))
                .allSatisfy(device ->
                        assertThat(fixture.devices.readRunningConfig(device)).contains("GigabitEthernet0/0/0/2.200"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"two-routers", "three-routers"})
    void topologyMatchesNodesAndEachLinkHasOneSubnet(String name) {
        Topology topology =
                readYaml("containerlab/" + name + ".clab.yml", Lab.class).topology();
        Map<String, LabNode> nodes = topology.nodes();
        assertThat(nodes.keySet())
                .filteredOn(node -> node.startsWith("edge"))
                .isNotEmpty()
                .allSatisfy(device -> {
                    NodeSpec spec = readYaml("containerlab/nodes/" + device + ".yaml", NodeResource.class)
                            .spec();
                    assertThat(spec.connectIp()).isEqualTo(nodes.get(device).managementAddress());
                    assertThat(spec.loopbackIp())
                            .isEqualTo(nodes.get(device).env().get("LOOPBACK"));
                });
        assertThat(topology.links().stream()
                        .map(Link::endpoints)
                        .filter(endpoints -> endpoints.getLast().startsWith("edge")))
                .isNotEmpty()
                .allSatisfy(endpoints -> {
                    List<String> addresses = Lists.transform(
                            endpoints,
                            endpoint -> nodes.get(endpoint.substring(0, endpoint.indexOf(':')))
                                    .env()
                                    .get("PORT" + endpoint.charAt(endpoint.length() - 1)));
                    assertThat(addresses.getLast())
                            .isEqualTo(addresses.getFirst().replaceFirst("\\.1$", ".2"))
                            .isNotEqualTo(addresses.getFirst());
                });
    }

    private static <T> T readYaml(String path, Class<T> type) {
        return YAMLMapper.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build()
                .readValue(TestPaths.PROJECT_ROOT.resolve(path), type);
    }
}
