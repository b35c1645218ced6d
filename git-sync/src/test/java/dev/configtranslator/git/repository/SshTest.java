package dev.configtranslator.git.repository;

import static dev.configtranslator.git.repository.MirrorFixture.fetchText;
import static dev.configtranslator.git.repository.MirrorFixture.pushFiles;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.fixtures.SshServerFixture;
import dev.configtranslator.model.error.EnvironmentException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests Git over SSH against a real OpenSSH server, which runs the git executable. */
@Tag("external")
class SshTest {
    @AutoClose
    private MirrorFixture fixture;

    @AutoClose
    private SshServerFixture server;

    @BeforeEach
    void startServer(@TempDir Path directory) throws IOException {
        fixture = new MirrorFixture(directory);
        server = new SshServerFixture(directory);
        fixture.pushFile("a", "1");
    }

    private Mirror openMirror(Path key, String passphrase, String... trustedKeyNames) throws IOException {
        var settings = new GitConnectionSettings(
                "",
                "",
                null,
                key,
                passphrase,
                server.writeKnownHosts(trustedKeyNames),
                new ProxySettings(Map.of()),
                GitConnectionSettings.DEFAULT_TIMEOUT);
        return fixture.openMirror(
                Remote.of("REPO_PATH", server.getUrl(fixture.git.servicesRepository), settings), false);
    }

    private static void assertPushFails(Mirror mirror, String expectedMessage) {
        assertThatThrownBy(() -> pushFiles(mirror, "main", Map.of("a", "2")))
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining(expectedMessage);
    }

    @ParameterizedTest
    @CsvSource({"ed25519, ''", "rsa, ''", "ed25519, key phrase"})
    void fetchesAndPushesWithSshKey(String type, String passphrase) throws IOException {
        Mirror mirror = openMirror(server.generateKey("user", type, passphrase), passphrase, "host");

        assertThat(fetchText(mirror, "a")).isEqualTo("1");
        assertThat(pushFiles(mirror, "main", Map.of("a", "2"))).isTrue();
        assertThat(fetchText(fixture.openMirror(fixture.git.servicesRepository), "a"))
                .isEqualTo("2");
    }

    @Test
    void failsOnUnknownOrChangedHostKeyAndOnUnauthorizedUserKey() throws IOException {
        Path userKey = server.generateKey("user", "ed25519", "");
        Path unauthorizedKey = server.generateKey("unauthorized", "ed25519", "");

        assertPushFails(openMirror(userKey, ""), "host key");
        assertPushFails(openMirror(userKey, "", "unauthorized"), "host key");
        assertPushFails(openMirror(unauthorizedKey, "", "host"), "no SSH key was accepted");
    }

    @Test
    void reportsOutputOfRejectingPreReceiveHook() throws IOException {
        Path hook = Files.writeString(
                fixture.git.servicesRepository.resolve("hooks/pre-receive"),
                "#!/bin/sh\necho 'blocked: change freeze until Monday'\nexit 1\n");
        assertThat(hook.toFile().setExecutable(true)).isTrue();

        assertPushFails(
                openMirror(server.generateKey("user", "ed25519", ""), "", "host"), "change freeze until Monday");
    }
}
