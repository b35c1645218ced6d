package dev.configtranslator.daemon.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.device.secret.SecretStore;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.io.IOException;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class KubernetesSecretStoreTest {
    @Test
    void expiresCachedSecretAfterThreeSecondsDespiteReads() throws IOException {
        try (var apiServer = new FakeApiServer()) {
            var ticker = new ManualTicker();
            KubernetesConnection connection = apiServer.createConnection();
            SecretStore store = connection.createSecretStore(null, ticker);
            assertThat(store.listKeys("login")).isEmpty();
            connection
                    .getClient()
                    .resource(new SecretBuilder()
                            .withNewMetadata()
                            .withName("login")
                            .endMetadata()
                            .addToData("username", Base64.getEncoder().encodeToString("admin".getBytes(UTF_8)))
                            .build())
                    .create();

            ticker.advanceSeconds(2);
            assertThat(store.listKeys("login")).isEmpty();

            ticker.advanceSeconds(1);
            assertThat(store.read("login", "username")).hasValue("admin".getBytes(UTF_8));
        }
    }
}
