package dev.configtranslator.core.storage;

import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.StateFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A view of the rows of an {@link LsmTable} whose keys start with {@code prefix}, as values of type {@code T}. */
public record TypedTableView<T>(
        LsmTable table, String prefix, BiFunction<String, Mapping, T> decoder, Function<T, Mapping> encoder) {
    public @Nullable T get(String key) {
        String row = table.get(prefix + key);
        return row == null ? null : decodeRow(key, row);
    }

    /** Returns the values whose keys start with {@code keyPrefix}, by key. */
    public SortedMap<String, T> scan(String keyPrefix) {
        var valuesByKey = new TreeMap<String, T>();
        stream(keyPrefix).forEach(row -> valuesByKey.put(row.getKey(), row.getValue()));
        return valuesByKey;
    }

    /** Like {@link #scan}, but reads the rows lazily. */
    public Stream<Map.Entry<String, T>> stream(String keyPrefix) {
        return table.stream(prefix + keyPrefix)
                .map(row -> Map.entry(keyPrefix + row.getKey(), decodeRow(keyPrefix + row.getKey(), row.getValue())));
    }

    public List<String> getKeys() {
        return table.stream(prefix).map(Map.Entry::getKey).toList();
    }

    public void put(String key, T value) {
        table.put(prefix + key, Json.write(encoder.apply(value)));
    }

    /** Removes the row if {@code value} is null. */
    public void putOrRemove(String key, @Nullable T value) {
        if (value == null) {
            remove(key);
        } else {
            put(key, value);
        }
    }

    public void remove(String key) {
        table.remove(prefix + key);
    }

    private T decodeRow(String key, String row) {
        try {
            return decoder.apply(key, Json.read(row).asMapping("the value"));
        } catch (InputException e) {
            throw StateFormat.createCorruptionError(
                    "the row " + MessageFormatter.quoteText(prefix + key), e.getMessage());
        }
    }
}
