package dev.configtranslator.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.core.testing.InMemoryRepositories;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Property test over random valid and invalid commits: incremental translation equals full translation. */
@Execution(ExecutionMode.CONCURRENT)
class IncrementalTranslationPropertyTest {
    private static final int HISTORY_COUNT = Integer.getInteger("histories", 40);
    private static final int COMMIT_COUNT = 25;

    /** Only the translators that the histories use, because every full run compiles all of them. */
    private static final Map<String, String> STARTER_FILES = Map.copyOf(Maps.filterKeys(
            InMemoryRepositories.STARTER_FILES,
            path -> !path.matches("translators/(l2link|l3vpn).*|.*/tests/.*|samples/.*")));

    static IntStream provideSeeds() {
        return IntStream.range(0, HISTORY_COUNT);
    }

    @ParameterizedTest
    @MethodSource("provideSeeds")
    void incrementalTranslationMatchesFullTranslation(int seed) {
        var random = new Random(seed);
        var incremental = new InMemoryRepositories();
        var full = new InMemoryRepositories();
        incremental.source.keySet().retainAll(STARTER_FILES.keySet());
        incremental.maxDeletes = 2;
        full.maxDeletes = 2;
        for (int commit = 0; commit < COMMIT_COUNT; commit++) {
            for (int i = random.nextInt(4); i >= 0; i--) {
                applyRandomChange(incremental.source, random);
            }
            full.source.clear();
            full.source.putAll(incremental.source);
            int allowedDeletes = random.nextInt(6) == 0 ? 4 : 0;

            TranslationResult incrementalResult =
                    incremental.runTranslation(false, random.nextInt(4) > 0, allowedDeletes);
            TranslationResult fullResult = full.runTranslation(true, true, allowedDeletes);

            assertThat(InMemoryRepositories.formatProblems(incrementalResult))
                    .as("commit %d", commit)
                    .isEqualTo(InMemoryRepositories.formatProblems(fullResult));
            assertThat(incremental.getManifests()).as("commit %d", commit).isEqualTo(full.getManifests());
            if (incrementalResult.problems().isEmpty()) {
                assertThat(incremental.getManifests())
                        .as("commit %d from empty state", commit)
                        .isEqualTo(translateFromEmptyState(incremental.source));
            }
            Set<String> previousLines = incremental.getOutputLines("");
            incremental.runTranslation();
            assertThat(Sets.symmetricDifference(incremental.getOutputLines(""), previousLines))
                    .as("commit %d again", commit)
                    .isEmpty();
        }
    }

    private static Map<String, String> translateFromEmptyState(Map<String, String> source) {
        var repositories = new InMemoryRepositories();
        repositories.source.clear();
        repositories.source.putAll(source);
        assertThat(repositories.runTranslation().problems()).isEmpty();
        return repositories.getManifests();
    }

    private static void applyRandomChange(SortedMap<String, String> source, Random random) {
        String file = "services/" + pickOne(random, "a.yaml", "b.yaml", "c.yml", "d/e.yaml", "f.yaml", "g.yaml");
        String otherFile = "services/" + pickOne(random, "a.yaml", "b.yaml", "d/e.yaml", "h.yaml", "a.yaml.bak");
        String node = pickNodeName(random);
        String definitionFile = pickOne(
                random,
                InMemoryRepositories.TUNNEL_TEMPLATE,
                "translators/l2tunnel/tunnel.peb",
                "translators/l2tunnel/translator.yaml",
                "translators/node/connection.peb",
                "translators/node/translator.yaml",
                "yang/Cisco-IOS-XR-l2-eth-infra-cfg.yang");
        switch (random.nextInt(20)) {
            case 0, 1, 2, 3 -> source.put(file, createRandomResource(random));
            case 4 -> source.merge(file, createRandomResource(random), (existing, added) -> existing + "---\n" + added);
            case 5, 6 -> source.remove(random.nextBoolean() ? file : otherFile);
            case 7 ->
                Optional.ofNullable(source.remove(file))
                        .ifPresent(
                                text -> source.merge(otherFile, text, (existing, added) -> existing + "---\n" + added));
            case 8 ->
                source.computeIfPresent(
                        pickOne(random, file, "nodes/" + node + ".yaml"), (_, text) -> corruptText(text, random));
            case 9, 10 ->
                source.put(
                        "nodes/" + node + ".yaml",
                        STARTER_FILES
                                .get("nodes/edge01.yaml")
                                .replace("57401", "574" + node.substring("edge".length()))
                                .replace(
                                        "name: edge01", "name: " + node + pickOne(random, "", "\n  labels: {role: pe}"))
                                .replace("zone0", pickOne(random, "zone0", "zone1", "zone2"))
                                .replace("10.10.10.10", "10.0.0." + random.nextInt(3)));
            case 11 -> source.remove("nodes/" + node + ".yaml");
            case 12 ->
                source.computeIfPresent(
                        definitionFile,
                        (_, text) -> pickOne(
                                random,
                                null,
                                text + "{% [",
                                text.replace("1..4094", "2..4094").replace("L2Tunnel", "Other")));
            case 13 ->
                source.put(
                        InMemoryRepositories.TUNNEL_TEMPLATE,
                        STARTER_FILES
                                .get(InMemoryRepositories.TUNNEL_TEMPLATE)
                                .replace("svcGroup", "g" + random.nextInt(2))
                                .replace("name: service-", pickOne(random, "name: service-", "name: s-")));
            case 14 -> {
                source.put(
                        "translators/second/t.peb",
                        InMemoryRepositories.createConfig(
                                "\"x-{{ metadata.name }}\"", "edge01", "\"{{ 'edge03' | nodeZone }}\""));
                source.compute(
                        "translators/second/translator.yaml",
                        (_, _) -> pickOne(
                                random,
                                null,
                                STARTER_FILES
                                        .get("translators/l2tunnel/translator.yaml")
                                        .replace("tunnel.peb", "t.peb")));
            }
            case 15 -> source.keySet().removeIf(path -> path.startsWith("services/") && random.nextInt(3) > 0);
            default ->
                source.putAll(
                        Maps.filterKeys(STARTER_FILES, path -> !path.startsWith("nodes/") || random.nextBoolean()));
        }
    }

    private static String createRandomResource(Random random) {
        String name = "r" + random.nextInt(12);
        return switch (random.nextInt(10)) {
            case 0 ->
                InMemoryRepositories.createConfig(
                        pickOne(random, name, "service-" + name + "-edge01", "r1-edge01"),
                        pickNodeName(random),
                        "d" + random.nextInt(2));
            case 1 -> InMemoryRepositories.createConfigSet(name, pickOne(random, "{}", "{matchLabels: {role: pe}}"));
            case 2 -> "apiVersion: inv.sdcio.dev/v1alpha1\nkind: TargetSyncProfile\nmetadata: {name: " + name + "}\n";
            default ->
                InMemoryRepositories.createTunnel(
                        name, 1 + random.nextInt(5), pickNodeName(random), pickNodeName(random));
        };
    }

    private static String corruptText(String text, Random random) {
        return pickOne(
                random,
                "",
                text + "  oops: [\n",
                text.replaceFirst("kind: ", "kind: X"),
                text.replace("vlan:", "vlam:").replace("connectIP", "ip"),
                text.replace("  name:", "  nme:"));
    }

    private static String pickNodeName(Random random) {
        return pickOne(random, "edge01", "edge01", "edge02", "edge02", "edge03", "edge03", "edge04");
    }

    private static String pickOne(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
