package dev.configtranslator.daemon.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.javalin.Javalin;
import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessFilterTest {
    /** The server always listens on loopback; {@code loopback} is only the value passed to the filter. */
    @ParameterizedTest
    @CsvSource({
        "true, localhost:8080, 200",
        "true, '[::1]', 200",
        "true, rebound.example.com, 403",
        "false, localhost, 403"
    })
    void allowsOnlyLoopbackRequestsWhenTokenIsUnset(boolean loopback, String host, int expectedStatus)
            throws IOException {
        Javalin server = Javalin.create(config -> {
                    config.routes.get("/", new AccessFilter("", loopback)::checkAccess);
                    config.routes.exception(
                            ApiException.class, (exception, request) -> request.status(exception.status));
                })
                .start("127.0.0.1", 0);
        try (var socket = new Socket("127.0.0.1", server.port())) {
            socket.getOutputStream()
                    .write(("GET / HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + expectedStatus);
        } finally {
            server.stop();
        }
    }
}
