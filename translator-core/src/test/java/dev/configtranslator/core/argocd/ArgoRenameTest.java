package dev.configtranslator.core.argocd;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Renaming or moving a service, device or zone must not make Argo CD prune a Config. */
class ArgoRenameTest extends AbstractArgoTest {
    @Test
    void keepsDeviceLocationUntilMoveIsRequested() {
        configureArgo("");
        putService("a", InMemoryRepositories.createTunnel("a", 1, "edge01", "edge02"));
        translateSuccessfully();
        repos.replaceInSource("nodes/edge02.yaml", "zone0", "zone1");
        putService("b", InMemoryRepositories.createTunnel("b", 2, "edge01", "edge02"));
        assertThat(translateSuccessfully().notes())
                .singleElement()
                .asString()
                .contains("edge02 stays at zone0/", "move: {edge02: zone1/default/edge02}");
        assertThat(getPublishedConfigs().keySet()).hasSize(4).allMatch(id -> id.startsWith("zone0 "));

        configureArgo(", move: {edge02: zone1/default/edge02}");
        assertThat(translateSuccessfully().notes())
                .singleElement()
                .asString()
                .contains("edge02 moves", "deleted and recreated");
        assertThat(getPublishedObjects())
                .containsKeys("zone1 Config default/service-a-edge02", "zone1 DiscoveryRule default/dr-edge02");
        assertThat(getPublishedObjects().keySet()).noneMatch(id -> id.startsWith("zone0 ") && id.endsWith("edge02"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"  hostName: edge02\n", ""})
    void keepsConfigsWhenDeviceOrServiceIsRenamed(String hostName) {
        configureArgo("");
        repos.addTunnels(3);
        translateSuccessfully();
        Map<String, String> previousConfigs = getPublishedConfigs();
        repos.source.replaceAll((path, text) -> path.contains("/tests/") ? text : text.replace("edge02", "pe2"));
        repos.source.merge("nodes/edge02.yaml", hostName, String::concat);
        repos.replaceInSource("nodes/edge02.yaml", "zone0", "zone1");
        repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "pop1", "pop2");
        assertThat(translateSuccessfully().notes())
                .singleElement()
                .asString()
                .contains("pe2 stays at zone0/default/edge02");
        assertThat(getPublishedConfigs()).isEqualTo(previousConfigs);
        assertThat(readPublishedFile("service-t1-edge02")).contains("pop2", "targetName: edge02");
        assertThat(readPublishedFile("dr-pe2")).contains("hostName: edge02");

        repos.replaceInSource("services/t1.yaml", "name: t1", "name: u1");
        translateSuccessfully();
        repos.runTranslation(true, true, 0);
        assertThat(getPublishedConfigs()).isEqualTo(previousConfigs);
        assertThat(readPublishedFile("service-t1-edge01")).contains("default/u1");
    }

    private void putNode(String file, String name, int hostNumber, String extraFields) {
        repos.source.put(
                "nodes/" + file + ".yaml",
                ResourceFixtures.createResource(
                        "Node",
                        name,
                        "zone: zone0, connectIP: 192.0.2.%d, loopbackIP: 10.10.10.%d%s"
                                .formatted(hostNumber, 9 + hostNumber, extraFields)));
    }

    private Map<String, String> publishTwoTunnels() {
        configureArgo("");
        putNode("edge02", "edge02", 2, "");
        repos.addTunnels(2);
        translateSuccessfully();
        return getPublishedConfigs();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", hostName: edge02", ", checkHostName: false"})
    void keepsConfigsOfRenamedDeviceWhileOldNodeIsRetained(String extraFields) {
        Map<String, String> previousConfigs = publishTwoTunnels();
        putNode("edge02", "pe2", 2, extraFields);
        for (String service : List.of("t1", "t2")) {
            repos.replaceInSource("services/" + service + ".yaml", "edge02", "pe2");
            repos.runTranslation();
            assertThat(getPublishedConfigs()).isEqualTo(previousConfigs);
        }
        assertThat(getPublishedObjects()).doesNotContainKey("zone0 DiscoveryRule default/dr-edge02");
    }

    @Test
    void distinguishesDevicesAtSameAddressByPort() {
        configureArgo("");
        putService("a", InMemoryRepositories.createTunnel("a", 1, "edge01", "edge02"));
        putService("b", InMemoryRepositories.createTunnel("b", 2, "edge01", "edge03"));
        translateSuccessfully();
        Map<String, String> previousConfigs = getPublishedConfigs();
        repos.source.replaceAll((path, text) ->
                path.contains("/tests/") ? text : text.replace("edge02", "rome").replace("edge03", "milan"));
        putNode("new", "edge04", 4, "");
        repos.replaceInSource("nodes/new.yaml", "192.0.2.4", "127.0.0.1");
        translateSuccessfully();
        assertThat(getPublishedConfigs()).isEqualTo(previousConfigs);
        assertThat(readPublishedFile("service-b-edge03")).contains("milan");
        assertThat(readPublishedFile("dr-edge04")).contains("hostName: edge04");
    }

    @Test
    void keepsConfigsWithOriginalNodeWhenNewDeviceReusesItsAddress() {
        Map<String, String> previousConfigs = publishTwoTunnels();
        putNode("edge02", "edge02", 99, "");
        translateSuccessfully();
        putNode("new", "pe2", 2, "");
        putService("c", InMemoryRepositories.createConfig("c", "pe2", "x"));
        assertThat(translateSuccessfully().notes()).isEmpty();
        assertThat(getPublishedConfigs())
                .containsAllEntriesOf(previousConfigs)
                .containsKey("zone0 Config default/c-pe2");
        assertThat(readPublishedFile("dr-edge02")).contains("192.0.2.99", "hostName: edge02");
    }

    @Test
    void doesNotTreatAddressChangeAsRenameWhenServiceMoves() {
        putNode("edge03", "edge03", 3, "");
        putService("c", InMemoryRepositories.createConfig("c", "edge03", "x"));
        Map<String, String> previousConfigs = publishTwoTunnels();
        repos.replaceInSource("nodes/edge02.yaml", "192.0.2.2", "192.0.2.3");
        repos.replaceInSource("nodes/edge03.yaml", "192.0.2.3", "192.0.2.4");
        putService("c", InMemoryRepositories.createConfig("c", "edge02", "x"));
        assertThat(translateSuccessfully().notes()).isEmpty();
        assertThat(getPublishedConfigs())
                .containsAllEntriesOf(Maps.filterKeys(previousConfigs, id -> id.contains("service-t")));
    }

    @Test
    void matchesSecondRenameByPreviousHostName() {
        configureArgo("");
        putNode("edge02", "edge02", 2, "");
        repos.addTunnels(8);
        translateSuccessfully();
        Map<String, String> previousConfigs = getPublishedConfigs();
        putNode("edge02", "pe2", 2, "");
        repos.source.replaceAll((path, text) -> path.startsWith("services/") ? text.replace("edge02", "pe2") : text);
        translateSuccessfully();
        putNode("edge02", "lon2", 99, ", hostName: pe2");
        repos.source.replaceAll((path, text) -> path.startsWith("services/") ? text.replace("pe2", "lon2") : text);
        translateSuccessfully();
        assertThat(getPublishedConfigs()).isEqualTo(previousConfigs);
        assertThat(readPublishedFile("dr-lon2")).contains("192.0.2.99", "hostName: edge02");
    }

    @Test
    void warnsWhenSecondNodeHasSameAddress() {
        publishTwoTunnels();
        putNode("new", "pe2", 2, "");
        assertThat(translateSuccessfully().notes())
                .singleElement()
                .asString()
                .contains("pe2 is a second Target at the address of edge02");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", hostName: edge02"})
    void doesNotAssignOwnedTargetToNewDeviceWithOldName(String hostName) {
        Map<String, String> previousConfigs = publishTwoTunnels();
        putNode("edge02", "pe2", 2, hostName);
        List.of("t1", "t2").forEach(name -> repos.replaceInSource("services/" + name + ".yaml", "edge02", "pe2"));
        translateSuccessfully();
        putNode("new", "edge02", 99, "");
        putService("c", InMemoryRepositories.createConfig("c", "edge02", "x"));
        assertThat(translateSuccessfully().notes())
                .last()
                .asString()
                .contains("edge02 is not published because pe2 owns");
        assertThat(getPublishedConfigs()).isEqualTo(previousConfigs);

        List.of("t1", "t2").forEach(this::removeService);
        repos.source.remove("nodes/edge02.yaml");
        translateSuccessfully();
        assertThat(getPublishedConfigs()).containsOnlyKeys("zone0 Config default/c-edge02");
        assertThat(readPublishedFile("dr-edge02")).contains("192.0.2.99");
    }

    @Test
    void keepsPublishedObjectsWhenDeviceLosesItsTarget() {
        Map<String, String> previousConfigs = publishTwoTunnels();
        putNode("edge02", "pe2", 2, "");
        repos.replaceInSource("nodes/edge02.yaml", "10.10.10.11", "10.10.20.11");
        repos.replaceInSource("services/t1.yaml", "edge02", "pe2");
        repos.runTranslation();
        putNode("new", "edge02", 99, "");
        assertThat(translateSuccessfully().notes()).anyMatch(note -> note.contains("edge02 is not published"));
        assertThat(getPublishedConfigs()).isEqualTo(previousConfigs);
        repos.replaceInSource("services/t2.yaml", "edge02", "pe2");
        translateSuccessfully();
        assertThat(getPublishedConfigs()).isEqualTo(previousConfigs);
    }

    @Test
    void warnsOfMoveWhenUnassignedDeviceGetsTarget() {
        publishTwoTunnels();
        putNode("edge02", "pe2", 2, "");
        repos.replaceInSource("nodes/edge02.yaml", "10.10.10.11", "10.10.20.11");
        repos.replaceInSource("services/t1.yaml", "edge02", "pe2");
        repos.runTranslation();
        putNode("new", "edge02", 99, "");
        translateSuccessfully();
        putNode("new", "edge02", 99, ", hostName: other");
        assertThat(translateSuccessfully().notes())
                .anyMatch(note -> note.contains("edge02 moves from zone0/default/edge02 to"));
        assertThat(getPublishedConfigs())
                .containsKeys("zone0 Config default/service-t1-edge02", "zone0 Config default/service-t2-edge02-other");
    }

    @Test
    void keepsIdenticalAndKeylessConfigsAcrossRename() {
        configureArgo("");
        String identicalConfigs = InMemoryRepositories.createConfig("a", "edge01", "x") + "---\n"
                + InMemoryRepositories.createConfig("b", "edge01", "x");
        putService(
                "c",
                identicalConfigs + "---\n"
                        + InMemoryRepositories.createConfig("c", "edge01", "x")
                                .replaceAll("path: .*", "path: /l2vpn")
                                .replaceAll("value: .*", "value: {enable: [null]}"));
        translateSuccessfully();
        Map<String, String> previousConfigs = getPublishedConfigs();
        repos.source.compute(
                "services/c.yaml",
                (_, text) -> text.replace("{name: ", "{name: new-")
                        .replaceFirst("(?s)(name: new-c.*priority: .)10", "$111"));
        translateSuccessfully();
        assertThat(getPublishedConfigs()).hasSize(3).isEqualTo(previousConfigs);
    }

    @Test
    void keepsConfigsWhenServiceIsRenamedAndChanged() {
        Map<String, String> previousConfigs = publishTwoTunnels();
        List.of("1", "2").forEach(n -> repos.replaceInSource("services/t" + n + ".yaml", "name: t" + n, "name: u" + n));
        repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "pop1", "pop2");
        translateSuccessfully();
        repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "kind: service", "kind: l2");
        repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "priority: 20", "priority: 21");
        translateSuccessfully();
        assertThat(getPublishedConfigs()).isEqualTo(previousConfigs);
        assertThat(readPublishedFile("service-t2-edge01")).contains("default/u2");
    }

    @Test
    void movesDeviceWithoutDiscoveryRuleOnlyOnRequest() {
        configureArgo("");
        var translatorFiles = new TreeMap<>(repos.source.subMap("translators/node/", "translators/node0"));
        repos.source.keySet().removeAll(translatorFiles.keySet());
        putService("c", InMemoryRepositories.createConfig("c", "edge01", "x"));
        translateSuccessfully();
        repos.replaceInSource("services/c.yaml", "labels: {", "labels: {config.sdcio.dev/targetNamespace: sdc, ");
        assertThat(translateSuccessfully().notes())
                .singleElement()
                .asString()
                .contains("move: {edge01: zone0/sdc/edge01}");
        configureArgo(", move: {edge01: zone0/sdc/edge01}");
        translateSuccessfully();
        repos.source.putAll(translatorFiles);
        translateSuccessfully();
        assertThat(getPublishedConfigs()).containsOnlyKeys("zone0 Config sdc/c-edge01");
    }

    @Test
    void keepsClusterAndProfilesWhenZoneIsRenamed() {
        putService("p", PROFILE.formatted(1));
        configureArgo(", clusters: {zone0: c0, zone1: c1}");
        translateSuccessfully();
        Map<String, String> previousObjects = getPublishedObjects();
        repos.source.replaceAll((_, text) -> text.replace("zone1", "north"));
        putService("p", PROFILE.formatted(2));
        assertThat(translateSuccessfully().notes()).isEmpty();
        assertThat(getPublishedObjects()).isEqualTo(previousObjects);
        assertThat(readPublishedFile("zone1/infra-1/targetconnectionprofile_default_shared"))
                .contains("port: 2");

        configureArgo(", clusters: {zone0: c1, zone9: x}");
        assertThat(translateSuccessfully().notes())
                .hasSize(2)
                .anyMatch(note -> note.contains("orphaned in c0"))
                .anyMatch(note -> note.contains("unknown zone"));
        assertThat(getPublishedObjects())
                .containsAllEntriesOf(Maps.filterKeys(previousObjects, id -> id.startsWith("c1 ")));
    }
}
