package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static dev.configtranslator.fixtures.Unchecked.callUnchecked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.TeamTranslators;
import dev.configtranslator.model.document.DocumentNodes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("external")
@ExtendWith(EndToEndExtension.class)
class GiteaIT {
    private static final AtomicInteger REPOSITORY_COUNTER = new AtomicInteger();

    private EndToEndFixture fixture;

    private static Gitea gitea;

    private String servicesRepositoryName;
    private String deviceConfigsRepositoryName;

    @BeforeAll
    static void startGitea(@TempDir Path directory) throws IOException, InterruptedException {
        gitea = new Gitea(directory);
    }

    @AfterAll
    static void stopGitea() {
        gitea.close();
    }

    @BeforeEach
    void useGitea() {
        servicesRepositoryName = "services" + REPOSITORY_COUNTER.incrementAndGet();
        deviceConfigsRepositoryName = "output" + REPOSITORY_COUNTER.get();
        fixture.useRemoteRepositories(
                gitea.createRepository(servicesRepositoryName),
                gitea.createRepository(deviceConfigsRepositoryName),
                Gitea.USER,
                Gitea.PASSWORD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "form"})
    void pushTriggersWebhookThatConfiguresDevice(String contentType) {
        fixture.git.commitAndPush();
        fixture.cli.environment.put("WEBHOOK_SECRET", "hook-secret");
        try (var server = new CliProcess(fixture, "server", "--reconcile", "--interval", "1h")) {
            server.waitUntil(() -> fixture.devices.readRunningConfig("edge01").contains("desc1"));
            gitea.addWebhook(servicesRepositoryName, server.getUrl("/webhook"), "hook-secret", contentType);

            fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "by webhook");
            fixture.git.commitAndPush();

            server.waitUntil(() -> fixture.devices.readRunningConfig("edge01").contains("by webhook"));
            assertThat(server.readLog()).doesNotContain(Gitea.PASSWORD, "error");
        }
    }

    @Test
    void acceptsBurstOfWebhooksAndTranslatesNewestCommit() {
        fixture.git.commitAndPush();
        try (var server = new CliProcess(fixture, "server", "--interval", "1h");
                ExecutorService executor = Executors.newFixedThreadPool(20)) {
            server.waitUntil(() -> server.sendGet("/readyz").statusCode() == 200);
            var statusCodes = new ArrayList<CompletableFuture<Integer>>();
            for (int iteration = 0; iteration < 4; iteration++) {
                fixture.git.writeFile(TUNNEL_FILE, buildTunnelYaml("a", 300 + iteration, 120, "edge01", "edge02"));
                fixture.git.commitAndPush();
                IntStream.range(0, 50)
                        .forEach(_ -> statusCodes.add(CompletableFuture.supplyAsync(
                                () -> server.postWebhook(new byte[100], "X-Gitea-Event", "push"), executor)));
            }

            assertThat(statusCodes.stream().map(CompletableFuture::join))
                    .hasSize(200)
                    .containsOnly(202);
            server.waitUntil(() -> fixture.git
                    .readManifests()
                    .get("zone0/service/edge01/service-a-edge01.yaml")
                    .contains("2.303"));
            assertThat(server.readMetric(
                            "config_translator_runs_seconds_count{loop=\"translate\",outcome=\"success\"}"))
                    .isLessThan(100);
        }
    }

    @Test
    void eightConcurrentTranslatorsAllPush() {
        TeamTranslators.writeTeams(fixture.git);
        fixture.git.commitAndPush();

        assertThat(TeamTranslators.runConcurrently(teamIndex -> fixture.cli.run(
                        "immediate",
                        "--translators-subpath",
                        "translators/team" + teamIndex,
                        "--internaldb-subpath",
                        "translator-db/team" + teamIndex)))
                .allSatisfy(result ->
                        assertThat(result.exitCode() + result.stderr()).isEqualTo("0"));
        assertThat(fixture.git.readManifests()).hasSize(6 + 2 + 7);
    }

    @Test
    void randomlyKilledRunsProduceSameManifestsAsUninterruptedRun() throws InterruptedException {
        var random = new Random(4);
        fixture.git.deletePath(TUNNEL_FILE);
        fixture.cli.environment.put(
                "CACHE_DIR", fixture.directory.resolve("killed").toString());
        for (int iteration = 1; iteration <= 8; iteration++) {
            fixture.git.addTunnels(40 * iteration);
            fixture.git.deletePath("services/t" + (1 + random.nextInt(40)) + ".yaml");
            fixture.git.commitAndPush();
            try (var poller = new CliProcess(fixture, "polling", "--reconcile")) {
                poller.getUrl("/");
                poller.process.waitFor(random.nextInt(3000), TimeUnit.MILLISECONDS);
            }
        }
        fixture.cli.runSuccessfully("immediate", "--reconcile");
        Map<String, String> manifestsAfterKills = fixture.git.readManifests();

        fixture.git.deletePath("services");
        fixture.git.commitAndPush("All go\n\nAllow-Mass-Delete: 999");
        fixture.cli.runSuccessfully("immediate", "--reconcile");
        assertThat(fixture.devices.readRunningConfig("edge01") + fixture.devices.readRunningConfig("edge02"))
                .isEqualTo("{}{}");

        callUnchecked(() -> fixture.git
                .client
                .revert()
                .include(fixture.git.client.getRepository().resolve("HEAD"))
                .call());
        fixture.git.commitAndPush();
        fixture.useRemoteRepositories(
                fixture.cli.environment.get("IN_REPO_PATH"),
                gitea.createRepository(deviceConfigsRepositoryName + "-undisturbed"),
                Gitea.USER,
                Gitea.PASSWORD);
        fixture.cli.runSuccessfully("immediate");
        assertThat(manifestsAfterKills).hasSizeGreaterThan(600).isEqualTo(fixture.git.readManifests());
    }

    @Test
    void reportsServerMessageWhenBranchIsProtected() {
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        gitea.postApiRequest(
                "repos/" + Gitea.USER + "/" + deviceConfigsRepositoryName + "/branch_protections",
                DocumentNodes.createMapping("rule_name", "main", "enable_push", false));
        fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
        fixture.git.commitAndPush();

        assertFails(fixture.cli.run("immediate"), 3, "rejected the push", "protected branch");
    }

    @Test
    void usesCredentialsPerRepositoryAndNeverPrintsTokens() {
        fixture.git.commitAndPush();
        String readToken = createToken("read:repository");
        String writeToken = createToken("write:repository");
        fixture.cli.environment.putAll(Map.of("GIT_USERNAME", "", "GIT_PASSWORD", readToken));
        CommandResult rejectedResult = fixture.cli.run("immediate", "--verbose");
        assertThat(rejectedResult.exitCode()).isEqualTo(3);
        assertThat(rejectedResult.toString())
                .contains("OUT_REPO_PATH", "credentials were rejected")
                .doesNotContain(readToken);

        fixture.cli.environment.put("OUT_GIT_PASSWORD", writeToken);
        fixture.cli.runSuccessfully("immediate");

        fixture.cli.environment.keySet().removeIf(name -> name.contains("GIT_"));
        assertFails(fixture.cli.run("immediate"), 3, "credentials were rejected");
        fixture.cli.environment.computeIfPresent("IN_REPO_PATH", (_, url) -> url.replace("//", "//" + readToken + "@"));
        fixture.cli.environment.computeIfPresent(
                "OUT_REPO_PATH", (_, url) -> url.replace("//", "//ci:" + writeToken + "@"));
        fixture.cli.runSuccessfully("immediate");
        assertThat(fixture.cli
                        .run("immediate", "--in-branch", "none", "--verbose")
                        .toString())
                .contains("IN_BRANCH")
                .doesNotContain(readToken, writeToken);
    }

    private String createToken(String scope) {
        return gitea.postApiRequest(
                        "users/" + Gitea.USER + "/tokens",
                        DocumentNodes.createMapping("name", servicesRepositoryName + scope, "scopes", List.of(scope)))
                .getText("sha1");
    }

    @Test
    void usesPrivateCaAndProxyForGitButNoProxyForDevices() throws IOException {
        fixture.git.commitAndPush();
        Path caFile = fixture.directory.resolve("ca.pem");
        try (TcpProxy tlsTerminator = TcpProxy.startTlsTerminator(gitea.port, caFile);
                TcpProxy proxy = TcpProxy.startHttpProxy(tlsTerminator.getPort(), "proxy:p@ss")) {
            String tlsAddress = "127.0.0.1:" + tlsTerminator.getPort();
            fixture.cli.environment.replaceAll(
                    (_, value) -> value.replace("http://127.0.0.1:" + gitea.port, "https://" + tlsAddress));
            assertFails(fixture.cli.run("immediate"), 3, "GIT_CA_FILE");

            String proxyUrl = "http://proxy:p%40ss@127.0.0.1:" + proxy.getPort();
            fixture.cli.environment.putAll(Map.of(
                    "GIT_CA_FILE",
                    caFile.toString(),
                    "HTTPS_PROXY",
                    proxyUrl,
                    "http_proxy",
                    proxyUrl,
                    "ALL_PROXY",
                    proxyUrl));
            // Needs a new process: the JDK decides at its first connection whether Basic authentication to a proxy is
            // allowed, and the test JVM has already connected.
            try (var cliProcess = new CliProcess(fixture, "immediate", "--reconcile")) {
                assertThat(cliProcess.waitForExit()).as(cliProcess.readLog()).isZero();
            }
            assertThat(fixture.devices.readRunningConfig("edge01")).contains("desc1");
            assertThat(proxy.requestLines).isNotEmpty().containsOnly("CONNECT " + tlsAddress + " HTTP/1.1");

            proxy.requestLines.clear();
            fixture.cli.environment.put("no_proxy", "example.com, 127.0.0.0/8");
            fixture.cli.runSuccessfully("immediate");
            assertThat(proxy.requestLines).isEmpty();
        }
    }
}
