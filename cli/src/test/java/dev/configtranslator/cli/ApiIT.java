package dev.configtranslator.cli;

import static dev.configtranslator.cli.CliRunner.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpRequest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EndToEndExtension.class)
class ApiIT {

    private EndToEndFixture fixture;

    @Test
    void readsViewTokenThatDiffersFromWebhookSecret() {
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        fixture.cli.environment.put("WEBHOOK_SECRET", "hook-secret");
        fixture.cli.environment.put("VIEW_TOKEN", "hook-secret");
        assertFails(fixture.cli.run("server"), 2, "VIEW_TOKEN must differ");

        fixture.cli.environment.put("VIEW_TOKEN", "view-secret");
        try (var daemon = new CliProcess(fixture, "reconcile", "--watch")) {
            assertThat(Stream.of("Bearer hook-secret", "Bearer view-secret")
                            .map(authorization ->
                                    getStatusCode(daemon, "/api/v1/summary", "Authorization", authorization)))
                    .containsExactly(401, 200);
        }
    }

    private static int getStatusCode(CliProcess daemon, String path, String... headers) {
        return CliProcess.sendRequest(
                        HttpRequest.newBuilder(URI.create(daemon.getUrl(path))).headers(headers))
                .statusCode();
    }
}
