package dev.configtranslator.reconciler.state;

import com.google.common.base.Suppliers;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A part of a device record that grows with the number of Configs, and is therefore read from the store only on first
 * use. A run must not load it for a device that it does not reconcile. Thread-safe.
 */
public final class LazyValue<T> {
    private final @Nullable String storedHash;
    private final Supplier<T> loader;

    private LazyValue(@Nullable String storedHash, Supplier<T> loader) {
        this.storedHash = storedHash;
        this.loader = loader;
    }

    public static <T> LazyValue<T> of(T value) {
        return new LazyValue<>(null, () -> value);
    }

    /** {@code loader} is called at most once, and reads the stored object with the hash {@code storedHash}. */
    public static <T> LazyValue<T> ofStored(String storedHash, Supplier<T> loader) {
        return new LazyValue<>(storedHash, Suppliers.memoize(loader::get));
    }

    /** Returns the value. The first call may read from the store. */
    public T load() {
        return loader.get();
    }

    /** Present if the value is unchanged since it was stored, so that a write can refer to it without loading it. */
    public Optional<String> findStoredHash() {
        return Optional.ofNullable(storedHash);
    }

    /** Loads both values, unless {@code other} is this instance. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof LazyValue<?> that && load().equals(that.load()));
    }

    @Override
    public int hashCode() {
        return load().hashCode();
    }

    @Override
    public String toString() {
        return storedHash != null ? "stored " + storedHash : load().toString();
    }
}
