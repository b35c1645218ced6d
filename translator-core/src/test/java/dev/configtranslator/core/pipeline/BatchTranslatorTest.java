package dev.configtranslator.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each file is one batch, and the files are in the reverse order of their resources' IDs. */
class BatchTranslatorTest extends AbstractServiceModelTest {
    private final List<Long> finishedFileCounts = new ArrayList<>();

    @BeforeEach
    void useSmallestBatches() {
        repos.batchLimits = new BatchLimits(1, 2, (_, finishedCount, _) -> finishedFileCounts.add(finishedCount));
    }

    @Test
    void revertsWrittenFileWhenLaterBatchHasWinnerOfClaim() {
        putService("1", ResourceFixtures.createTunnel("z", 7, "pseudowire: 1, "));
        putService("2", ResourceFixtures.createTunnel("a", 7, "pseudowire: 2, "));
        TranslationResult result = repos.runTranslation();

        assertThat(InMemoryRepositories.formatProblems(result))
                .singleElement()
                .asString()
                .contains("L2Tunnel z: VLAN 7", "held by L2Tunnel a");
        assertThat(result.changes().keySet())
                .extracting(ResourceId::getName)
                .contains("a")
                .doesNotContain("z");
        assertThat(repos.getManifests().keySet()).noneMatch(path -> path.contains("service-z"));
    }

    @Test
    void revertsWrittenFileWhenLaterBatchHasWinnerOfManifestPath() {
        putService("1", ResourceFixtures.createTunnel("z", 7, "pseudowire: 1, "));
        putService("2", InMemoryRepositories.createConfig("service-z-edge01", "edge01", "x"));

        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .contains("L2Tunnel z: ", "already belongs to Config service-z-edge01");
    }

    @Test
    void allocatesByResourceIdAndSkipsExplicitValuesOfAllBatches() {
        putService("1", ResourceFixtures.createTunnel("c", 1, ""));
        putService("2", ResourceFixtures.createTunnel("b", 2, ""));
        putService("3", ResourceFixtures.createTunnel("a", 3, "pseudowire: 1000000, "));
        translateSuccessfully();

        assertThat(Stream.of("b", "c").map(this::getPseudowireId)).containsExactly("1000001", "1000002");
        // The pool, the README and the explicit tunnel finish first, and the other two after the allocation round.
        assertThat(finishedFileCounts).isSorted().contains(3L, 4L).endsWith(5L);
    }

    @Test
    void keepsAllocationOfServiceRenamedIntoAnotherBatch() {
        putService("2", ResourceFixtures.createTunnel("old", 1, ""));
        translateSuccessfully();
        removeService("2");
        putService("1", ResourceFixtures.createTunnel("new", 1, ""));
        translateSuccessfully();

        assertThat(getPseudowireId("new")).isEqualTo("1000000");
    }

    @Test
    void reallocatesValueThatChildOfAnotherBatchClaimsExplicitly() {
        repos.source.putAll(ResourceFixtures.createTranslatorFiles(
                "Bundle",
                "allocate: [{field: id, pool: vpn}]",
                ResourceFixtures.createTunnel("inner", 9, "pseudowire: 1000000, ")));
        putService("1", ResourceFixtures.createTunnel("z", 1, ""));
        putService("2", ResourceFixtures.createResource("Bundle", "a", ""));
        putService("3", ResourceFixtures.createTunnel("b", 2, ""));
        translateSuccessfully();

        assertThat(Stream.of("inner", "z", "b").map(this::getPseudowireId))
                .containsExactly("1000000", "1000001", "1000002");
    }
}
