package dev.configtranslator.application.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.document.StrictJsonRecords;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.StateFormat;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Maps the JSON files of the status branch to records whose components have the stored names, in the stored order. */
final class StateFileMapper {
    /** The content of one file. */
    interface StateFile {
        int format();
    }

    private StateFileMapper() {}

    /**
     * Reads {@code file} and converts it with {@code decoder}. Throws {@link EnvironmentException} if it is corrupt or
     * has a newer format.
     */
    static <T extends StateFile, R> R read(FileTree tree, FileInfo file, Class<T> type, Function<T, R> decoder) {
        try {
            T content = StrictJsonRecords.read(new String(tree.readBytes(file), UTF_8), type);
            return content.format() == StateFormat.VERSION
                    ? decoder.apply(content)
                    : StateFormat.readStateFile(tree, file, _ -> decoder.apply(content));
        } catch (InputException e) {
            // The format is checked first, because a file of a newer format need not match the record.
            return StateFormat.readStateFile(tree, file, _ -> {
                throw e;
            });
        }
    }

    static String write(StateFile content) {
        return JsonRecords.write(content) + "\n";
    }

    /** Returns a sorted copy of {@code values}, with each value converted by {@code converter}. */
    static <K extends Comparable<K>, V, R> SortedMap<K, R> convertValues(Map<K, V> values, Function<V, R> converter) {
        var convertedValues = new TreeMap<K, R>();
        values.forEach((key, value) -> convertedValues.put(key, converter.apply(value)));
        return convertedValues;
    }
}
