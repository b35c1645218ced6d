package dev.configtranslator.core.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.ResourceFixtures;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests manifests that target a zone instead of a device. */
class ZoneObjectTest extends AbstractServiceModelTest {
    @BeforeEach
    void translateNetworkFunction() {
        repos.source.putAll(ResourceFixtures.createTranslatorFiles("Function", "", """
            apiVersion: argoproj.io/v1alpha1
            kind: Application
            metadata:
              name: {{ metadata.name }}
              namespace: argocd
              labels: {config-translator.dev/targetZone: {{ spec.zone }}, config-translator.dev/kind: apps}
            """));
        putService("f", ResourceFixtures.createResource("Function", "f", "zone: zone1"));
        translateSuccessfully();
    }

    @Test
    void writesObjectToItsZoneAndRejectsUnknownZone() {
        assertThat(repos.getManifests()).containsKey("zone1/apps/Application.argocd.f.yaml");
        repos.replaceInSource("services/f.yaml", "zone1", "zone11");
        assertRejected("no Node is in the zone \"zone11\"; did you mean zone1?");

        repos.replaceInSource("services/f.yaml", "zone11", "zone0");
        translateSuccessfully();
        assertThat(repos.getManifests())
                .containsKey("zone0/apps/Application.argocd.f.yaml")
                .doesNotContainKey("zone1/apps/Application.argocd.f.yaml");
    }

    @Test
    void countsZoneObjectInMassDeleteGuard() {
        repos.maxDeletes = 0;
        removeService("f");

        assertRejected("AWAITING_CONFIRMATION");
    }
}
