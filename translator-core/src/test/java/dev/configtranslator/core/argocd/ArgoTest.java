package dev.configtranslator.core.argocd;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.file.FileTree;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the Applications and objects that are published for Argo CD. */
class ArgoTest extends AbstractArgoTest {
    @Test
    void publishesNothingWithoutArgoResource() {
        repos.addTunnels(1);
        translateSuccessfully();
        assertThat(repos.output.keySet()).noneMatch(path -> path.contains("argocd"));
    }

    @Test
    void targetsApplicationsOfEachZoneAtItsCluster() {
        putService("a", InMemoryRepositories.createTunnel("a", 1, "edge01", "edge03"));
        translateSuccessfully();
        configureArgo(", clusters: {zone0: in-cluster}");
        assertThat(translateSuccessfully().notes()).isEmpty();
        assertThat(getPublishedObjects())
                .containsEntry("in-cluster Config default/service-a-edge01", "network-service-1-zone0")
                .containsEntry("in-cluster DiscoveryRule default/dr-edge02", "network-infra-1-zone0")
                .containsEntry("zone1 Config default/service-a-edge03", "network-service-1-zone1")
                .containsEntry("zone1 TargetConnectionProfile default/gnmi-edge03", "network-infra-1-zone1");

        removeService("a");
        translateSuccessfully();
        assertThat(getPublishedConfigs()).isEmpty();
        assertThat(getPublishedObjects()).containsKey("own Application argocd/network-service-1-zone1");
    }

    @Test
    void addsApplicationsWithoutMovingConfigsWhenZoneGrows() {
        configureArgo("");
        repos.addTunnels(400);
        translateSuccessfully();
        Map<String, String> previousConfigs = getPublishedConfigs();
        repos.addTunnels(1100);
        removeService("t7");
        translateSuccessfully();
        assertThat(Set.copyOf(getPublishedConfigs().values())).hasSize(3);
        assertThat(getPublishedConfigs())
                .hasSize(2 * 1099)
                .containsAllEntriesOf(Maps.filterKeys(previousConfigs, id -> !id.contains("-t7-")));

        repos.replaceInSource("services/t9.yaml", "pseudowire: 19", "pseudowire: 99999");
        translateSuccessfully();
        assertThat(repos.outputReadCount.get()).isLessThan(60);
        assertThat(readPublishedFile("service-t9-edge01")).contains("99999");
    }

    @Test
    void limitsApplicationByByteCount() {
        configureArgo("");
        IntStream.range(0, 5)
                .forEach(i -> putService("c" + i, InMemoryRepositories.createConfig("c" + i, "edge01", "x")));
        repos.source.replaceAll((_, text) -> text.replace(
                "metadata: {name: c", "metadata: {annotations: {big: " + "x".repeat(900_000) + "}, name: c"));
        translateSuccessfully();
        assertThat(Set.copyOf(getPublishedConfigs().values())).hasSize(3);
    }

    @Test
    void publishesConfigInTargetNamespaceWithUniqueName() {
        configureArgo("");
        repos.source.replaceAll((path, text) ->
                path.endsWith("connection.peb") ? text.replace("namespace: default", "namespace: sdc") : text);
        repos.source.merge("nodes/edge02.yaml", "  hostName: PE-2\n", String::concat);
        putService("a", InMemoryRepositories.createConfig("uplink", "edge01", "a"));
        putService(
                "b",
                InMemoryRepositories.createConfig("uplink", "edge02", "b")
                        .replace("{name: uplink", "{namespace: team, name: uplink"));
        putService("c", InMemoryRepositories.createConfig("uplink-edge01", "edge01", "c"));
        putService("d", InMemoryRepositories.createConfig("Big_Name", "edge01", "d"));
        translateSuccessfully();
        assertThat(getPublishedConfigs().keySet())
                .hasSize(4)
                .contains("zone0 Config sdc/uplink-edge01", "zone0 Config sdc/uplink-pe-2");
        assertThat(readPublishedFile("uplink-pe-2")).contains("targetName: pe-2", "targetNamespace: sdc");

        Map<String, String> previousConfigs = getPublishedConfigs();
        removeService("a");
        translateSuccessfully();
        repos.runTranslation(true, true, 0);
        assertThat(getPublishedConfigs())
                .isEqualTo(Maps.filterKeys(previousConfigs, id -> !id.endsWith("/uplink-edge01")));
    }

    @Test
    void publishesSeparateProfilesWhenDevicesShareProfileName() {
        configureArgo("");
        repos.replaceInSource("translators/node/connection.peb", "\"gnmi-\" ~ metadata.name", "\"gnmi\"");
        repos.source.compute(
                "translators/node/connection.peb", (_, text) -> text.replace("kind: infra", "kind: access"));
        translateSuccessfully();
        repos.replaceInSource("nodes/edge02.yaml", "127.0.0.1", "127.0.0.2");
        assertThat(translateSuccessfully().notes()).isEmpty();
        assertThat(readPublishedFile("dr-edge02")).contains("connectionProfile: gnmi-edge02");
        assertThat(readPublishedFile("gnmi-edge02")).contains("57402");
    }

    @Test
    void isolatesConfigsFromNonSdcioObjectsAndInvalidLabels() {
        configureArgo("");
        repos.source.putAll(
                ResourceFixtures.createTranslatorFiles(
                        "Function",
                        "",
                        "{apiVersion: x.example.com/v1, kind: Firewall, metadata: {name: f, labels: {config-translator.dev/targetZone: zone0} } }"));
        putService("f", ResourceFixtures.createResource("Function", "f", ""));
        putService(
                "c",
                InMemoryRepositories.createConfig("c", "edge01", "x")
                        .replace("labels: {", "labels: {customer: ACME / Milan, tier: gold, "));
        translateSuccessfully();
        assertThat(getPublishedObjects()).containsEntry("zone0 Firewall default/f", "network-other-1-zone0");
        assertThat(readPublishedFile("c-edge01")).contains("tier: gold").doesNotContain("Milan");
    }

    @Test
    void keepsPublishedObjectWhenManifestCannotBePublished() {
        configureArgo("");
        putService("a", InMemoryRepositories.createTunnel("a", 1, "edge01", "edge02"));
        translateSuccessfully();
        Map<String, String> previousObjects = getPublishedObjects();
        String publishedText = readPublishedFile("service-a-edge01");
        repos.output.remove("configurations/zone0/service/edge01/service-a-edge01.yaml");
        configureArgo(", project: telco");
        translateSuccessfully();
        assertThat(getPublishedObjects()).isEqualTo(previousObjects);

        repos.replaceInSource("services/a.yaml", "spec:", "spec:\n  description: x");
        repos.replaceInSource(
                InMemoryRepositories.TUNNEL_TEMPLATE, "\"{{ spec.description }}\"", "{{ \"text\" | secret }}");
        repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "kind: service", "kind: l2");
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .isNotEmpty()
                .allMatch(problem -> problem.contains("SDCIO cannot resolve a secret"));
        assertThat(readPublishedFile("service-a-edge01")).isEqualTo(publishedText);

        removeService("argo");
        removeService("a");
        assertThat(translateSuccessfully().notes()).singleElement().asString().contains("no longer updated");
        assertThat(getPublishedObjects()).isEqualTo(previousObjects);
        configureArgo("");
        translateSuccessfully();
        assertThat(getPublishedConfigs()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            targetRevision: main | repoURL is missing
            repoURL: r, targetRevision: '' | targetRevision is empty
            repoURL: 'https://t0ken@git.example.com/r', targetRevision: main | contains credentials
            repoURL: r, targetRevision: main, cluster: {} | did you mean clusters
            repoURL: r, targetRevision: main, name: Net | lower-case
            """)
    void keepsPreviousSpecWhenArgoResourceIsInvalid(String spec, String message) {
        configureArgo("");
        translateSuccessfully();
        putService("argo", ResourceFixtures.createResource("ArgoCD", "default", spec));
        putService("a", InMemoryRepositories.createTunnel("a", 1, "edge01", "edge02"));
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .contains(message)
                .doesNotContain("t0ken");
        assertThat(getPublishedConfigs()).hasSize(2);
    }

    @Test
    void keepsApplicationAssignmentsAndMatchesFullRunOverRandomCommits() {
        repos.maxDeletes = 1000;
        configureArgo("");
        var random = new Random(1);
        Map<String, String> previousConfigs = Map.of();
        for (int step = 0; step < Integer.getInteger("histories", 120); step++) {
            int number = 1 + random.nextInt(6);
            String device = "edge0" + (1 + random.nextInt(3));
            switch (random.nextInt(8)) {
                case 0, 1 ->
                    putService(
                            "t" + number,
                            InMemoryRepositories.createTunnel(
                                    "t" + number, number, device, "edge0" + (1 + random.nextInt(3))));
                case 2 -> repos.source.remove("services/t" + number + ".yaml");
                case 3 ->
                    repos.source.compute(
                            "nodes/" + device + ".yaml",
                            (_, text) -> text.replaceFirst("zone\\d", "zone" + number % 3));
                case 4 ->
                    configureArgo(", clusters: {zone0: c" + random.nextInt(2) + ", zone1: c" + random.nextInt(2) + "}");
                case 5 -> putService("p", PROFILE.formatted(number));

                case 6 -> repos.source.remove("services/p.yaml");
                default ->
                    repos.source.compute(
                            InMemoryRepositories.TUNNEL_TEMPLATE,
                            (_, text) ->
                                    text.replaceFirst("kind: (service|l2)", number > 3 ? "kind: l2" : "kind: service"));
            }
            repos.runTranslation(false, true, 1000);
            Map<String, String> currentConfigs = new TreeMap<>();
            getPublishedConfigs()
                    .forEach((id, application) -> currentConfigs.put(FileTree.getFileName(id), application));
            assertThat(currentConfigs.keySet())
                    .containsExactlyInAnyOrderElementsOf(repos.getManifests().keySet().stream()
                            .filter(path -> !path.contains("/infra/"))
                            .map(path -> FileTree.getFileName(path).replace(".yaml", ""))
                            .toList());
            assertThat(Maps.difference(previousConfigs, currentConfigs).entriesDiffering())
                    .as("step " + step)
                    .isEmpty();
            previousConfigs = currentConfigs;
            Set<String> lines = repos.getOutputLines("argocd/");
            repos.runTranslation(true, true, 0);
            assertThat(repos.getOutputLines("argocd/")).as("step " + step).isEqualTo(lines);
        }
    }

    @Test
    void publishesEveryManifestOfStarterKindsAcrossZoneChange() {
        List.of("l2tunnel", "l2link", "l3vpn")
                .forEach(kind -> putService(kind, repos.source.get("samples/" + kind + ".yaml")));
        repos.source.put(
                "nodes/Odd_One.yaml",
                ResourceFixtures.createResource(
                        "Node", "Odd_One", "zone: Far.West, loopbackIP: 10.1.1.1, connectIP: 127.0.0.1"));
        configureArgo(", clusters: {zone0: in-cluster, zone1: 'https://zone1.example.com:6443'}");
        translateSuccessfully();
        repos.replaceInSource("nodes/edge02.yaml", "zone0", "zone1");
        repos.replaceInSource("services/l2tunnel.yaml", "vlan: 200", "vlan: broken");

        assertThat(repos.runTranslation().notes()).anyMatch(note -> note.contains("edge02 stays at"));
        Collection<String> objects = Maps.filterKeys(
                        repos.output, path -> path.startsWith(ROOT) && path.endsWith(".yaml"))
                .values();
        assertThat(objects)
                .filteredOn(text -> text.contains("kind: Application"))
                .hasSize(9);
        assertThat(objects)
                .filteredOn(text -> !text.contains("kind: Application"))
                .hasSameSizeAs(repos.getManifests().keySet());
    }
}
