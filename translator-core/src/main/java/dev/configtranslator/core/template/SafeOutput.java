package dev.configtranslator.core.template;

import io.pebbletemplates.pebble.extension.escaper.SafeString;
import org.jspecify.annotations.Nullable;

/** Template output that is safe to print verbatim, because every value in it is already a placeholder. */
record SafeOutput(String text) {
    /**
     * Wraps a SafeString, which is how Pebble returns a macro's output. Pebble would convert it to a plain string
     * before a filter.
     */
    static @Nullable Object wrapSafeString(@Nullable Object value) {
        return value instanceof SafeString output ? new SafeOutput(output.toString()) : value;
    }

    @Override
    public String toString() {
        return text;
    }
}
