package dev.configtranslator.model.document;

import dev.configtranslator.model.format.StoredEnum;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between plain Java values and document nodes. */
public final class DocumentNodes {
    private DocumentNodes() {}

    /** Creates a mapping from alternating keys and values. A key whose value is null is omitted. */
    public static Mapping createMapping(@Nullable Object... keysAndValues) {
        var entries = new LinkedHashMap<String, DocumentNode>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            if (keysAndValues[i + 1] != null) {
                entries.put(String.valueOf(keysAndValues[i]), of(keysAndValues[i + 1]));
            }
        }
        return new Mapping(entries, 0);
    }

    public static DocumentNode of(@Nullable Object value) {
        return switch (value) {
            case null -> Scalar.NULL;
            case DocumentNode doc -> doc;
            case String text -> Scalar.of(text);
            case StoredEnum constant -> Scalar.of(constant.getStoredName());
            case Boolean flag -> Scalar.parsePlain(flag.toString(), 0);
            case Number number -> Scalar.parsePlain(number.toString(), 0);
            case Collection<?> items ->
                new Sequence(items.stream().map(DocumentNodes::of).toList(), 0);
            case Map<?, ?> map -> {
                var entries = new LinkedHashMap<String, DocumentNode>();
                map.forEach((key, item) -> entries.put(String.valueOf(key), of(item)));
                yield new Mapping(entries, 0);
            }
            default -> Scalar.of(value.toString());
        };
    }

    public static List<String> getTextList(Mapping parent, String key) {
        return parent.getList(key).stream()
                .map(item -> item.asText("an item of " + key))
                .toList();
    }

    /** Returns the items of a sequence, or a singleton list for any other node. */
    public static List<DocumentNode> toItemList(DocumentNode doc) {
        return doc instanceof Sequence list ? list.items() : List.of(doc);
    }
}
