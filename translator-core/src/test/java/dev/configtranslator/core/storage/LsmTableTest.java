package dev.configtranslator.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.MemoryTree;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LsmTableTest {
    private final Map<String, byte[]> blobs = new HashMap<>();
    private final Map<String, byte[]> files = new HashMap<>();

    private FileEdits createEdits() {
        return new FileEdits(
                new MemoryTree(files),
                content -> {
                    blobs.put(MemoryTree.computeHash(content), content);
                    return MemoryTree.computeHash(content);
                },
                blobs::get);
    }

    /** Applies {@code change} to the table, stores the result, and returns the number of files written or deleted. */
    private int commitChange(int pageSize, Consumer<LsmTable> change) {
        FileEdits edits = createEdits();
        var table = new LsmTable(edits, "t", new PageCache(), pageSize);
        change.accept(table);
        table.flush();
        edits.getChanges()
                .forEach((path, hash) ->
                        files.compute(path, (_, _) -> hash.map(blobs::get).orElse(null)));
        return edits.getChanges().size();
    }

    @Test
    void matchesSortedMapOverRandomCommits() {
        var random = new Random(3);
        var expected = new TreeMap<String, String>();
        Supplier<String> keyGenerator = () -> random.ints(1 + random.nextInt(4), 0, 6)
                .mapToObj(i -> "a %\t\né".substring(i, i + 1))
                .collect(Collectors.joining());
        for (int iteration = 0; iteration < 400; iteration++) {
            int removalWeight = iteration / 50 % 2 == 0 ? 1 : 9;
            commitChange(40, table -> {
                for (int i = random.nextInt(60); i > 0; i--) {
                    String key = keyGenerator.get();
                    if (random.nextInt(10) < removalWeight) {
                        String keyToRemove = Objects.requireNonNullElse(expected.ceilingKey(key), key);
                        table.remove(keyToRemove);
                        expected.remove(keyToRemove);
                    } else {
                        expected.put(key, "v".repeat(random.nextInt(50)));
                        table.put(key, expected.get(key));
                    }
                    table.spillChanges(random.nextInt(200), 4);
                }
                assertThat(table.scan("")).isEqualTo(expected);
                String key = keyGenerator.get() + " ";
                assertThat(table.scan(key)).hasSameSizeAs(expected.subMap(key, key + Character.MAX_VALUE));
                expected.forEach((expectedKey, value) ->
                        assertThat(table.get(expectedKey)).isEqualTo(value));
            });
            var storedTable = new LsmTable(createEdits(), "t", new PageCache(), 40);
            String key = keyGenerator.get();
            assertThat(storedTable.scan("")).isEqualTo(expected);
            assertThat(storedTable.get(key)).isEqualTo(expected.get(key));
            assertThat(storedTable.scan(key).keySet().stream().map(suffix -> key + suffix))
                    .containsExactlyElementsOf(
                            Sets.filter(expected.keySet(), expectedKey -> expectedKey.startsWith(key)));
        }
        commitChange(40, table -> expected.keySet().forEach(table::remove));
        assertThat(files).isEmpty();
    }

    @Test
    void boundsWriteAmplificationAndSegmentCount() {
        commitChange(1000, table -> IntStream.range(0, 20_000).forEach(i -> table.put("key " + i, "value")));
        assertThat(commitChange(1000, table -> table.put("key 12345", "value"))).isZero();
        assertThat(commitChange(1000, table -> table.put("key 12345", "other"))).isEqualTo(2);

        int writtenFileCount = IntStream.range(0, 100)
                .map(iteration -> commitChange(
                        1000,
                        table -> IntStream.range(0, 40)
                                .forEach(i -> table.put("key " + (i * 500 + iteration), "newer"))))
                .sum();

        assertThat(writtenFileCount).isLessThan(100 * 15);
        assertThat(new String(files.get("t/layers.tsv"), UTF_8).lines()).hasSizeLessThan(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"t/0/0/1.tsv", "t/0/index/0/root.tsv", "t/layers.tsv"})
    void throwsWhenFileIsTruncatedOrMissing(String file) {
        commitChange(40, table -> IntStream.range(0, 50).forEach(i -> table.put("key " + i, "value")));
        commitChange(40, table -> table.put("key", "value"));
        files.computeIfPresent(
                file, (_, page) -> (new String(page, UTF_8).lines().findFirst().orElseThrow() + "\n").getBytes(UTF_8));
        assertThatThrownBy(() -> new LsmTable(createEdits(), "t", new PageCache()).scan(""))
                .hasMessageContaining(file)
                .hasMessageContaining("corrupt");

        files.remove(file);
        assertThatThrownBy(() -> new LsmTable(createEdits(), "t", new PageCache()).scan(""))
                .hasMessageContaining("missing");
    }
}
