package dev.configtranslator.core.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.model.file.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The files under {@code release-0.1.0} are a case with 22 errors, and the expected file that the release wrote for it.
 */
class GoldenCaseTest {
    private static final String INPUT = "translators/l2tunnel/tests/errors.yaml";
    private static final String EXPECTED = "translators/l2tunnel/tests/errors.expected.yaml";

    private final InMemoryRepositories repos = new InMemoryRepositories();

    private List<GoldenCase> runAll() {
        return GoldenCase.runAll(repos.getSourceTree(), repos.createOptions(true, 0));
    }

    private GoldenCase runCase() {
        return Iterables.getOnlyElement(runAll());
    }

    private void useReleaseCase() throws IOException {
        // A policy is identified by its message, which a repository that the release initialized still has.
        repos.replaceInSource(
                "translators/l3vpn-site/translator.yaml", "peerAS equals the local AS", "peerAS is our own AS");
        repos.source.keySet().removeIf(path -> path.contains("/tests/"));
        for (String path : List.of(INPUT, EXPECTED)) {
            try (InputStream content = getClass().getResourceAsStream("/release-0.1.0/" + FileTree.getFileName(path))) {
                repos.source.put(path, new String(content.readAllBytes(), UTF_8));
            }
        }
    }

    @Test
    void passesStarterCasesDespiteCommentsAndLineEndings() {
        repos.source.replaceAll((path, text) ->
                path.endsWith(".expected.yaml") ? "# Reviewed.\r\n" + text.replace("\n", "\r\n") : text);
        assertThat(runAll()).hasSize(3).allMatch(golden -> golden.difference() == null && !golden.isOutdated());
    }

    @Test
    void reportsFirstDifferenceAtItsLine() {
        repos.replaceInSource(InMemoryRepositories.TUNNEL_TEMPLATE, "priority: 20", "priority: 21");
        assertThat(runAll()).filteredOn(GoldenCase::isOutdated).singleElement().satisfies(golden -> {
            assertThat(golden.difference().line()).isEqualTo(17);
            assertThat(golden.difference().message()).contains("spec.priority expected 20, but got 21");
        });
    }

    @Test
    void passesWithMessagesOfReleaseAndOffersReasonCodes() throws IOException {
        useReleaseCase();
        GoldenCase golden = runCase();
        assertThat(golden.difference()).isNull();
        assertThat(golden.isOutdated()).isTrue();
        assertThat(repos.source.get(EXPECTED)).contains("it asks for", "widen it");
        assertThat(golden.actual())
                .contains("- resource: L2Tunnel same-vlan\n  reason: claim_conflict\n  relatedKeys:", "it requests")
                .doesNotContain("it asks for", "widen it");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      L2Tunnel same-vlan: VLAN  | L2Tunnel other: VLAN
      VLAN 100 on               | VLAN 1000 on
      of west is held by L2Tunnel a | of west is held by L2Tunnel a-2
      pseudowire 500 on east    | pseudowire 500 on west
      the Pool pseudowire is exhausted | there is no Pool pseudowire
      at most 4094              | at most 4000
      spec.vlan is missing      | spec.description is missing
      already belongs to Config c | already belongs to Config d
      '- apiVersion is missing' | ''
      """)
    void failsWhenMessageOfReleaseDescribesAnotherError(String oldText, String newText) throws IOException {
        useReleaseCase();
        repos.replaceInSource(EXPECTED, oldText, newText);
        assertThat(runCase().difference().message()).startsWith("errors[");
    }

    @Test
    void ignoresMessageWhenReasonMatches() throws IOException {
        useReleaseCase();
        repos.source.put(EXPECTED, runCase().actual().replaceAll("  message: .*", "  message: reworded"));
        assertThat(repos.source.get(EXPECTED)).contains("reworded");
        assertThat(runCase()).matches(golden -> golden.difference() == null && !golden.isOutdated());
    }

    @ParameterizedTest
    @CsvSource({
        "resource: L2Tunnel same-id, resource: L2Tunnel other",
        "reason: pool_exhausted, reason: unknown_pool",
        "- L2Link z-port, - L2Link other",
        "errors:, ignored:"
    })
    void failsWhenResourceOrReasonDiffers(String oldText, String newText) throws IOException {
        useReleaseCase();
        repos.source.put(EXPECTED, runCase().actual());
        repos.replaceInSource(EXPECTED, oldText, newText);
        assertThat(runCase().difference().message()).startsWith("errors[");
    }

    @Test
    void rendersNetconfProfileInCaseOfNodeTranslator() {
        repos.source.keySet().removeIf(path -> path.contains("/tests/"));
        repos.replaceInSource("translators/node/connection.peb", "protocol: gnmi", "protocol: netconf");
        repos.source.put("translators/node/tests/node.yaml", repos.source.get("nodes/edge01.yaml"));
        assertThat(runCase().actual()).contains("protocol: netconf").doesNotContain("errors:");
    }
}
