package dev.configtranslator.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.testing.InMemoryRepositories;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** An invalid file must not change or delete the manifests of its last valid version. */
class InvalidFileTest {
    private static final String TUNNEL_A = InMemoryRepositories.createTunnel("a", 1, "edge01", "edge02");

    private final InMemoryRepositories repos = new InMemoryRepositories();
    private Map<String, String> initialManifests = Map.of();

    @BeforeEach
    void translateOneTunnel() {
        repos.source.put("services/a.yaml", TUNNEL_A);
        repos.runTranslation();
        initialManifests = repos.getManifests();
    }

    static Stream<Arguments> provideInvalidFiles() {
        String template = InMemoryRepositories.STARTER_FILES.get(InMemoryRepositories.TUNNEL_TEMPLATE);
        String node = InMemoryRepositories.STARTER_FILES.get("nodes/edge02.yaml");
        return Stream.of(
                Arguments.of("services/a.yaml", TUNNEL_A + "  oops: [", "services/a.yaml:10 invalid YAML"),
                Arguments.of("services/a.yaml", "", "the file is empty, but previously contained L2Tunnel a"),
                Arguments.of(
                        "services/a.yaml",
                        TUNNEL_A.replace("L2Tunnel", "L2Tunel"),
                        "did you mean L2Tunnel (config-translator.dev/v1alpha1)?"),
                Arguments.of("services/a.yaml", TUNNEL_A.replace("v1alpha1", "v1"), "unknown kind"),
                Arguments.of("services/a.yaml", TUNNEL_A.replace("kind: L2Tunnel\n", ""), "kind is missing"),
                Arguments.of(
                        "services/a.yaml", TUNNEL_A.replace("name: a", "name: ../a"), "services/a.yaml:4 name must be"),
                Arguments.of("services/a.yaml", TUNNEL_A.replace("  vlan: 1\n", ""), "spec.vlan is missing"),
                Arguments.of("services/a.yaml", TUNNEL_A.replace("vlan: 1", "vlan:"), "spec.vlan is missing"),
                Arguments.of(
                        "services/a.yaml",
                        TUNNEL_A.replace("vlan: 1", "vlan: 5000"),
                        "services/a.yaml:6 L2Tunnel a: spec.vlan must be at most 4094"),
                Arguments.of(
                        "services/a.yaml",
                        TUNNEL_A.replace("vlan: 1", "vlan: 2") + "---\n" + TUNNEL_A.replace("vlan: 1", "vlan: 3"),
                        "already defined"),
                Arguments.of(
                        "services/0.yaml",
                        TUNNEL_A.replace("vlan: 1", "vlan: 2"),
                        "services/0.yaml:1 L2Tunnel a is already defined in services/a.yaml:1"),
                Arguments.of(
                        "services/0.yaml",
                        InMemoryRepositories.createConfig("service-a-edge01", "edge01", "x"),
                        "already belongs to L2Tunnel a"),
                Arguments.of(
                        "services/0.yaml",
                        InMemoryRepositories.createConfig("c", "edge01", "x").replace("priority", "priorty"),
                        "did you mean priority?"),
                Arguments.of("nodes/edge02.yaml", "{", "nodes/edge02.yaml:1 invalid YAML"),
                Arguments.of("nodes/edge02.yaml", node.replace("zone0", "../x"), "zone must be"),
                Arguments.of(
                        "nodes/edge02.yaml",
                        node.replace("127.0.0.1", "300.1.1.1").replace("10.10.10.11", "10.0.0.9"),
                        "an IP address or a host name"),
                Arguments.of("nodes/edge02.yaml", node.replace("kind: Node", "kind: Nod"), "did you mean Node"),
                Arguments.of(
                        "nodes/edge02.yaml",
                        node.replace("10.10.10.11", "300.1.1.1"),
                        "nodes/edge02.yaml:8 Node edge02: loopbackIP must be an IP address"),
                Arguments.of("nodes/edge02.yaml", null, "still used by L2Tunnel a"),
                Arguments.of("translators/l2tunnel/translator.yaml", null, "is still in use"),
                Arguments.of("translators/node/translator.yaml", null, "is still in use"),
                Arguments.of("translators/l2tunnel/translator.yaml", "spec: [", "translator.yaml:1 invalid YAML"),
                Arguments.of(
                        "translators/l2tunnel/tunnel.peb",
                        "{% if %}",
                        "INVALID_FILE translators/l2tunnel/tunnel.peb:1"),
                Arguments.of("translators/l2tunnel/tunnel.peb", "# nothing", "render nothing"),
                Arguments.of("translators/l2tunnel/tunnel.peb", "kind: Config", "apiVersion is missing"),
                Arguments.of(
                        InMemoryRepositories.TUNNEL_TEMPLATE,
                        template.replace("kind: Config", "kind: Confg"),
                        "did you mean Config?"),
                Arguments.of(
                        InMemoryRepositories.TUNNEL_TEMPLATE,
                        template.replace("sdcio.dev/v1", "sdcio.de/v1"),
                        "in the group config.sdcio.dev"),
                Arguments.of(
                        InMemoryRepositories.TUNNEL_TEMPLATE,
                        template.replace("config.sdcio.dev/v1alpha1", "v1"),
                        "would no longer be a Config"),
                Arguments.of("translators/l2tunnel/router.peb", null, "does not exist"),
                Arguments.of("yang/Cisco-IOS-XR-l2vpn-cfg.yang", "module {", "invalid YANG"));
    }

    @ParameterizedTest
    @MethodSource("provideInvalidFiles")
    void keepsManifestsOfInvalidFileUntilItIsFixed(String path, String content, String message) {
        String validText = repos.source.get(path);
        repos.source.compute(path, (_, _) -> content);
        repos.source.put("services/other.yaml", InMemoryRepositories.createConfig("other", "edge03", "x"));

        TranslationResult result = repos.runTranslation();

        assertThat(String.join("\n", InMemoryRepositories.formatProblems(result)))
                .contains(message);
        assertThat(repos.getManifests())
                .containsAllEntriesOf(initialManifests)
                .containsKey("zone1/service/edge03/other.yaml")
                .hasSize(initialManifests.size() + 1);
        assertThat(repos.runTranslation().hasNewProblems()).as("run again").isTrue();

        repos.source.put("services/README.md", "A later commit by another team");
        TranslationResult laterResult = repos.runTranslation();
        assertThat(laterResult.hasNewProblems()).isFalse();
        assertThat(laterResult.problems()).isEqualTo(result.problems());

        repos.source.compute(path, (_, _) -> validText);
        assertThat(repos.runTranslation().problems()).isEmpty();
        assertThat(repos.getManifests()).containsAllEntriesOf(initialManifests);
    }

    static Stream<Arguments> provideInvalidMoves() {
        return Stream.of(
                Arguments.of("services/new/a.yaml", TUNNEL_A + "  oops: ["),
                Arguments.of("services/new/a.yaml", TUNNEL_A.replace("L2Tunnel", "L2tunnel")),
                Arguments.of(
                        "services/new/a.yaml",
                        TUNNEL_A.replace("name: a", "name: b").replace("edge02", "edge20")),
                Arguments.of("services/a.yaml.txt", TUNNEL_A),
                Arguments.of("services/a.yam", TUNNEL_A + "  oops: ["),
                Arguments.of("services/new.yaml", ""));
    }

    @ParameterizedTest
    @MethodSource("provideInvalidMoves")
    void defersDeletionUntilErrorInMovedFileIsResolved(String path, String content) {
        repos.source.remove("services/a.yaml");
        repos.source.put(path, content);
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .anyMatch(problem -> problem.startsWith("REMOVAL_DEFERRED services/a.yaml"));

        repos.source.put("README.md", "later");
        repos.runTranslation(true, true, 0);
        assertThat(repos.getManifests()).isEqualTo(initialManifests);

        repos.source.remove(path);
        assertThat(repos.runTranslation().problems()).isEmpty();
        assertThat(repos.getManifests().keySet()).noneMatch(manifest -> manifest.contains("/service/"));
    }

    @Test
    void appliesDeletionDespiteErrorFromEarlierCommit() {
        repos.source.put("services/broken.yaml", "{");
        repos.runTranslation();
        repos.source.remove("services/a.yaml");

        TranslationResult result = repos.runTranslation();

        assertThat(result.formatSummary()).isEqualTo("1 removed");
        assertThat(result.hasNewProblems()).isFalse();
    }

    @Test
    void doesNotOverwriteOrDeleteUnmanagedFile() {
        String path = "configurations/zone0/service/edge01/c.yaml";
        repos.output.put(path, "unmanaged");
        repos.source.put("services/c.yaml", InMemoryRepositories.createConfig("c", "edge01", "x"));
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .contains("was not written by config-translator");
        assertThat(repos.output).containsEntry(path, "unmanaged");

        repos.output.remove(path);
        assertThat(repos.runTranslation().formatSummary()).isEqualTo("1 added");
    }

    @Test
    void removesDeletedNodeWithItsLastService() {
        repos.source.remove("nodes/edge02.yaml");
        repos.runTranslation();
        repos.source.put("services/b.yaml", InMemoryRepositories.createTunnel("b", 2, "edge01", "edge02"));
        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .anyMatch(problem -> problem.contains("L2Tunnel b: unknown Node"));

        repos.source.remove("services/a.yaml");
        repos.runTranslation();

        assertThat(repos.getManifests().keySet()).noneMatch(path -> path.contains("edge02"));
    }

    @ParameterizedTest
    @CsvSource({"name:, nme:", "L2Tunnel, L2Tunel"})
    void deletesNothingWhenInvalidFileIsEmptied(String validText, String invalidText) {
        repos.replaceInSource("services/a.yaml", validText, invalidText);
        repos.runTranslation();
        repos.source.put("services/a.yaml", "");

        assertThat(repos.runTranslation().hasNewProblems()).isTrue();
        assertThat(repos.getManifests()).isEqualTo(initialManifests);
    }

    @Test
    void doesNotAttributeExistingErrorToTemplateEdit() {
        repos.source.put("services/b.yaml", InMemoryRepositories.createTunnel("b", 5000, "edge01", "edge02"));
        repos.runTranslation();
        repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "kind: Config", "# A new line\nkind: Config");

        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .startsWith("old FAILED services/b.yaml");
    }
}
