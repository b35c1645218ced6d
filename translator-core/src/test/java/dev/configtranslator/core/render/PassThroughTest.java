package dev.configtranslator.core.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.model.file.FileTree;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests SDCIO resources that are written to the output without a translator. */
class PassThroughTest {
    private final InMemoryRepositories repos = new InMemoryRepositories();

    @Test
    void normalizesConfigAndWritesItForItsDevice() {
        repos.source.put(
                "services/c.yaml",
                InMemoryRepositories.createConfig("c", "edge03", "010") + "  lifecycle: {deletionPolicy: Orphan}\n");
        repos.runTranslation();

        assertThat(repos.getManifests().get("zone1/service/edge03/c.yaml"))
                .contains(
                        "priority: 10\n",
                        "deletionPolicy: orphan",
                        "description: \"010\"",
                        "config.sdcio.dev/targetNamespace: default");
    }

    @Test
    void expandsConfigSetToMatchingNodes() {
        repos.replaceInSource("nodes/edge01.yaml", "name: edge01", "name: edge01\n  labels: {role: pe}");
        repos.source.put(
                "services/s.yaml",
                InMemoryRepositories.createConfigSet("pe", "{matchLabels: {role: pe}}") + "---\n"
                        + InMemoryRepositories.createConfigSet(
                                "rest", "{matchExpressions: [{key: role, operator: DoesNotExist}]}"));
        repos.runTranslation();
        assertThat(getConfigFileNames()).containsExactly("pe-edge01.yaml", "rest-edge02.yaml", "rest-edge03.yaml");

        repos.replaceInSource("nodes/edge02.yaml", "name: edge02", "name: edge02\n  labels: {role: pe}");
        repos.source.remove("nodes/edge03.yaml");

        assertThat(repos.runTranslation().problems()).isEmpty();
        assertThat(getConfigFileNames()).containsExactly("pe-edge01.yaml", "pe-edge02.yaml");
        assertThat(repos.getManifests().get("zone0/service/edge02/pe-edge02.yaml"))
                .contains("kind: Config\n", "targetName: edge02")
                .doesNotContain("targetSelector");
    }

    @Test
    void writesProfilesAndSchemasToEveryZoneWithNode() {
        repos.source.put(
                "nodes/shared.yaml",
                Stream.of("TargetSyncProfile", "Schema")
                        .map(kind -> "apiVersion: inv.sdcio.dev/v1alpha1\nkind: " + kind + "\nmetadata: {name: xr}\n")
                        .collect(Collectors.joining("---\n")));
        repos.runTranslation();
        repos.replaceInSource("nodes/edge03.yaml", "zone1", "zone2");
        repos.runTranslation();

        assertThat(repos.getManifests().keySet().stream().filter(path -> path.endsWith(".xr.yaml")))
                .containsExactly(
                        "zone0/infra/Schema.xr.yaml",
                        "zone0/infra/TargetSyncProfile.xr.yaml",
                        "zone2/infra/Schema.xr.yaml",
                        "zone2/infra/TargetSyncProfile.xr.yaml");
    }

    private List<String> getConfigFileNames() {
        return repos.getManifests().keySet().stream()
                .filter(path -> path.contains("/service/"))
                .map(FileTree::getFileName)
                .toList();
    }
}
