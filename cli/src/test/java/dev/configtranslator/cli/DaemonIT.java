package dev.configtranslator.cli;

import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.document.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EndToEndExtension.class)
class DaemonIT {
    private static final String SUCCESSFUL_RUNS_METRIC =
            "config_translator_runs_seconds_count{loop=\"translate\",outcome=\"success\"}";

    private EndToEndFixture fixture;

    @Test
    void serverRunsAtStartupAndOnWebhookAndShutsDownCleanly() {
        fixture.git.commitAndPush();
        fixture.cli.environment.putAll(Map.of("WEBHOOK_SECRET", "hook-secret", "LOG_FORMAT", "json"));
        try (var server = new CliProcess(fixture, "server", "--reconcile")) {
            server.waitUntil(() -> fixture.devices.readRunningConfig("edge02").contains("desc1"));
            server.waitUntil(() -> server.sendGet("/readyz").statusCode() == 200);
            fixture.git.replaceInFile(TUNNEL_FILE, "desc1", "desc2");
            fixture.git.writeFile("services/bad.yaml", "{");
            fixture.git.commitAndPush();

            assertThat(server.postWebhook(new byte[0], "Authorization", "Bearer wrong"))
                    .isEqualTo(401);
            assertThat(server.postWebhook(new byte[1], "X-Other", "none")).isEqualTo(401);
            assertThat(server.readMetric(SUCCESSFUL_RUNS_METRIC)).isEqualTo(1);
            assertThat(server.postWebhook(new byte[0], "Authorization", "Bearer hook-secret"))
                    .isEqualTo(202);
            server.waitUntil(() -> fixture.devices.readRunningConfig("edge02").contains("desc2"));
            assertThat(server.readMetric("config_translator_problems{code=\"bad_file\"}"))
                    .isEqualTo(1);
            assertThat(server.readMetric("config_translator_last_success_timestamp_seconds{loop=\"translate\"}"))
                    .isPositive();

            server.process.destroy();
            assertThat(server.waitForExit()).isZero();
            assertThat(server.readLog()).doesNotContain("secret");
            assertThat(server.readLog()
                            .lines()
                            .map(line -> Json.read(line).asMapping("a log line").getText("message")))
                    .contains("sent a Set")
                    .endsWith("stopped");
        }
    }

    @Test
    void pollerRecoversFromFailuresAndReportsBlockedMassDelete() throws IOException {
        fixture.git.addTunnels(9);
        try (var poller = new CliProcess(fixture, "polling", "--interval", "100ms")) {
            poller.waitUntil(() -> poller.readMetric("config_translator_consecutive_failures") >= 2);
            assertThat(List.of(
                            poller.sendGet("/healthz").statusCode(),
                            poller.sendGet("/readyz").statusCode()))
                    .containsExactly(200, 503);
            assertThat(poller.postWebhook(new byte[0], "X-Other", "none")).isEqualTo(404);

            fixture.git.commitAndPush();
            poller.waitUntil(() -> poller.sendGet("/readyz").statusCode() == 200);

            // A poll that finds no new source commit does not access the device-configs repository.
            Path movedRepository = Files.move(fixture.git.deviceConfigsRepository, fixture.directory.resolve("away"));
            double runCount = poller.readMetric(SUCCESSFUL_RUNS_METRIC);
            poller.waitUntil(() -> poller.readMetric(SUCCESSFUL_RUNS_METRIC) > runCount + 3);
            Files.move(movedRepository, fixture.git.deviceConfigsRepository);

            fixture.git.deletePath("services");
            fixture.git.commitAndPush();
            poller.waitUntil(() -> poller.readMetric("config_translator_held_services") == 10);
        }
    }

    @Test
    void watchAppliesNewCommitsAndRepairsDrift() {
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        try (var watcher =
                new CliProcess(fixture, "reconcile", "--watch", "--interval", "100ms", "--sweep-interval", "300ms")) {
            watcher.waitUntil(() -> fixture.devices.readRunningConfig("edge01").contains("desc1"));
            fixture.devices
                    .getDevice("edge01")
                    .mergeConfig(Json.read(
                            fixture.devices.readRunningConfig("edge01").replace("desc1", "drift")));
            watcher.waitUntil(() -> fixture.devices.readRunningConfig("edge01").contains("desc1"));

            fixture.git.deletePath(TUNNEL_FILE);
            fixture.git.commitAndPush();
            fixture.cli.runSuccessfully("immediate");
            watcher.waitUntil(() -> fixture.devices.readRunningConfig("edge01").equals("{}")
                    && watcher.readMetric("config_translator_routers{state=\"applied\"}") == 3);
            assertThat(watcher.readMetric("cache_size{cache=\"manifests\"}")).isPositive();
        }
    }

    @Test
    void ignoresUserGitConfiguration() throws IOException {
        fixture.git.commitAndPush();
        Files.writeString(fixture.directory.resolve(".gitconfig"), """
                [commit]
                gpgsign = true
                [core]
                autocrlf = true
                [url "/nowhere"]
                insteadOf = %s
                pushInsteadOf = %s
                """.formatted(
                        fixture.git.servicesRepository, fixture.git.deviceConfigsRepository));
        fixture.cli.environment.put("GIT_DIR", "/nowhere");

        try (var cliProcess = new CliProcess(fixture, "immediate")) {
            assertThat(cliProcess.waitForExit()).as(cliProcess::readLog).isZero();
        }
        assertThat(fixture.git.readManifests().values()).hasSize(8).noneMatch(text -> text.contains("\r"));
    }

    @Test
    void omitsKubeconfigContentFromParseError() throws IOException {
        Path file = Files.writeString(fixture.directory.resolve("kubeconfig"), "users:\n- user:\n    token: \"t0ken\n");
        fixture.cli.environment.putAll(Map.of("KUBERNETES", "true", "KUBECONFIG", file.toString()));
        try (var poller = new CliProcess(fixture, "polling")) {
            assertThat(poller.waitForExit()).isEqualTo(2);
            assertThat(poller.readLog()).contains("KUBECONFIG").doesNotContain("t0ken");
        }
    }
}
