package dev.configtranslator.cli;

import static dev.configtranslator.fixtures.ExternalPrograms.runProcess;
import static dev.configtranslator.fixtures.Unchecked.callUnchecked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.fixtures.Polling;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Runs the CLI in a separate process, so that tests can send it signals. */
final class CliProcess implements AutoCloseable {
    private static final HttpClient HTTP_CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern LISTEN_ADDRESS_PATTERN = Pattern.compile("listening.*?(127\\.0\\.0\\.1:\\d+)");

    final Process process;
    private final Path logFile;

    CliProcess(EndToEndFixture fixture, String... arguments) {
        this(fixture, fixture.cli.environment, arguments);
    }

    CliProcess(EndToEndFixture fixture, Map<String, String> environment, String... arguments) {
        logFile = fixture.directory.resolve(UUID.randomUUID() + ".log");
        var command = new ArrayList<>(buildCommandLine(fixture));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(logFile.toFile());
        builder.environment().clear();
        builder.environment().putAll(Map.of("LISTEN", "127.0.0.1:0", "HOME", fixture.directory.toString()));
        builder.environment().putAll(environment);
        process = callUnchecked(builder::start);
    }

    static List<String> buildCommandLine(EndToEndFixture fixture) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-Duser.home=" + fixture.directory,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
    }

    void waitUntil(BooleanSupplier condition) {
        Polling.waitUntil(this::readLog, condition);
    }

    String readLog() {
        return callUnchecked(() -> Files.readString(logFile));
    }

    /** Waits until the process logs its listen address, and returns the URL of {@code path} on it. */
    String getUrl(String path) {
        waitUntil(() -> LISTEN_ADDRESS_PATTERN.matcher(readLog()).find());
        return "http://"
                + LISTEN_ADDRESS_PATTERN
                        .matcher(readLog())
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1) + path;
    }

    HttpResponse<String> sendGet(String path) {
        return sendRequest(HttpRequest.newBuilder(URI.create(getUrl(path))));
    }

    int postWebhook(byte[] body, String... headers) {
        return sendRequest(HttpRequest.newBuilder(URI.create(getUrl("/webhook")))
                        .headers(headers)
                        .POST(HttpRequest.BodyPublishers.ofByteArray(body)))
                .statusCode();
    }

    static HttpResponse<String> sendRequest(HttpRequest.Builder request) {
        return callUnchecked(() -> HTTP_CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString()));
    }

    /** Returns the value of the first metric line that starts with {@code prefix}. */
    double readMetric(String prefix) {
        return sendGet("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .findFirst()
                .orElseThrow();
    }

    void sendSignal(String signalName) {
        assertThat(runProcess(List.of("sh", "-c", "kill -" + signalName + " " + process.pid()))
                        .exitCode())
                .isZero();
    }

    int waitForExit() {
        waitUntil(() -> !process.isAlive());
        return process.exitValue();
    }

    @Override
    public void close() {
        process.destroyForcibly();
        waitForExit();
    }
}
