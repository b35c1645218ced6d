package dev.configtranslator.model.error;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Identifies an error or status independently of its message.
 *
 * @param code the stored name of a {@link ReasonCode}; a string, because a later version may store other codes
 * @param relatedKeys the values, names and paths that it concerns; the offending value is first, if there is one
 */
public record Reason(String code, List<String> relatedKeys) {
    public static final Reason UNCLASSIFIED = of(ReasonCode.UNCLASSIFIED);

    /** Starts a related key that identifies a template line by its content. */
    public static final String LINE_DIGEST_PREFIX = "line-digest:";

    private static final int MAX_KEY_LENGTH = 1000;

    /** Omits null keys. */
    public static Reason of(ReasonCode code, @Nullable Object... relatedKeys) {
        return new Reason(code.getStoredName(), List.of()).withKeys(relatedKeys);
    }

    /**
     * Returns {@code name} if it is a field name, or null if it is a description such as "a device name". A description
     * is message text, so it must not be a related key.
     */
    public static @Nullable String toFieldKey(String name) {
        return name.contains(" ") ? null : name;
    }

    /** Appends {@code keys}, omitting nulls. */
    public Reason withKeys(@Nullable Object... keys) {
        Stream<String> normalizedKeys = Arrays.stream(keys)
                .filter(Objects::nonNull)
                .map(key -> Ascii.truncate(MessageFormatter.toSingleLine(String.valueOf(key)), MAX_KEY_LENGTH, ""));
        return new Reason(
                code, Stream.concat(relatedKeys.stream(), normalizedKeys).toList());
    }

    public boolean hasCode(ReasonCode expected) {
        return code.equals(expected.getStoredName());
    }
}
