package dev.configtranslator.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.EnvironmentException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests which resources are rendered again when an input changes. */
class DependencyTest {
    private final InMemoryRepositories repos = new InMemoryRepositories();

    @BeforeEach
    void translateTwoTunnelsAndConfig() {
        repos.source.put("services/a.yaml", InMemoryRepositories.createTunnel("a", 1, "edge01", "edge02"));
        repos.source.put("services/b.yaml", InMemoryRepositories.createTunnel("b", 2, "edge01", "edge03"));
        repos.source.put("services/c.yaml", InMemoryRepositories.createConfig("c", "edge01", "hello"));
        assertThat(repos.runTranslation().problems()).isEmpty();
    }

    @Test
    void rendersOnlyDependentsWhenIncludedTemplateChanges() {
        repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "svcGroup", "other");

        assertThat(repos.runTranslation().renderCount()).isEqualTo(2);
        assertThat(repos.getManifests().get("zone1/service/edge03/service-b-edge03.yaml"))
                .contains("[name=other]");
    }

    @Test
    void rendersOnlyNodeAndDependentsWhenLoopbackChanges() {
        repos.replaceInSource("nodes/edge03.yaml", "10.10.10.12", "10.10.10.99");

        assertThat(repos.runTranslation().renderCount()).isEqualTo(2);
        assertThat(repos.getManifests().get("zone0/service/edge01/service-b-edge01.yaml"))
                .contains("10.10.10.99");
    }

    @Test
    void rendersKindAgainWhenTranslatorAddsTemplate() {
        repos.source.put(
                "translators/l2tunnel/extra.peb",
                InMemoryRepositories.createConfig("\"extra-{{ metadata.name }}\"", "edge01", "x"));
        assertThat(repos.runTranslation().renderCount()).isZero();

        repos.replaceInSource("translators/l2tunnel/translator.yaml", "- tunnel.peb", "- tunnel.peb\n    - extra.peb");
        assertThat(repos.runTranslation().renderCount()).isEqualTo(2);
        assertThat(repos.getManifests()).containsKey("zone0/service/edge01/extra-a.yaml");
    }

    @Test
    void revalidatesConfigsWithoutDeletingWhenYangChanges() {
        var previousManifests = repos.getManifests();
        repos.replaceInSource("yang/Cisco-IOS-XR-l2-eth-infra-cfg.yang", "1..4094", "2..4094");

        TranslationResult result = repos.runTranslation();

        assertThat(result.renderCount()).isEqualTo(3);
        assertThat(InMemoryRepositories.formatProblems(result))
                .singleElement()
                .asString()
                .startsWith("FAILED services/a.yaml:6")
                .contains("2..4094", "router.peb:");
        assertThat(repos.getManifests()).isEqualTo(previousManifests);
    }

    @Test
    void movesManifestsOfInvalidServiceWhenNodeChangesZone() {
        repos.source.put("services/a.yaml", "{broken");
        repos.replaceInSource("nodes/edge02.yaml", "zone0", "zone9");
        repos.runTranslation();

        assertThat(repos.getManifests().keySet().stream().filter(path -> path.contains("/edge02/")))
                .containsExactly(
                        "zone9/infra/edge02/dr-edge02.yaml",
                        "zone9/infra/edge02/gnmi-edge02.yaml",
                        "zone9/service/edge02/service-a-edge02.yaml");
    }

    @Test
    void retriesRejectedServiceWhenItsNodeIsAdded() {
        repos.source.put("services/d.yaml", InMemoryRepositories.createTunnel("d", 4, "edge01", "edge04"));
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .contains("services/d.yaml:9", "unknown Node \"edge04\"");

        repos.source.put(
                "nodes/edge04.yaml", repos.source.get("nodes/edge03.yaml").replace("edge03", "edge04"));

        assertThat(repos.runTranslation().problems()).isEmpty();
        assertThat(repos.getManifests()).containsKey("zone1/service/edge04/service-d-edge04.yaml");
    }

    @Test
    void rendersNothingWhenFilesAreMovedMergedOrSplit() {
        var previousManifests = repos.getManifests();
        String tunnelA = repos.source.remove("services/a.yaml");
        String tunnelB = repos.source.remove("services/b.yaml");
        repos.source.put(
                "services/deep/er/both.yml", "\ufeff---\n" + (tunnelA + "---\n---\n" + tunnelB).replace("\n", "\r\n"));
        assertThat(repos.runTranslation().renderCount()).isZero();

        repos.source.remove("services/deep/er/both.yml");
        repos.source.put(
                "services/é.json", Json.writePretty(YamlReader.read(tunnelA).getFirst()));
        repos.source.put("services/b.yaml", tunnelB);
        assertThat(repos.runTranslation(false, false, 0).renderCount()).isZero();
        assertThat(repos.getManifests()).isEqualTo(previousManifests);
    }

    @Test
    void restoresOwnedFilesAndKeepsUnmanagedFilesOnFullRun() {
        var expected = repos.getManifests();
        repos.output.put("configurations/zone0/service/edge01/c.yaml", "edited");
        repos.output.remove("configurations/zone0/service/edge01/service-a-edge01.yaml");
        repos.output.put("configurations/zone0/service/edge01/unmanaged.yaml", "unmanaged");
        expected.put("zone0/service/edge01/unmanaged.yaml", "unmanaged");

        repos.runTranslation(true, true, 0);

        assertThat(repos.getManifests()).isEqualTo(expected);
    }

    @Test
    void deletesNothingWhenStateIsLost() {
        var previousManifests = repos.getManifests();
        repos.output.keySet().removeIf(path -> !path.startsWith("configurations/"));
        repos.source.remove("services/a.yaml");

        assertThat(repos.runTranslation().problems()).isEmpty();
        assertThat(repos.getManifests()).isEqualTo(previousManifests);
    }

    @Test
    void rejectsNewerStateFormat() {
        repos.output.computeIfPresent(
                "translator-db/state.json", (_, text) -> text.replace("\"format\": 1", "\"format\": 2"));

        assertThatThrownBy(repos::runTranslation)
                .isInstanceOf(EnvironmentException.class)
                .hasMessageContaining("upgrade");
    }
}
