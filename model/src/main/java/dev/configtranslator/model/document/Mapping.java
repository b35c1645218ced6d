package dev.configtranslator.model.document;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.format.StoredEnum;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Named nodes in source order. The getters treat a null value as absent. */
public record Mapping(Map<String, DocumentNode> entries, int line) implements DocumentNode {
    public static final Mapping EMPTY = new Mapping(Map.of(), 0);

    public @Nullable DocumentNode get(String key) {
        DocumentNode value = entries.get(key);
        return value == null || value.isNull() ? null : value;
    }

    public DocumentNode getRequired(String key) {
        DocumentNode value = get(key);
        if (value == null) {
            throw new InputException(line, key + " is missing").withReason(ReasonCode.MISSING_FIELD, key);
        }
        return value;
    }

    public String getText(String key) {
        return getRequired(key).asText(key);
    }

    public String getText(String key, String defaultValue) {
        return get(key) == null ? defaultValue : getText(key);
    }

    /** Returns the mapping under {@code key}, or an empty mapping if the key is absent. */
    public Mapping getMapping(String key) {
        DocumentNode value = get(key);
        return value == null ? new Mapping(Map.of(), line) : value.asMapping(key);
    }

    /** Returns the list under {@code key}, or an empty list if the key is absent. */
    public List<DocumentNode> getList(String key) {
        DocumentNode value = get(key);
        return value == null ? List.of() : value.asList(key);
    }

    public boolean getBoolean(String key, boolean defaultValue) {
        return switch (Ascii.toLowerCase(getText(key, Boolean.toString(defaultValue)))) {
            case "true" -> true;
            case "false" -> false;
            default -> throw createInvalidValueError(key, "true or false");
        };
    }

    public int getInt(String key, int min, int max) {
        Integer number = Ints.tryParse(getText(key));
        if (number == null || number < min || number > max) {
            throw createInvalidValueError(key, "an integer from " + min + " to " + max);
        }
        return number;
    }

    /**
     * Creates the error for a value of {@code key} that is present but does not match the description {@code expected}.
     */
    public InputException createInvalidValueError(String key, String expected) {
        DocumentNode value = getRequired(key);
        return new InputException(value.line(), key + " must be " + expected + ", but is " + value.describeValue())
                .withReason(ReasonCode.INVALID_VALUE, value.getScalarText(), key);
    }

    /** Throws for any key not in {@code allowedKeys}, because a misspelled key would otherwise be silently ignored. */
    public void rejectUnknownKeys(String name, Set<String> allowedKeys) {
        entries.forEach((key, value) -> {
            if (!allowedKeys.contains(key)) {
                throw new InputException(
                                value.line(),
                                name + " has no field " + MessageFormatter.quoteText(key)
                                        + MessageFormatter.formatSuggestion(key, allowedKeys))
                        .withReason(ReasonCode.UNKNOWN_FIELD, key, Reason.toFieldKey(name));
            }
        });
    }

    public Mapping withEntry(String key, DocumentNode value) {
        var copy = new LinkedHashMap<>(entries);
        copy.put(key, value);
        return new Mapping(copy, line);
    }

    public Mapping withEntry(String key, String text) {
        return withEntry(key, Scalar.of(text));
    }

    public Mapping withoutEntry(String key) {
        var copy = new LinkedHashMap<>(entries);
        copy.remove(key);
        return new Mapping(copy, line);
    }

    public List<Mapping> getMappings(String key) {
        return getList(key).stream()
                .map(item -> item.asMapping("an item of " + key))
                .toList();
    }

    public <E extends Enum<E> & StoredEnum> E getEnum(String key, Class<E> type) {
        return StoredEnum.findConstant(type, getText(key))
                .orElseThrow(() -> createInvalidValueError(
                        key,
                        "one of "
                                + Arrays.stream(type.getEnumConstants())
                                        .map(constant -> Ascii.toLowerCase(constant.getStoredName()))
                                        .toList()));
    }
}
