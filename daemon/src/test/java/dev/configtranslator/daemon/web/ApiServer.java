package dev.configtranslator.daemon.web;

import static dev.configtranslator.fixtures.Unchecked.callUnchecked;

import com.google.common.net.HostAndPort;
import dev.configtranslator.application.fixture.GitFleetFixture;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.daemon.http.DaemonHttpServer;
import dev.configtranslator.daemon.log.EventLog;
import dev.configtranslator.fixtures.SimulatorFixture;
import dev.configtranslator.fixtures.TestPaths;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** The daemon's HTTP server on a loopback port, with the web view of a {@link GitFleetFixture}. */
final class ApiServer implements AutoCloseable {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Mirror deviceConfigsMirror;
    private final Mirror servicesMirror;
    private final DaemonHttpServer server;

    /** An empty {@code token} allows direct loopback requests. */
    ApiServer(GitFleetFixture fleet, String token) {
        GitFleetRepository repository = fleet.openSeparateRepository();
        deviceConfigsMirror = repository.mirror();
        servicesMirror = fleet.openSeparateServicesMirror();
        var view = new WebView(
                new StatusCache(repository, fleet.clock),
                _ -> SimulatorFixture.loadSchema(TestPaths.STARTER_YANG),
                new SourceFileReader(servicesMirror, "main"),
                new EventLog(new PrintWriter(Writer.nullWriter()), false, fleet.clock),
                token);
        server = new DaemonHttpServer(
                HostAndPort.fromParts("127.0.0.1", 0),
                () -> true,
                () -> true,
                new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
                null,
                view);
    }

    Mapping getJson(String apiPath) {
        return Json.read(sendRequest(createRequest("/api/v1/" + apiPath)).body())
                .asMapping(apiPath);
    }

    int getStatusCode(String path, String headerName, String headerValue) {
        return sendRequest(createRequest(path).header(headerName, headerValue)).statusCode();
    }

    private HttpRequest.Builder createRequest(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getPort() + path));
    }

    private HttpResponse<String> sendRequest(HttpRequest.Builder request) {
        return callUnchecked(() -> client.send(request.build(), HttpResponse.BodyHandlers.ofString()));
    }

    @Override
    public void close() {
        client.close();
        server.close();
        servicesMirror.close();
        deviceConfigsMirror.close();
    }
}
