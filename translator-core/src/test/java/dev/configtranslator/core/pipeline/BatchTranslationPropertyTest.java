package dev.configtranslator.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.progress.ProgressListener;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Property test over random large commits: the result of a translation does not depend on its {@link BatchLimits}. */
@Execution(ExecutionMode.CONCURRENT)
class BatchTranslationPropertyTest {
    private static final int COMMIT_COUNT = 8;
    private static final int NAME_COUNT = 48;

    static IntStream provideSeeds() {
        return IntStream.range(0, Integer.getInteger("histories", 12));
    }

    @ParameterizedTest
    @MethodSource("provideSeeds")
    void smallBatchesMatchOneBatch(int seed) {
        var random = new Random(seed * 7919L);
        var batched = new InMemoryRepositories();
        var unbatched = new InMemoryRepositories();
        batched.maxDeletes = 2;
        unbatched.maxDeletes = 2;
        Map<String, String> starterFiles = initializeSource(batched.source, random);
        for (int commit = 0; commit < COMMIT_COUNT; commit++) {
            for (int i = random.nextInt(commit == 0 ? 24 : 10); i >= 0; i--) {
                applyRandomChange(batched.source, starterFiles, random);
            }
            unbatched.source.clear();
            unbatched.source.putAll(batched.source);
            batched.batchLimits = new BatchLimits(
                    random.nextBoolean() ? 1 : random.nextInt(1, 900), random.nextInt(12), ProgressListener.NONE);
            boolean fullRender = random.nextInt(5) == 0;
            int allowedDeletes = random.nextInt(3) == 0 ? 9 : 0;
            TranslationResult expected = unbatched.runTranslation(fullRender, true, allowedDeletes);
            TranslationResult actual = batched.runTranslation(fullRender, true, allowedDeletes);

            String description = "commit " + commit;
            assertThat(InMemoryRepositories.formatProblems(actual))
                    .as(description)
                    .isEqualTo(InMemoryRepositories.formatProblems(expected));
            assertThat(batched.getManifests()).as(description).isEqualTo(unbatched.getManifests());
            assertThat(Sets.symmetricDifference(readState(batched), readState(unbatched)))
                    .as(description)
                    .isEmpty();
            assertThat(actual).as(description).isEqualTo(expected);
            RandomServices.assertNoDuplicateClaims(batched.getManifests());
            if (actual.problems().stream().noneMatch(problem -> problem.kind() == Problem.Kind.BLOCKED)) {
                assertFullRunChangesNothing(batched, description);
            }
        }
    }

    /** Omits the rows that index a dependency by kind: they only narrow a search, and a reverted file may leave one. */
    private static Set<String> readState(InMemoryRepositories repos) {
        Stream<String> rows = Stream.of(
                        InMemoryRepositories.INDEX_TABLE, InMemoryRepositories.RECORDS_TABLE, "translator-db/problems")
                .flatMap(table -> repos.readTableRows(table).entrySet().stream())
                .filter(row -> !row.getKey().matches("read .* > [^/]*/"))
                .map(Object::toString);
        return Stream.concat(rows, Stream.of(repos.output.get("translator-db/state.json")))
                .collect(Collectors.toSet());
    }

    private static void assertFullRunChangesNothing(InMemoryRepositories repos, String description) {
        var full = new InMemoryRepositories();
        full.source.clear();
        full.source.putAll(repos.source);
        full.output.putAll(repos.output);
        full.maxDeletes = 2;
        assertThat(full.runTranslation(true, true, 0).changes()).as(description).isEmpty();
        assertThat(full.readTableRows(InMemoryRepositories.INDEX_TABLE))
                .as(description)
                .isEqualTo(repos.readTableRows(InMemoryRepositories.INDEX_TABLE));
    }

    private static Map<String, String> initializeSource(SortedMap<String, String> source, Random random) {
        RandomServices.initializeSource(source);
        source.put(
                "pools/pools.yaml",
                RandomServices.createPools(4 + random.nextInt(24), RandomServices.pickOne(random, "global", "router")));
        // The child's explicit pseudowire is known only after the parent has been allocated its ID.
        source.putAll(ResourceFixtures.createTranslatorFiles(
                "Bundle",
                "allocate: [{field: id, pool: pseudowire}]",
                ResourceFixtures.createTunnel("\"{{ metadata.name }}.b\"", 0, "pseudowire: {{ spec.pseudowire }}, ")
                        .replace("vlan: 0", "vlan: {{ spec.vlan }}")));
        return Map.copyOf(source);
    }

    /** File names are unrelated to resource names, so the order of the batches is not the order of admission. */
    private static void applyRandomChange(
            SortedMap<String, String> source, Map<String, String> starterFiles, Random random) {
        String file = "services/" + (char) ('a' + random.nextInt(26)) + ".yaml";
        List<String> existingFiles = source.keySet().stream()
                .filter(path -> path.matches("services/.*yaml"))
                .toList();
        String existingFile = existingFiles.isEmpty() ? file : existingFiles.get(random.nextInt(existingFiles.size()));
        switch (random.nextInt(18)) {
            case 0, 1, 2 -> RandomServices.applyRandomChange(source, starterFiles, random);
            case 3 ->
                source.merge(
                        existingFile, createRandomResource(random), (existing, added) -> existing + "---\n" + added);
            case 4 -> source.remove(existingFile);
            case 5, 7 ->
                Optional.ofNullable(source.remove(existingFile))
                        .ifPresent(text ->
                                source.put(file, text.replaceFirst("metadata: \\{name: s", "metadata: {name: r")));
            case 6 ->
                source.computeIfPresent(
                        existingFile,
                        (_, text) -> text.replaceFirst(
                                "sites: \\[",
                                "sites: ["
                                        + ResourceFixtures.createSite(
                                                "n" + random.nextInt(9),
                                                RandomServices.pickNodeName(random),
                                                3 + random.nextInt(9))
                                        + ", "));
            case 8, 9 -> addCompetitors(source, random);
            default -> source.putIfAbsent(file, createRandomResource(random));
        }
    }

    /** Adds a tunnel, and in another file a resource that needs its manifest path or may need its pool value. */
    private static void addCompetitors(SortedMap<String, String> source, Random random) {
        String name = "s" + random.nextInt(NAME_COUNT, 1000);
        source.put(
                "services/" + random.nextInt(1000) + ".yaml",
                ResourceFixtures.createTunnel(
                        name,
                        random.nextInt(100, 4000),
                        RandomServices.pickOne(random, "", "pseudowire: " + random.nextInt(100, 4000) + ", ")));
        source.put(
                "services/" + random.nextInt(1000) + ".yaml",
                random.nextBoolean()
                        ? InMemoryRepositories.createConfig("service-" + name + "-edge01", "edge01", "x")
                        : ResourceFixtures.createResource(
                                "Bundle",
                                name,
                                "pseudowire: " + random.nextInt(1, 12) + ", vlan: " + random.nextInt(100, 4000)));
    }

    private static String createRandomResource(Random random) {
        String name = "s" + random.nextInt(NAME_COUNT);
        return switch (random.nextInt(12)) {
            case 0 ->
                InMemoryRepositories.createConfig(
                        RandomServices.pickOne(random, "service-" + name + "-edge01", "note-" + name), "edge01", "x");
            case 1 ->
                ResourceFixtures.createResource(
                        "Bundle",
                        name,
                        "pseudowire: " + (1 + random.nextInt(6)) + ", vlan: " + (1 + random.nextInt(30)));
            case 2, 3 -> ResourceFixtures.createResource("Note", name, "rate: " + 100 * (1 + random.nextInt(5)));
            case 4, 5, 6 ->
                ResourceFixtures.createTunnel(
                        name,
                        1 + random.nextInt(12),
                        random.nextInt(3) == 0 ? "pseudowire: " + (1 + random.nextInt(9)) + ", " : "");
            default -> RandomServices.createRandomResource(name, random);
        };
    }
}
