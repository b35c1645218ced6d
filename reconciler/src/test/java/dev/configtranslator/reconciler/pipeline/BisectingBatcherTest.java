package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.reconciler.pipeline.BisectingBatcher.Change;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BisectingBatcherTest {
    private static final Change CLEANUP = new Change.Cleanup();

    private record Outcome(List<List<Change>> acceptedBatches, List<Change> rejectedChanges, int transactionCount) {
        List<Change> listAppliedChanges() {
            return acceptedBatches.stream().flatMap(List::stream).toList();
        }
    }

    @Test
    void appliesEverythingInOneTransactionWithoutRejection() {
        assertThat(runBatcher(100, Set.of(), Integer.MAX_VALUE))
                .isEqualTo(new Outcome(List.of(listChanges(100)), List.of(), 1));
    }

    @Test
    void excludesExactlyTheRejectedChangesOfEverySubset() {
        List<Change> changes = listChanges(6);
        for (Set<Change> invalidChanges : Sets.powerSet(ImmutableSet.copyOf(changes))) {
            Outcome outcome = runBatcher(6, invalidChanges, Integer.MAX_VALUE);

            assertThat(outcome.rejectedChanges()).containsExactlyElementsOf(invalidChanges);
            assertThat(outcome.listAppliedChanges())
                    .isEqualTo(changes.stream()
                            .filter(change -> !invalidChanges.contains(change))
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 500, 1023})
    void isolatesOneRejectionInLogarithmicNumberOfTransactions(int rejectedIndex) {
        Outcome outcome = runBatcher(1024, Set.of(listChanges(1024).get(rejectedIndex)), Integer.MAX_VALUE);

        // Up to 2 log2(n) transactions find the change, and log2(n) apply the remainder.
        assertThat(outcome.transactionCount()).isLessThanOrEqualTo(3 * 10 + 1);
        assertThat(outcome.listAppliedChanges()).hasSize(1024);
    }

    @Test
    void sendsOneTransactionForEachFurtherChangeIfAllAreRejected() {
        Outcome outcome = runBatcher(63, Set.copyOf(listChanges(63)), Integer.MAX_VALUE);

        assertThat(outcome.transactionCount()).isLessThanOrEqualTo(64 + 6);
    }

    @Test
    void splitsChangesThatExceedSizeLimit() {
        Outcome outcome = runBatcher(99, Set.of(), 25);

        assertThat(outcome.acceptedBatches()).isEqualTo(Lists.partition(listChanges(99), 25));
    }

    @Test
    void doesNotShrinkBatchOfOneChange() {
        var batcher = new BisectingBatcher(listKeys(9));

        assertThat(batcher.findSingleChange()).isEmpty();
        BisectingBatcher shrunkBatcher = batcher.shrinkBatch(0.001);
        assertThat(shrunkBatcher.getPostponedKeys()).hasSize(8);
        assertThat(shrunkBatcher.findSingleChange()).contains(listChanges(9).getFirst());
    }

    private static List<ConfigKey> listKeys(int configCount) {
        return IntStream.range(0, configCount)
                .mapToObj(index -> new ConfigKey("services/" + index))
                .toList();
    }

    /** Returns one change for each Config, followed by the cleanup. */
    private static List<Change> listChanges(int configCount) {
        return Stream.concat(listKeys(configCount).stream().map(Change.OfConfig::new), Stream.of(CLEANUP))
                .toList();
    }

    /** Runs a batcher to its end against a device that rejects each batch with one of {@code invalidChanges}. */
    private static Outcome runBatcher(int configCount, Set<Change> invalidChanges, int maxBatchSize) {
        var batcher = new BisectingBatcher(listKeys(configCount));
        var unappliedChanges = new LinkedHashSet<>(listChanges(configCount));
        var acceptedBatches = new ArrayList<List<Change>>();
        var rejectedChanges = new ArrayList<Change>();
        int transactionCount = 0;
        for (int iteration = 0; !batcher.isFinished(); iteration++) {
            assertThat(iteration).as("iterations for %d Configs", configCount).isLessThan(10 * configCount);
            Set<ConfigKey> postponedKeys = batcher.getPostponedKeys();
            boolean includesCleanup = batcher.includesCleanup();
            List<Change> batch = unappliedChanges.stream()
                    .filter(change -> change instanceof Change.OfConfig(ConfigKey key)
                            ? !postponedKeys.contains(key)
                            : includesCleanup)
                    .toList();
            if (batch.size() > maxBatchSize && batcher.findSingleChange().isEmpty()) {
                batcher = batcher.shrinkBatch((double) maxBatchSize / batch.size());
                continue;
            }
            transactionCount++;
            if (Collections.disjoint(invalidChanges, batch)) {
                acceptedBatches.add(batch);
                batch.forEach(unappliedChanges::remove);
                batcher = batcher.advanceAfterSuccess();
            } else {
                batcher.findSingleChange().ifPresent(rejectedChanges::add);
                batcher = batcher.advanceAfterRejection();
            }
        }
        return new Outcome(acceptedBatches, rejectedChanges, transactionCount);
    }
}
