package dev.configtranslator.daemon.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.HostAndPort;
import dev.configtranslator.model.error.SettingException;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.InetSocketAddress;
import java.time.InstantSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Resolves literal addresses only, and opens no socket. */
class ListenAddressTest {
    private static InetSocketAddress resolveAddress(String listenAddress, String webhookSecret) {
        return DaemonHttpServer.resolveListenAddress(
                HostAndPort.fromString(listenAddress),
                new WebhookHandler(webhookSecret, () -> {}, new SimpleMeterRegistry(), InstantSource.system()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0:0", ":0", "[::]:0"})
    void rejectsNonLoopbackAddressWithoutWebhookSecret(String listenAddress) {
        assertThatThrownBy(() -> resolveAddress(listenAddress, ""))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("WEBHOOK_SECRET");
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1, ''", "0.0.0.0, hook-secret"})
    void acceptsLoopbackAddressOrWebhookSecret(String host, String webhookSecret) {
        assertThat(resolveAddress(host + ":8080", webhookSecret)).isEqualTo(new InetSocketAddress(host, 8080));
    }
}
