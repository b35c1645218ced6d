package dev.configtranslator.core.claim;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the allocation of values from Pools. */
class PoolTest extends AbstractServiceModelTest {
    @BeforeEach
    void allocateFromSmallPool() {
        putPool("pseudowire", "integers: [10-12]");
        putService("m", ResourceFixtures.createTunnel("m", 1, ""));
        translateSuccessfully();
    }

    @Test
    void keepsAllocationAcrossEditsRenamesAndStateLoss() {
        putService("a", ResourceFixtures.createTunnel("a", 2, ""));
        translateSuccessfully();
        removeService("m");
        List<Runnable> changes = List.of(
                () -> repos.replaceInSource("services/a.yaml", "vlan: 2", "description: x, vlan: 3"),
                () -> repos.replaceInSource("services/a.yaml", "edge02", "edge03"),
                () -> repos.replaceInSource("services/a.yaml", "edge03", "edge09"),
                () -> repos.replaceInSource("services/a.yaml", "edge09", "edge03"),
                () -> repos.source.merge(InMemoryRepositories.TUNNEL_TEMPLATE, "{{ oops }}", String::concat),
                () -> repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "{{ oops }}", ""),
                () -> repos.source.put("services/deep/a.yml", repos.source.remove("services/a.yaml")),
                () -> putPool("pseudowire", "integers: 50-60"),
                () -> repos.source.remove("pools/pseudowire.yaml"),
                () -> repos.output.keySet().removeIf(path -> path.startsWith("translator-db/")));
        for (Runnable change : changes) {
            change.run();
            repos.runTranslation();
            repos.runTranslation(true, true, 0);
            assertThat(getPseudowireId("a")).isEqualTo("11");
        }
        repos.replaceInSource("services/deep/a.yml", "name: a", "name: renamed");
        repos.replaceInSource("services/deep/a.yml", "vlan: 3", "vlan: '3'");
        assertThat(translateSuccessfully().formatSummary()).isEqualTo("1 added, 1 removed");
        assertThat(getPseudowireId("renamed")).isEqualTo("11");
    }

    @Test
    void skipsExplicitValuesOfSameCommitAndChildResources() {
        putPool("pseudowire", "integers: [10-20]");
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Bundle",
                "allocate: [{field: id, pool: vpn}]",
                ResourceFixtures.createTunnel("inner", 9, "pseudowire: 12, ")));
        putService("a", ResourceFixtures.createTunnel("a", 2, ""));
        putService("y", ResourceFixtures.createResource("Bundle", "y", ""));
        putService("z", ResourceFixtures.createTunnel("z", 3, "pseudowire: 11, "));
        translateSuccessfully();

        assertThat(getPseudowireId("a")).isEqualTo("13");
        putService("b", ResourceFixtures.createTunnel("b", 4, "pseudowire: 13, "));
        assertRejected("pseudowire 13 on edge01 is held by L2Tunnel a");
    }

    @Test
    void keepsExplicitValueWithinPoolWhenFieldIsRemoved() {
        putService("a", ResourceFixtures.createTunnel("a", 2, "pseudowire: 12, "));
        putService("b", ResourceFixtures.createTunnel("b", 3, "pseudowire: 99, "));
        translateSuccessfully();
        putService("a", ResourceFixtures.createTunnel("a", 2, ""));
        putService("b", ResourceFixtures.createTunnel("b", 3, ""));
        translateSuccessfully();

        assertThat(List.of(getPseudowireId("a"), getPseudowireId("b"))).containsExactly("12", "11");
    }

    @Test
    void reusesReleasedValueLastAndReportsExhaustedPool() {
        removeService("m");
        translateSuccessfully();
        List.of("a", "b", "c")
                .forEach(name -> putService(name, ResourceFixtures.createTunnel(name, name.charAt(0), "")));
        translateSuccessfully();
        assertThat(Stream.of("a", "b", "c").map(this::getPseudowireId)).containsExactly("11", "12", "10");

        putService("d", ResourceFixtures.createTunnel("d", 5, ""));
        assertRejected(
                "BLOCKED services/d.yaml:1", "spec.pseudowire needs a value, but the Pool pseudowire is exhausted");
        removeService("b");
        translateSuccessfully();
        assertThat(getPseudowireId("d")).isEqualTo("12");
    }

    @Test
    void allocatesNoValueToFailedService() {
        putService("a", ResourceFixtures.createTunnel("a", 1, ""));
        putService("b", ResourceFixtures.createTunnel("b", 2, ""));
        repos.source.merge(
                InMemoryRepositories.TUNNEL_TEMPLATE, "{% if spec.vlan == 2 %}{{ oops }}{% endif %}", String::concat);
        putService("c", ResourceFixtures.createTunnel("c", 3, ""));
        putService("d", ResourceFixtures.createTunnel("d", 4, ""));

        assertThat(repos.runTranslation().problems())
                .extracting(Problem::file)
                .containsExactly("services/a.yaml", "services/b.yaml");
        assertThat(Stream.of("c", "d").map(this::getPseudowireId)).containsExactlyInAnyOrder("11", "12");
    }

    @Test
    void allocatesIndependentlyPerDeviceInDeviceScopedPool() {
        putPool("pseudowire", "integers: [10, 11], scope: router");
        putService(
                "a",
                ResourceFixtures.createResource(
                        "L2Tunnel",
                        "a",
                        "vlan: 5, "
                                + ResourceFixtures.createEndpoints("edge03", "edge03", "Gi0/0/0/2")
                                        .replaceFirst("0/2", "0/3")));
        translateSuccessfully();
        assertThat(repos.getManifests().get("zone1/service/edge03/service-a-edge03.yaml"))
                .contains("p2p-xconnect[name=10]");

        // The service is reallocated when it moves to a device where another service owns its value.
        repos.replaceInSource("services/m.yaml", "edge02", "edge03");
        translateSuccessfully();
        assertThat(getPseudowireId("m")).isEqualTo("11");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        addresses: 192.0.2.0/30                         | 192.0.2.9       | 192.0.2.1     | 192.0.2.2
        addresses: [192.0.2.7 - 192.0.2.8, 192.0.2.200] | 192.0.2.8       | 192.0.2.7     | 192.0.2.200
        prefixes: 10.0.0.0/8, length: 31                | 10.0.0.0/9      | 10.128.0.0/31 | 10.128.0.2/31
        prefixes: 10.0.0.0/8, length: 24                | 10.0.1.77       | 10.0.0.0/24   | 10.0.2.0/24
        'prefixes: "2001:DB8::/32", length: 127'        | 2001:0db8::/33  | 2001:db8:8000::/127 | 2001:db8:8000::2/127
        """)
    void skipsAddressesAndPrefixesThatOverlapClaims(
            String spec, String explicitValue, String expectedFirst, String expectedSecond) {
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Net",
                "allocate: [{field: uplink.net, pool: net}]",
                ResourceFixtures.createDescriptionTemplate("spec.uplink.net")));
        putPool("net", spec);
        putService("a", ResourceFixtures.createResource("Net", "a", ""));
        putService("b", ResourceFixtures.createResource("Net", "b", ""));
        putService("c", ResourceFixtures.createResource("Net", "c", "uplink: {net: \"" + explicitValue + "\"}"));
        translateSuccessfully();

        assertThat(Stream.of("note-a", "note-b").map(name -> getManifestValue(name, "description")))
                .containsExactly(expectedFirst, expectedSecond);
        putService(
                "d",
                ResourceFixtures.createResource(
                        "Net", "d", "uplink: {net: \"" + expectedFirst.replaceFirst("/.*", "") + "\"}"));
        assertRejected("held by Net a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        integers: 20-10                              | from a lower value to a higher one
        integers: []                                 | is empty
        integer: 1-5                                 | did you mean integers?
        prefixes: 10.0.0.0/8                         | with their length
        prefixes: 10.0.0.0/8, length: 7              | from 8 to 32
        prefixes: 10.0.0.1/8, length: 30             | the prefix is 10.0.0.0/8
        'addresses: [10.0.0.1, "::1"]'               | mixes IPv4 and IPv6
        addresses: 010.0.0.1                         | is not an IP address
        integers: 1-5, scope: zone                   | global or router
        """)
    void keepsPreviousPoolWhenNewVersionIsInvalid(String spec, String message) {
        putPool("pseudowire", spec);
        putService("a", ResourceFixtures.createTunnel("a", 2, ""));

        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .contains("pools/pseudowire.yaml:4", message);
        assertThat(getPseudowireId("a")).isEqualTo("11");
    }

    @Test
    void keepsAllocationsWhenTranslatorMovesToAnotherInstance() {
        putService("a", ResourceFixtures.createTunnel("a", 2, ""));
        translateSuccessfully();
        var previousManifests = repos.getManifests();
        for (String path :
                List.copyOf(repos.source.subMap("translators/", "translators0").keySet())) {
            repos.source.put(path.replace("translators/", "translators/team/"), repos.source.remove(path));
        }
        repos.layout = new RepositoryLayout("services", "nodes", "translators/team", "configurations", "other-db");

        translateSuccessfully();
        assertThat(repos.getManifests()).isEqualTo(previousManifests);
        removeService("a");
        translateSuccessfully();
        putService("b", ResourceFixtures.createTunnel("b", 2, "pseudowire: 11, "));
        translateSuccessfully();
    }

    @Test
    void keepsOwnersAllocationWhenConflictingServiceIsRejected() {
        putService("a", ResourceFixtures.createTunnel("a", 2, "pseudowire: 10, "));
        assertRejected("held by L2Tunnel m");
        repos.replaceInSource("services/m.yaml", "edge02", "edge03");

        assertThat(repos.runTranslation().problems()).extracting(Problem::file).containsExactly("services/a.yaml");
        assertThat(getPseudowireId("m")).isEqualTo("10");
    }

    @Test
    void allocatesToOthersWhenClaimOnWholePoolIsRejected() {
        putService(
                "a",
                ResourceFixtures.createVpn(
                        "a", ResourceFixtures.createSite("s", "edge01", 1).replace("}", ", link: 100.64.0.0/10}")));
        putService("b", ResourceFixtures.createVpn("b", ResourceFixtures.createSite("s", "edge01", 2)));

        assertThat(repos.runTranslation().problems()).extracting(Problem::file).containsExactly("services/a.yaml");
    }

    @Test
    void keepsAllocationsAcrossChainedRenamesWithEquivalentSpecs() {
        putService("a", ResourceFixtures.createTunnel("a", 2, "dependsOn: m, "));
        translateSuccessfully();
        putService("m", ResourceFixtures.createTunnel("a", 1, "").replace("Gi0", "GigabitEthernet0"));
        putService("a", ResourceFixtures.createTunnel("b", 2, "dependsOn: a, "));
        translateSuccessfully();
        assertThat(Stream.of("a", "b").map(this::getPseudowireId)).containsExactly("10", "11");

        putService("m", ResourceFixtures.createTunnel("a", 2, ""));
        putService("a", ResourceFixtures.createTunnel("b", 1, ""));
        translateSuccessfully();
        assertThat(Stream.of("a", "b").map(this::getPseudowireId))
                .as("a swap is not a rename")
                .containsExactly("10", "11");
    }

    @Test
    void sharesAllocationsAndRenamesBetweenTwoInstancesOfOneKind() {
        var repositories = new InMemoryRepositories();
        for (String path : List.copyOf(
                repositories.source.subMap("translators/", "translators0").keySet())) {
            String text = repositories.source.remove(path);
            repositories.source.put(path.replace("translators/", "translators/a/"), text);
            repositories.source.compute(
                    path.replace("translators/", "translators/b/"),
                    (_, _) -> path.contains("l2tunnel") ? text.replace("name: service-", "name: copy-") : null);
        }
        for (String service : List.of(
                ResourceFixtures.createTunnel("q", 1, "pseudowire: 78, "),
                ResourceFixtures.createTunnel("q", 1, ""),
                ResourceFixtures.createTunnel("r", 1, ""))) {
            repositories.source.put("services/q.yaml", service);
            for (String instance : List.of("a", "b")) {
                repositories.layout = new RepositoryLayout(
                        "services", "nodes", "translators/" + instance, "configurations", "db/" + instance);
                assertThat(repositories.runTranslation().problems()).isEmpty();
            }
        }

        assertThat(Maps.filterKeys(repositories.getManifests(), path -> path.contains("/service/")))
                .hasSize(4)
                .allSatisfy((path, text) -> assertThat(path + text).contains("-r-", "pseudowire-id: 1000000"));
    }

    @Test
    void skipsValueOfBlockedServiceOnlyUntilPoolWrapsAround() {
        putService("a", ResourceFixtures.createTunnel("a", 1, ""));
        assertRejected("held by L2Tunnel m");
        assertThat(repos.readTableRows(InMemoryRepositories.INDEX_TABLE).get("cursor pseudowire *"))
                .contains("10");

        for (String name : List.of("b", "c")) {
            putService(name, ResourceFixtures.createTunnel(name, name.charAt(0), ""));
            assertThat(repos.runTranslation().problems())
                    .extracting(Problem::file)
                    .containsExactly("services/a.yaml");
        }
        assertThat(Stream.of("b", "c").map(this::getPseudowireId)).containsExactly("12", "11");
    }
}
