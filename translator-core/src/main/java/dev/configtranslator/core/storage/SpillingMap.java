package dev.configtranslator.core.storage;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A map that holds its values as objects until {@link #spillValues} moves them to a table. Safe for concurrent reads.
 */
public final class SpillingMap<T> {
    /** An object takes about as much memory as this many table rows. */
    private static final int ROWS_PER_VALUE = 4;

    private final TypedTableView<T> spilledValues;
    private final Map<String, T> values = new HashMap<>();

    public SpillingMap(TypedTableView<T> spilledValues) {
        this.spilledValues = spilledValues;
    }

    public @Nullable T get(String key) {
        T value = values.get(key);
        return value != null ? value : spilledValues.get(key);
    }

    public void put(String key, T value) {
        values.put(key, value);
    }

    /** Returns all entries, in no particular order. The map must not change until the stream is consumed. */
    public Stream<Map.Entry<String, T>> streamEntries() {
        return Stream.concat(
                values.entrySet().stream(), spilledValues.stream("").filter(row -> !values.containsKey(row.getKey())));
    }

    /** The parameters are those of {@link LsmTable#spillChanges}. */
    public void spillValues(int maxRows, int expectedSpillCount) {
        if (values.size() > maxRows / ROWS_PER_VALUE) {
            values.forEach(spilledValues::put);
            values.clear();
            spilledValues.table().spillChanges(0, expectedSpillCount);
        }
    }
}
