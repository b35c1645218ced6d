package dev.configtranslator.core.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.YamlReader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the manifests of the starter's kinds. */
class StarterTest extends AbstractServiceModelTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "7.10",
                "64512.100",
                "010",
                "NO",
                "1e3",
                "64512:10",
                "'a: b # \"c\" {{ d }} ../[e] é +argocd:skip-file-rendering'"
            })
    void preservesScalarTextFromServiceFileToManifest(String yamlScalar) {
        putService(
                "a",
                InMemoryRepositories.createTunnel("a", 1, "edge01", "edge02") + "  description: " + yamlScalar + "\n");
        translateSuccessfully();

        assertThat(Json.write(YamlReader.read(repos.getManifests().get("zone0/service/edge01/service-a-edge01.yaml"))
                        .getFirst()))
                .contains("\"description\":"
                        + Json.write(Scalar.of(CharMatcher.is('\'').trimFrom(yamlScalar))));
    }

    @Test
    void writesEachEndOfTunnelToItsZone() {
        putService("a", InMemoryRepositories.createTunnel("a", 200, "edge01", "edge03"));
        translateSuccessfully();

        assertThat(getManifestValue("zone0/service/edge01/service-a-edge01.yaml", "neighbor"))
                .isEqualTo("10.10.10.12");
        assertThat(getManifestValue("zone1/service/edge03/service-a-edge03.yaml", "neighbor"))
                .isEqualTo("10.10.10.10");
    }

    @Test
    void allocatesValuesForAllSamplesTogether() {
        List.of("l2tunnel", "l2link", "l3vpn")
                .forEach(kind -> putService(kind, repos.source.get("samples/" + kind + ".yaml")));
        translateSuccessfully();

        assertThat(String.join(
                        "",
                        Maps.filterKeys(repos.getManifests(), path -> path.contains("/edge03/"))
                                .values()))
                .contains("pseudowire-id: 1000000", "100.64.0.5", "as-index: 1000");
    }
}
