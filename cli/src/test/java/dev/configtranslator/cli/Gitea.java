package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.findExecutable;
import static dev.configtranslator.fixtures.ExternalPrograms.runProcess;
import static dev.configtranslator.fixtures.LoopbackPorts.findUnusedPort;
import static dev.configtranslator.fixtures.LoopbackPorts.isListening;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.CommandResult;
import dev.configtranslator.fixtures.Polling;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.testcontainers.Testcontainers;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** A real Gitea server: a local process if {@code gitea} is on the PATH, otherwise a container. */
final class Gitea implements AutoCloseable {
    static final String USER = "dev";
    static final String PASSWORD = "gitea-pass-w0rd";

    private static final List<String> CREATE_USER_ARGUMENTS = List.of(
            "admin",
            "user",
            "create",
            "--admin",
            "--username",
            USER,
            "--password",
            PASSWORD,
            "--email",
            "dev@example.com",
            "--must-change-password=false");
    private static final int CONTAINER_PORT = 3000;

    final int port;

    private final Process process;
    private final GenericContainer<?> container;

    Gitea(Path directory) throws IOException, InterruptedException {
        Optional<Path> executable = findExecutable("gitea");

        if (executable.isPresent()) {
            container = null;
            port = findUnusedPort();
            process = startProcess(executable.get(), directory);
        } else {
            process = null;
            container = new GenericContainer<>("gitea/gitea:1.25.5-rootless")
                    .withEnv(Map.of("GITEA__security__INSTALL_LOCK", "true", "GITEA__webhook__ALLOWED_HOST_LIST", "*"))
                    .withAccessToHost(true)
                    .withExposedPorts(CONTAINER_PORT)
                    .waitingFor(Wait.forHttp("/api/healthz"));
            container.start();
            assertThat(container
                            .execInContainer(Stream.concat(Stream.of("gitea"), CREATE_USER_ARGUMENTS.stream())
                                    .toArray(String[]::new))
                            .getExitCode())
                    .isZero();
            port = container.getMappedPort(CONTAINER_PORT);
        }
    }

    private Process startProcess(Path executable, Path directory) throws IOException {
        // Gitea exits if it is started as root, so it then runs as the user nobody.
        boolean isRoot = System.getProperty("user.name").equals("root");
        Files.writeString(directory.resolve("app.ini"), """
                WORK_PATH = %s
                RUN_USER = %s
                [server]
                HTTP_ADDR = 127.0.0.1
                HTTP_PORT = %d
                ROOT_URL = http://127.0.0.1:%3$d/
                OFFLINE_MODE = true
                DISABLE_SSH = true
                [database]
                DB_TYPE = sqlite3
                SQLITE_JOURNAL_MODE = WAL
                [security]
                INSTALL_LOCK = true
                PASSWORD_HASH_ALGO = pbkdf2$1000$50
                [webhook]
                ALLOWED_HOST_LIST = loopback
                [cron.update_checker]
                ENABLED = false
                """.formatted(
                        directory, isRoot ? "nobody" : System.getProperty("user.name"), port));
        var command = new ArrayList<String>();
        if (isRoot) {
            assertThat(runProcess(List.of("chown", "-R", "nobody", directory.toString()))
                            .exitCode())
                    .isZero();
            command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
        }
        command.addAll(List.of(
                "env",
                "-C",
                directory.toString(),
                "HOME=" + directory,
                "USER=" + (isRoot ? "nobody" : System.getProperty("user.name")),
                executable.toString(),
                "-c",
                directory + "/app.ini"));
        for (List<String> subcommand : List.of(List.of("migrate"), CREATE_USER_ARGUMENTS)) {
            CommandResult result = runProcess(
                    Stream.concat(command.stream(), subcommand.stream()).toList());
            assertThat(result.exitCode()).as(result.stdout()).isZero();
        }
        command.add("web");
        Process webProcess = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        Polling.waitUntil(() -> "Gitea did not start", () -> isListening(port));
        return webProcess;
    }

    /** Creates an empty private repository, and returns its clone URL. */
    String createRepository(String name) {
        postApiRequest(
                "user/repos", DocumentNodes.createMapping("name", name, "private", true, "default_branch", "main"));
        return "http://127.0.0.1:" + port + "/" + USER + "/" + name + ".git";
    }

    void addWebhook(String repository, String url, String secret, String contentType) {
        String reachableUrl = url;
        if (container != null) {
            Testcontainers.exposeHostPorts(URI.create(url).getPort());
            reachableUrl = url.replace("127.0.0.1", "host.testcontainers.internal");
        }
        postApiRequest(
                "repos/" + USER + "/" + repository + "/hooks",
                DocumentNodes.createMapping(
                        "type",
                        "gitea",
                        "active",
                        true,
                        "events",
                        List.of("push"),
                        "config",
                        DocumentNodes.createMapping(
                                "url", reachableUrl, "secret", secret, "content_type", contentType)));
    }

    Mapping postApiRequest(String path, Mapping body) {
        HttpResponse<String> response = CliProcess.sendRequest(HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + port + "/api/v1/" + path))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8)))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(body))));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(201);
        return Json.read(response.body()).asMapping("the response body");
    }

    @Override
    public void close() {
        if (container != null) {
            container.stop();
        } else {
            process.destroy();
            process.onExit().join();
        }
    }
}
