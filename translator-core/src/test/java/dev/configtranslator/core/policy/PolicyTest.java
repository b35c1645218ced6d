package dev.configtranslator.core.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Scalar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the CEL policies of a translator. */
class PolicyTest extends AbstractServiceModelTest {
    private void addPolicy(String translator, String rule) {
        repos.source.merge(
                "translators/" + translator + "/translator.yaml",
                "  policies:\n    - rule: " + Json.write(Scalar.of(rule)) + "\n      message: not here\n",
                String::concat);
    }

    @Test
    void enforcesZonePolicyWhenServiceOrNodeChanges() {
        addPolicy("l3vpn", "metadata.namespace != 'wholesale' || nodes.all(n, n.spec.zone == 'zone1')");
        putService("r", ResourceFixtures.createVpn("r", ResourceFixtures.createSite("a", "edge01", 1)));
        putService(
                "w",
                ResourceFixtures.createVpn("w, namespace: wholesale", ResourceFixtures.createSite("a", "edge03", 2)));
        translateSuccessfully();
        putService(
                "w",
                ResourceFixtures.createVpn(
                        "w, namespace: wholesale",
                        ResourceFixtures.createSite("b", "edge03", 3),
                        ResourceFixtures.createSite("a", "edge01", 2)));
        assertRejected("FAILED services/w.yaml:1 L3VPN wholesale/w: not here");

        putService(
                "w",
                ResourceFixtures.createVpn("w, namespace: wholesale", ResourceFixtures.createSite("a", "edge03", 2)));
        translateSuccessfully();
        repos.replaceInSource("nodes/edge03.yaml", "zone1", "zone2");
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .endsWith("not here");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
        spec.vlan > 99 && spec.pseudowire >= 1000000                                 ; true
        spec.firstEndpoint.interface.startsWith('Gigabit')                           ; true
        !('gold' in metadata.labels) && nodes.all(n, !('x' in n.metadata.labels))    ; true
        nodes.map(n, n.metadata.name) == ['edge01', 'edge02']                        ; true
        nodes.exists(n, n.spec.type.matches('^cisco'))                               ; true
        spec.vlan > 100                                                              ; false
        spec.description != 'x'                                                      ; false
        spec.vlan                                                                    ; false
        """)
    void evaluatesRuleOnTypedValuesAndRejectsOnEvaluationError(String rule, boolean expectedToPass) {
        addPolicy("l2tunnel", rule);
        putService("a", ResourceFixtures.createTunnel("a", 100, "").replace("100", "'100'"));

        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .hasSize(expectedToPass ? 0 : 1)
                .allMatch(problem -> problem.contains("L2Tunnel a: not here"));
    }
}
