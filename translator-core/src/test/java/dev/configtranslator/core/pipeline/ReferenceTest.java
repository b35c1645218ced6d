package dev.configtranslator.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.manifest.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests references between resources through {@code lookup} and {@code dependsOn}. */
class ReferenceTest extends AbstractServiceModelTest {
    @BeforeEach
    void translateProfileAndDependent() {
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Profile",
                "schema: {properties: {rate: {type: integer, default: 10} } }\nclaims: [{id: rate, value: spec.rate}]",
                ""));
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Note",
                "",
                ResourceFixtures.createDescriptionTemplate("(spec.profile | lookup('Profile')).spec.rate")));
        putService("gold", ResourceFixtures.createResource("Profile", "gold", ""));
        translateSuccessfully();
        putService("n", ResourceFixtures.createResource("Note", "n", "profile: gold"));
        translateSuccessfully();
    }

    @Test
    void rendersDependentAgainWhenReferencedResourceChanges() {
        assertThat(getManifestValue("note-n", "description")).isEqualTo("10");
        putService("gold", ResourceFixtures.createResource("Profile", "gold", "rate: 20"));

        assertThat(translateSuccessfully().renderCount()).isEqualTo(2);
        assertThat(getManifestValue("note-n", "description")).isEqualTo("20");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rate: fast", "rate: 30", "rate: ["})
    void looksUpActiveVersionWhileNewVersionIsInvalidOrRejected(String spec) {
        putService("taken", ResourceFixtures.createResource("Profile", "taken", "rate: 30"));
        translateSuccessfully();
        putService("gold", ResourceFixtures.createResource("Profile", "gold", spec));
        putService("o", ResourceFixtures.createResource("Note", "o", "profile: gold"));

        assertThat(repos.runTranslation().problems()).extracting(Problem::file).containsExactly("services/gold.yaml");
        assertThat(Stream.of("note-n", "note-o").map(name -> getManifestValue(name, "description")))
                .containsOnly("10");
    }

    @Test
    void looksUpValueAllocatedInSameCommit() {
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Probe", "", ResourceFixtures.createDescriptionTemplate("('z' | lookup('L2Tunnel')).spec.pseudowire")));
        putService("a", ResourceFixtures.createResource("Probe", "a", ""));
        assertRejected("unknown L2Tunnel z");
        putService("z", ResourceFixtures.createTunnel("z", 1, ""));
        translateSuccessfully();

        assertThat(getManifestValue("note-a", "description")).isEqualTo("1000000");
    }

    @Test
    void retainsReferencedResourceUntilLastDependentIsRemoved() {
        putService("t", ResourceFixtures.createTunnel("t", 1, "dependsOn: [Note/n], "));
        translateSuccessfully();
        removeService("gold");
        removeService("n");
        var previousManifests = repos.getManifests();
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .hasSize(2)
                .allMatch(problem -> problem.startsWith("IN_USE"))
                .anyMatch(problem ->
                        problem.contains("Note n was deleted, but is kept because it is still used by L2Tunnel t"));
        assertThat(repos.getManifests()).isEqualTo(previousManifests);

        putService("o", ResourceFixtures.createResource("Note", "o", "profile: gold"));
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .anyMatch(problem -> problem.contains("unknown Profile gold"));
        removeService("o");
        removeService("t");
        assertThat(translateSuccessfully().formatSummary()).isEqualTo("2 removed");
        assertThat(repos.readTableRows(InMemoryRepositories.RECORDS_TABLE) + " "
                        + repos.readTableRows(InMemoryRepositories.INDEX_TABLE))
                .doesNotContain("gold");
    }

    @Test
    void rejectsDependencyCycleButAcceptsReversedDependency() {
        putService("a", ResourceFixtures.createTunnel("a", 1, "dependsOn: b, "));
        putService("b", ResourceFixtures.createTunnel("b", 2, ""));
        translateSuccessfully();
        putService("b", ResourceFixtures.createTunnel("b", 2, "dependsOn: [{kind: L2Tunnel, name: a}], "));
        assertRejected("L2Tunnel b: its references form a cycle: L2Tunnel b needs L2Tunnel a needs L2Tunnel b");

        putService("a", ResourceFixtures.createTunnel("a", 1, ""));
        translateSuccessfully();
    }

    @Test
    void supportsDependenciesFromAndToPlainConfig() {
        putService(
                "c", InMemoryRepositories.createConfig("c", "edge01", "x") + "  dependsOn: [Profile/default/gold]\n");
        putService("t", ResourceFixtures.createTunnel("t", 1, "dependsOn: Config/c, "));
        translateSuccessfully();
        assertThat(repos.getManifests().get("zone0/service/edge01/c.yaml"))
                .doesNotContain(" dependsOn")
                .contains(Manifest.DEPENDS_ON_ANNOTATION + ": Profile.config-translator.dev/default/gold");

        removeService("c");
        assertRejected("IN_USE", "Config c");
    }

    @Test
    void rejectsCycleThroughResourceThatAwaitsAllocation() {
        putService("a", ResourceFixtures.createTunnel("a", 1, "dependsOn: b, "));
        putService("b", ResourceFixtures.createTunnel("b", 2, "pseudowire: 7, "));
        translateSuccessfully();
        putService("b", ResourceFixtures.createTunnel("b", 2, "dependsOn: a, "));
        assertRejected("L2Tunnel b: its references form a cycle");
    }
}
