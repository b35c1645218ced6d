package dev.configtranslator.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.configtranslator.core.testing.InMemoryRepositories;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Property test over random commits of conflicting, nested and dependent services: incremental translation equals full
 * translation, and no value has two owners.
 */
@Execution(ExecutionMode.CONCURRENT)
class ServiceModelPropertyTest {
    private static final int COMMIT_COUNT = 30;

    private static final Pattern POOL_CONFLICT = Pattern.compile(": vpn-link \\S+ is held by");

    static IntStream provideSeeds() {
        return IntStream.range(0, Integer.getInteger("histories", 12));
    }

    @ParameterizedTest
    @MethodSource("provideSeeds")
    void incrementalTranslationMatchesFullTranslation(int seed) {
        var random = new Random(seed);
        var incremental = new InMemoryRepositories();
        var full = new InMemoryRepositories();
        incremental.maxDeletes = 2;
        full.maxDeletes = 2;
        Map<String, String> starterFiles = RandomServices.initializeSource(incremental.source);
        for (int commit = 0; commit < COMMIT_COUNT; commit++) {
            for (int i = random.nextInt(4); i >= 0; i--) {
                RandomServices.applyRandomChange(incremental.source, starterFiles, random);
            }
            full.source.clear();
            full.source.putAll(incremental.source);
            int allowedDeletes = random.nextInt(4) == 0 ? 9 : 0;

            TranslationResult incrementalResult = incremental.runTranslation(false, true, allowedDeletes);
            TranslationResult fullResult = full.runTranslation(true, true, allowedDeletes);

            assertThat(InMemoryRepositories.formatProblems(incrementalResult))
                    .as("commit %d", commit)
                    .isEqualTo(InMemoryRepositories.formatProblems(fullResult));
            assertThat(Sets.symmetricDifference(
                            incremental
                                    .readTableRows(InMemoryRepositories.INDEX_TABLE)
                                    .entrySet(),
                            full.readTableRows(InMemoryRepositories.INDEX_TABLE).entrySet()))
                    .as("commit %d", commit)
                    .isEmpty();
            assertThat(incremental.getManifests()).as("commit %d", commit).isEqualTo(full.getManifests());
            RandomServices.assertNoDuplicateClaims(incremental.getManifests());
            // A second run may report a different reason for a blocked service, but must have no changes left to make.
            // The exception is the last values of a pool, which can be missed if the service expected to release one is
            // retained.
            var previousManifests = incremental.getManifests();
            var secondRunChanges = incremental.runTranslation().changes();
            if (InMemoryRepositories.formatProblems(incrementalResult).stream()
                    .noneMatch(POOL_CONFLICT.asPredicate())) {
                assertThat(secondRunChanges).as("commit %d again", commit).isEmpty();
                assertThat(incremental.getManifests()).isEqualTo(previousManifests);
            }

            full.runTranslation();
        }
        incremental.source.clear();
        incremental.source.putAll(starterFiles);
        assertThat(incremental.runTranslation(false, true, 99).problems()).isEmpty();
        assertThat(incremental.readTableRows(InMemoryRepositories.INDEX_TABLE).keySet())
                .noneMatch(key -> key.matches("(claim|booked|footprint) .*"));
        assertThat(incremental.readTableRows(InMemoryRepositories.RECORDS_TABLE).keySet())
                .noneMatch(key -> key.matches("(referent|read resource|read always).*"));
    }
}
