package dev.configtranslator.daemon.web;

import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.reconciler.fixture.FleetFixture.TUNNEL_FILE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.fixtures.Polling;
import dev.configtranslator.model.document.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebViewTest {
    private GitFleetFixture fleet;

    @BeforeEach
    void createFixture(@TempDir Path directory) {
        fleet = new GitFleetFixture(directory);
    }

    @AfterEach
    void closeFixture() {
        fleet.close();
    }

    private static Map<String, String> getServiceOutcomes(ApiServer server, String commit) {
        return server.getJson("commits/" + commit).getMappings("services").stream()
                .collect(Collectors.toMap(
                        service -> service.getText("service"),
                        service -> service.getText("outcome") + " " + service.getText("code", "-")));
    }

    @Test
    void reportsOutcomeOfEachServiceForSourceCommit() {
        fleet.deploySuccessfully();
        fleet.replaceInFile(TUNNEL_FILE, "desc1", "draft");
        String supersededCommit = fleet.pushWorkingCopy();
        fleet.replaceInFile(TUNNEL_FILE, "draft", "desc2");
        String descriptionCommit = fleet.pushWorkingCopy();
        fleet.writeFile("services/twin.yaml", buildTunnelYaml("twin", 200, 121, "edge01", "edge02"));
        fleet.devices.setDescriptionOutOfBand("edge01", "GigabitEthernet0/0/0/2.202", "unmanaged");
        fleet.writeFile("services/c.yaml", buildTunnelYaml("c", 202, 122, "edge01", "edge02"));
        fleet.writeFile("services/d.yaml", buildTunnelYaml("d", 203, 123, "edge01", "edge03"));
        fleet.writeFile("services/bad.yaml", "{");
        String newServicesCommit = fleet.pushWorkingCopy();
        fleet.faults.unreachableDevices.add("edge03");
        fleet.runTranslator();
        fleet.reconciler.reconcilePending();

        try (var server = new ApiServer(fleet, "")) {
            assertThat(getServiceOutcomes(server, descriptionCommit.substring(0, 8)))
                    .isEqualTo(Map.of("L2Tunnel a", "applied -"));
            assertThat(getServiceOutcomes(server, supersededCommit)).isEqualTo(Map.of("L2Tunnel a", "superseded -"));
            assertThat(getServiceOutcomes(server, newServicesCommit))
                    .isEqualTo(Map.of(
                            "L2Tunnel twin",
                            "failed blocked",
                            "L2Tunnel c",
                            "failed conflict",
                            "L2Tunnel d",
                            "pending unreachable",
                            "File services/bad.yaml",
                            "failed bad_file"));
            assertThat(server.getJson("commits/abcdef0").getText("code")).isEqualTo("not_translated");

            fleet.replaceInFile(TUNNEL_FILE, "desc2", "desc3");
            String laterCommit = fleet.pushWorkingCopy();
            fleet.runTranslator();
            // Makes the cached status stale. A request does not wait for a slow refresh.
            fleet.clock.advanceTime(Duration.ofMinutes(1));
            Polling.waitUntil(
                    () -> Json.write(server.getJson("commits/" + laterCommit)),
                    () -> getServiceOutcomes(server, laterCommit).equals(Map.of("L2Tunnel a", "pending waiting")));
            assertThat(getServiceOutcomes(server, descriptionCommit)).isEqualTo(Map.of("L2Tunnel a", "superseded -"));
            assertThat(server.getJson("source/a").getText("text")).contains("desc3");
        }
    }

    @Test
    void paginatesAndFiltersLists() {
        fleet.addTunnels(60);
        fleet.deploySuccessfully();
        try (var server = new ApiServer(fleet, "")) {
            assertThat(server.getJson("services").getMappings("services")).hasSize(50);
            assertThat(server.getJson("services?offset=50").getMappings("services"))
                    .hasSize(11);
            assertThat(server.getJson("services?q=T5+zone0&health=down").getText("total"))
                    .isEqualTo("11");
            assertThat(server.getJson("services?router=edge03").getText("total"))
                    .isEqualTo("0");
            assertThat(server.getJson("routers?zone=zone1").getMappings("routers"))
                    .extracting(device -> device.getText("name"))
                    .containsExactly("edge03");
            assertThat(server.getJson("routers/edge01/blame?q=2.200%5D/desc").getMappings("leaves"))
                    .extracting(leaf -> leaf.getMapping("owner").getText("service"))
                    .containsExactly("L2Tunnel a");
            assertThat(Stream.of(
                                    "services?limit=0",
                                    "services?state=fine",
                                    "services/nope",
                                    "routers/nope",
                                    "history/nope",
                                    "nope")
                            .map(path -> server.getJson(path).getText("code")))
                    .containsExactly("bad_request", "bad_request", "not_found", "not_found", "not_found", "not_found");
        }
    }

    @Test
    void rejectsProxiedRequestIfNoTokenIsSet() {
        try (var server = new ApiServer(fleet, "")) {
            assertThat(server.getStatusCode("/", "Accept", "*/*")).isEqualTo(200);
            assertThat(server.getStatusCode("/api/v1/summary", "X-Forwarded-For", "192.0.2.1"))
                    .isEqualTo(403);
        }
    }

    @Test
    void requiresTokenForViewAndApiButNotForProbes() {
        fleet.translateSuccessfully();
        String basicAuthorization = "Basic " + BaseEncoding.base64().encode("noc:view-secret".getBytes(UTF_8));

        try (var server = new ApiServer(fleet, "view-secret")) {
            for (String path : List.of("/", "/view/main.js", "/api/v1/summary")) {
                assertThat(Stream.of("None", "Bearer other-secret", "Bearer view-secret", basicAuthorization)
                                .map(authorization -> server.getStatusCode(path, "Authorization", authorization)))
                        .containsExactly(401, 401, 200, 200);
            }
            assertThat(server.getStatusCode("/healthz", "Accept", "*/*")).isEqualTo(200);
        }
    }
}
