package dev.configtranslator.reconciler.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.fixtures.LabConfigs;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.reconciler.plan.BoundConfig;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestConfigLoaderTest {
    private static final ConfigKey KEY = new ConfigKey("service/manual");

    private static BoundConfig loadConfigWithHealthCheck(String statePath) {
        var branch = new InMemoryDeviceConfigsBranch(InstantSource.fixed(Instant.EPOCH));
        ConfigVersion version =
                branch.writeFile("configurations/zone0/service/edge01/manual.yaml", """
                apiVersion: config.sdcio.dev/v1alpha1
                kind: Config
                metadata:
                  name: manual
                  annotations:
                    config-translator.dev/health: '{"%s": "up"}'
                spec:
                  priority: 10
                  config:
                    - path: /ports/port[name=a]
                      value: {note: x}
                """.formatted(statePath));
        return new ManifestConfigLoader(
                        branch.commitManualEdit(),
                        new IosXrProfile(),
                        Caffeine.newBuilder().build())
                .loadDesiredConfig(KEY, version.blobHash(), LabConfigs.SCHEMA, _ -> "");
    }

    @Test
    void acceptsHealthCheckOfStatePath() {
        BoundConfig config = loadConfigWithHealthCheck("/lab-oper:ports/state");

        assertThat(config.errors()).isEmpty();
        assertThat(config.rules().healthChecks()).containsOnlyKeys("/lab-oper:ports/state");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /lab-cfg:ports/note      | reads state, but this is configuration
            /lab-oper:users/password | must not read a secret
            """)
    void rejectsHandWrittenConfigWithHealthCheckOfConfigOrSecretPath(String statePath, String expectedMessage) {
        assertThat(loadConfigWithHealthCheck(statePath).errors())
                .singleElement()
                .asString()
                .contains(expectedMessage);
    }
}
