package dev.configtranslator.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;

/** A running {@code server} process, observed through its log. */
final class DaemonProcess implements AutoCloseable {
    private final Process process;
    private final BufferedReader log;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpRequest webhookRequest;

    DaemonProcess(Process process, int port) throws IOException {
        this.process = process;
        log = process.inputReader(UTF_8);
        webhookRequest = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/webhook"))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        awaitLogLine("translated");
    }

    /** Sends the webhook and waits until the output is pushed. */
    void translateChange(ChangeType changeType, int count) throws IOException, InterruptedException {
        client.send(webhookRequest, HttpResponse.BodyHandlers.discarding());
        String line = awaitLogLine("translated: ");
        if (!line.contains(" " + changeType.formatSummary(count))) {
            throw new IOException("expected " + changeType.formatSummary(count) + ", but got: " + line);
        }
    }

    void requestApi(String path) throws IOException, InterruptedException {
        HttpResponse<String> response = client.send(
                HttpRequest.newBuilder(webhookRequest.uri().resolve("/api/v1/" + path))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != HttpURLConnection.HTTP_OK) {
            throw new IOException(path + ": " + response.body());
        }
    }

    String awaitLogLine(String expectedText) throws IOException {
        String line;
        do {
            line = log.readLine();
            if (line == null || line.contains(" error: ")) {
                throw new IOException("the daemon failed: " + line);
            }
        } while (!line.contains(expectedText));
        return line;
    }

    /**
     * Waits until the process uses no CPU time, because its JIT compiler would compete for a core with the next
     * measurement.
     */
    void waitUntilIdle() throws InterruptedException {
        Optional<Duration> cpuTime;
        do {
            cpuTime = process.info().totalCpuDuration();
            Thread.sleep(60);
        } while (!cpuTime.equals(process.info().totalCpuDuration()));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
        client.close();
    }
}
