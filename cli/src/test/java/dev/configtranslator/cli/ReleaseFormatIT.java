package dev.configtranslator.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Compatibility with the state and the JSON output of release 0.1.0. See {@code release-0.1.0/README.md}. */
@Isolated("Redirects all gRPC channels of the JVM")
class ReleaseFormatIT {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final String INTERFACES = "/Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration";
    private static final String EDGE03_RECORD = "configurations/b/edge03/";

    /** The conflict, the halted rollout and the unreachable edge06 each fail a reconcile. */
    private static final int RECONCILE_EXIT_CODE = 1;

    @TempDir
    static Path cacheDirectory;

    private ReleaseFixture fixture;

    /** {@code statusCode} is the exit code of a command, or the HTTP status of an API path. */
    private record GoldenCase(String name, int statusCode, String request) {
        static List<GoldenCase> readCases(String fileName) throws IOException {
            return Files.readAllLines(ReleaseFixture.RESOURCES.resolve(fileName)).stream()
                    .map(line -> line.split("\t", 3))
                    .map(columns -> new GoldenCase(columns[0], Integer.parseInt(columns[1]), columns[2]))
                    .toList();
        }

        List<String> findDifferences(JsonNode actual) {
            JsonNode expected = JSON.readTree(ReleaseFixture.RESOURCES.resolve("json/" + name + ".json"));
            return GoldenJson.findDifferences(expected, actual).stream()
                    .map(difference -> name + ".json#" + difference)
                    .toList();
        }
    }

    @BeforeEach
    void restoreFixture(@TempDir Path directory) throws Exception {
        fixture = new ReleaseFixture(directory, cacheDirectory);
        fixture.startSimulator();
    }

    @AfterEach
    void closeFixture() {
        fixture.close();
    }

    @Test
    void matchesGoldenOutputOfReadOnlyCommands() throws IOException {
        String statusCommit = fixture.getCommitId(ReleaseFixture.STATUS_BRANCH);

        assertGoldenOutput("queries.tsv");

        assertThat(fixture.getCommitId(ReleaseFixture.STATUS_BRANCH)).isEqualTo(statusCommit);
        assertThat(fixture.listWrittenDevices()).isEmpty();
    }

    @Test
    void matchesGoldenOutputOfUpdatingCommands() throws IOException {
        assertGoldenOutput("updates.tsv");
        // The values depend on the directory and on the current starter, so init has no golden file.
        assertThat(fixture.runCommand("init $WORK_TREE/starter", 0).parseJson().propertyNames())
                .containsSubsequence("folder", "files");
    }

    @Test
    void matchesGoldenResponsesOfWebApi() throws Exception {
        String baseUrl = fixture.startDaemon();
        var differences = new ArrayList<String>();
        try (var client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            for (GoldenCase golden : GoldenCase.readCases("api.tsv")) {
                HttpResponse<String> response = client.send(
                        HttpRequest.newBuilder(URI.create(baseUrl + golden.request()))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
                assertThat(response.statusCode())
                        .as("HTTP status of %s: %s", golden.request(), response.body())
                        .isEqualTo(golden.statusCode());
                differences.addAll(golden.findDifferences(JSON.readTree(response.body())));
            }
        }
        assertThat(differences).isEmpty();
    }

    @Test
    void translatesWithoutCommitOrNewProblem() throws IOException {
        String outputCommit = fixture.getCommitId("main");

        for (String command : List.of("immediate", "immediate --full")) {
            JsonNode result = fixture.runCommand(command, 0).parseJson();

            assertThat(result.get("problems").findValuesAsString("severity"))
                    .as(command)
                    .containsExactly("warning", "warning", "warning");
            assertThat(fixture.getCommitId("main")).as(command).isEqualTo(outputCommit);
        }
    }

    @Test
    void publishesForArgoCdWithoutCommit() throws IOException {
        String outputCommit = fixture.getCommitId("argocd");

        fixture.runCommand("immediate --in-branch=argocd --out-branch=argocd", 0);
        fixture.runCommand("immediate --in-branch=argocd --out-branch=argocd --full", 0);

        assertThat(fixture.getCommitId("argocd")).isEqualTo(outputCommit);
    }

    @Test
    void reconcilesWithoutSetAndKeepsRecords() throws IOException {
        Map<String, String> before = fixture.readStatusFiles();

        JsonNode result = fixture.runCommand("reconcile", RECONCILE_EXIT_CODE).parseJson();

        assertThat(fixture.listWrittenDevices()).isEmpty();
        assertThat(result.findValues("sets")).hasSize(5).allMatch(JsonNode::isEmpty);
        Map<String, String> after = fixture.readStatusFiles();
        before.forEach((path, text) -> {
            if (path.contains("/applied/") || path.startsWith("rollouts/") || path.endsWith("/pauses.json")) {
                assertThat(after.get(path)).as(path).isEqualTo(text);
            } else if (path.endsWith("/router.json")) {
                assertThat(after).containsKey(path);
                assertThat(GoldenJson.findDifferences(parseOwnership(text), parseOwnership(after.get(path))))
                        .as(path)
                        .isEmpty();
            }
        });
        // The in-doubt transaction had been committed, so its Config is now recorded as applied.
        assertThat(before.keySet()).anyMatch(path -> path.startsWith(EDGE03_RECORD + "intents/"));
        assertThat(after.keySet())
                .contains(EDGE03_RECORD + "applied/service/in-doubt.yaml")
                .noneMatch(path -> path.startsWith(EDGE03_RECORD + "intents/"));
        assertThat(getServiceState("in-doubt")).isEqualTo("Applied");
        assertThat(getServiceState("paused")).isEqualTo("Paused");
        assertThat(fixture.runCommand("rollout", 0).parseJson().findValuesAsString("phase"))
                .containsExactly("halted");
    }

    @Test
    void allocatesFromStoredPoolCursors() throws Exception {
        // A blocked service is evaluated again in each run, and would consume the next values first.
        Files.delete(fixture.getWorkTree().resolve("services/duplicate.yaml"));
        Files.writeString(fixture.getWorkTree().resolve("services/new.yaml"), """
                apiVersion: config-translator.dev/v1alpha1
                kind: L3VPN
                metadata: {name: new}
                spec:
                  sites: [{name: office, deviceName: edge03, interface: Gi0/0/0/3, vlan: 400}]
                """);
        fixture.pushWorkTree();

        translateAndReconcile();

        // The deleted L3VPN green released the id 1002 and two prefixes, which are lower than the cursors.
        assertThat(fixture.readRunningConfig("edge03").toString()).contains("\"vpn-1004\"", "\"100.64.0.29\"");
        assertThat(fixture.listWrittenDevices()).containsExactly("edge03");
    }

    @Test
    void deletesOnlyOwnedConfigAndRestoresPreexistingValues() throws Exception {
        JsonNode expectedEdge01 = fixture.readRunningConfig("edge01");
        ObjectNode overwritten =
                (ObjectNode) expectedEdge01.at(INTERFACES).get(findIndex(expectedEdge01, "GigabitEthernet0/0/0/1"));
        overwritten.put("description", "preexisting description").remove("shutdown");
        JsonNode expectedEdge02 = fixture.readRunningConfig("edge02");
        // Loopback7 of the adopted service is owned. Loopback8 of the released service is not.
        ((ArrayNode) expectedEdge02.at(INTERFACES)).remove(findIndex(expectedEdge02, "Loopback7"));
        for (String service : List.of("overwrite", "adopted", "released")) {
            Files.delete(fixture.getWorkTree().resolve("services/" + service + ".yaml"));
        }
        fixture.pushWorkTree();

        translateAndReconcile();

        assertThat(fixture.readRunningConfig("edge01")).isEqualTo(expectedEdge01);
        assertThat(fixture.readRunningConfig("edge02")).isEqualTo(expectedEdge02);
        assertThat(fixture.listWrittenDevices()).containsExactly("edge01", "edge02");
    }

    @Test
    void endsHaltedRolloutWhenChangeIsReverted() throws Exception {
        fixture.revertCommit("Break the pseudowire ids");

        translateAndReconcile();

        assertThat(fixture.runCommand("rollout", 0).parseJson().get("rollouts")).isEmpty();
        assertThat(List.of(getServiceState("alpha"), getServiceState("beta"))).containsOnly("Applied");
        assertThat(fixture.listWrittenDevices()).isEmpty();
    }

    private void assertGoldenOutput(String fileName) throws IOException {
        var differences = new ArrayList<String>();
        for (GoldenCase golden : GoldenCase.readCases(fileName)) {
            differences.addAll(golden.findDifferences(
                    fixture.runCommand(golden.request(), golden.statusCode()).parseJson()));
        }
        assertThat(differences).isEmpty();
    }

    private void translateAndReconcile() {
        fixture.runCommand("immediate", 0);
        fixture.runCommand("reconcile", RECONCILE_EXIT_CODE);
    }

    private String getServiceState(String service) {
        return fixture.runCommand("status " + service, 0)
                .parseJson()
                .at("/services/0/state")
                .asString();
    }

    /** Returns the fields of a {@code router.json} that identify the device and record what is owned on it. */
    private static JsonNode parseOwnership(String recordJson) {
        return ((ObjectNode) JSON.readTree(recordJson))
                .retain("format", "name", "zone", "endpoint", "found", "leftovers", "released", "secrets");
    }

    private static int findIndex(JsonNode runningConfig, String interfaceName) {
        List<String> names = runningConfig.at(INTERFACES).findValuesAsString("interface-name");
        assertThat(names).contains(interfaceName);
        return names.indexOf(interfaceName);
    }
}
