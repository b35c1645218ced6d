package dev.configtranslator.core.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests resources whose templates render child resources. */
class ChildResourceTest extends AbstractServiceModelTest {
    private static final String SITE_A = ResourceFixtures.createSite("a", "edge01", 1);
    private static final String SITE_B = ResourceFixtures.createSite("b", "edge02", 1);
    private static final String SITE_C = ResourceFixtures.createSite("c", "edge03", 1);

    @BeforeEach
    void translateVpn() {
        putService("v", ResourceFixtures.createVpn("v", SITE_A, SITE_B));
        translateSuccessfully();
    }

    private List<String> updateSitesAndGetChanges(String... sites) {
        var previousManifests = repos.getManifests();
        putService("v", ResourceFixtures.createVpn("v", sites));
        int renderedCount = translateSuccessfully().renderCount();
        return Stream.concat(
                        Sets.symmetricDifference(
                                        previousManifests.entrySet(),
                                        repos.getManifests().entrySet())
                                .stream()
                                .map(Map.Entry::getKey)
                                .distinct(),
                        Stream.of(renderedCount + " rendered"))
                .toList();
    }

    @Test
    void rendersAndWritesOnlyChangedSite() {
        assertThat(updateSitesAndGetChanges(SITE_C, SITE_A, SITE_B))
                .containsExactly("zone1/service/edge03/vpn-v.c-edge03.yaml", "2 rendered");
        assertThat(updateSitesAndGetChanges(SITE_C, SITE_A, SITE_B.replace("vlan: 1", "vlan: 2")))
                .containsExactly("zone0/service/edge02/vpn-v.b-edge02.yaml", "2 rendered");
        assertThat(updateSitesAndGetChanges(SITE_C, SITE_A))
                .containsExactly("zone0/service/edge02/vpn-v.b-edge02.yaml", "1 rendered");
        assertThat(getManifestValue("vpn-v.c", "config-translator.dev/service"))
                .isEqualTo("L3VPN.config-translator.dev/default/v");
    }

    @Test
    void rendersChildAgainWhenItsTemplateOrNodeChanges() {
        repos.replaceInSource("translators/l3vpn-site/site.peb", "priority: 20", "priority: 21");
        assertThat(translateSuccessfully().renderCount()).isEqualTo(3);
        repos.replaceInSource("nodes/edge02.yaml", "zone0", "zone7");

        assertThat(translateSuccessfully().renderCount()).isEqualTo(3);
        assertThat(repos.getManifests()).containsKey("zone7/service/edge02/vpn-v.b-edge02.yaml");
    }

    @Test
    void keepsAllChildrenUnchangedWhenOneIsInvalid() {
        putService(
                "v",
                ResourceFixtures.createVpn(
                        "v", SITE_A.replace("vlan: 1", "vlan: 9"), ResourceFixtures.createSite("c", "edge09", 1)));
        assertRejected("services/v.yaml:6", "L3VPN v: L3VPNSite v.c: unknown Node \"edge09\"");
        putService("v", ResourceFixtures.createVpn("v", SITE_A, SITE_B, ResourceFixtures.createSite("c", "edge02", 1)));
        assertRejected("L3VPNSite v.c: VLAN 1 on port GigabitEthernet0/0/0/2 of edge02 is held by L3VPNSite v.b");
        putService("v", ResourceFixtures.createVpn("v", SITE_A, SITE_A));
        assertRejected("two of its children are L3VPNSite v.a");
    }

    @Test
    void removesChildrenAndTheirStateWithParent() {
        removeService("v");
        translateSuccessfully();

        assertThat(repos.getManifests().keySet()).allMatch(path -> path.contains("/infra/"));
        assertThat(repos.readTableRows(InMemoryRepositories.RECORDS_TABLE) + " "
                        + repos.readTableRows(InMemoryRepositories.INDEX_TABLE))
                .doesNotContain("L3VPN.config-translator.dev/default/v");
    }

    @Test
    void keepsLinkAllocationsWhenSiteOrVpnIsRenamed() {
        putService("v", ResourceFixtures.createVpn("v", SITE_C, SITE_A, SITE_B.replace("name: b", "name: z")));
        translateSuccessfully();
        repos.replaceInSource("services/v.yaml", "{name: v}", "{name: w, namespace: team}");
        translateSuccessfully();

        assertThat(Stream.of("team.w.a", "team.w.z", "team.w.c").map(site -> getManifestValue(site, "address")))
                .containsExactly("100.64.0.1", "100.64.0.5", "100.64.0.9");
        assertThat(getManifestValue("team.w.z", "as-index")).isEqualTo("1000");
    }

    @Test
    void keepsClaimsAndLinkOfSiteWhoseDeletionIsBlocked() {
        repos.maxDeletes = 0;
        putService("v", ResourceFixtures.createVpn("v", SITE_A));
        putService("t", ResourceFixtures.createTunnel("t", 1, "").replace("edge01", "edge03"));
        assertThat(repos.runTranslation().problems())
                .extracting(Problem::getCode)
                .containsExactly("blocked", "held");

        removeService("t");
        putService("v", ResourceFixtures.createVpn("v", SITE_A, SITE_B));
        assertThat(translateSuccessfully().changes()).isEmpty();
    }

    @Test
    void rejectsStandaloneSiteThatClaimsExistingVpnId() {
        putService(
                "s",
                ResourceFixtures.createResource(
                        "L3VPNSite", "s", "vpn: 1000, asn: 65000, deviceName: edge03, interface: Gi0/0/0/1, vlan: 5"));

        assertRejected("vpn 1000 is held by L3VPN v");
    }

    @Test
    void deletesNothingWhenChildTranslatorIsRemoved() {
        repos.source.remove("translators/l3vpn-site/translator.yaml");

        assertRejected("its translator in translators/l3vpn-site was deleted");
    }

    @Test
    void rejectsCycleOfKinds() {
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Hen", "", ResourceFixtures.createResource("Egg", "\"{{ metadata.name }}e\"", "")));
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Egg", "", ResourceFixtures.createResource("Hen", "\"{{ metadata.name }}h\"", "")));
        putService("h", ResourceFixtures.createResource("Hen", "h", ""));

        assertRejected("Hen h: Egg he: its kinds form a cycle: Hen renders Egg renders Hen", "translators/Egg/t.peb");
    }

    @Test
    void passesAllocatedValueThroughNestedChildren() {
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Offer",
                "allocate: [{field: id, pool: pseudowire}]",
                ResourceFixtures.createResource("Part", "p", "id: {{ spec.id }}")));
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Part", "", ResourceFixtures.createTunnel("leaf", 9, "pseudowire: {{ spec.id }}, ")));
        putService("o", ResourceFixtures.createResource("Offer", "o", ""));

        assertThat(translateSuccessfully().renderCount()).isEqualTo(3);
        assertThat(getPseudowireId("leaf")).isEqualTo("1000000");
    }

    @Test
    void keepsAllocationsWhenSiteReusesNameOfRenamedSite() {
        putService(
                "v",
                ResourceFixtures.createVpn(
                        "v", SITE_A.replace("name: a", "name: old"), SITE_B.replace("name: b", "name: a")));
        translateSuccessfully();

        assertThat(Stream.of("v.old-edge01", "v.a-edge02").map(site -> getManifestValue(site, "address")))
                .containsExactly("100.64.0.1", "100.64.0.5");
    }
}
