package dev.configtranslator.core.template;

import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import io.pebbletemplates.pebble.error.PebbleException;
import io.pebbletemplates.pebble.template.PebbleTemplate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of the current thread's render. It is a scoped value because Pebble hides the evaluation context from
 * macros.
 */
final class RenderContext {
    // A step limit, unlike a timeout, gives the same result on every machine.
    static final int MAX_STEPS = 2_000_000;
    static final int MAX_COMPUTED_SIZE = 4 * InputLimits.MAX_FILE_BYTES;

    private static final ScopedValue<RenderContext> CURRENT = ScopedValue.newInstance();
    private static final int SIZE_PER_ITEM = 16;
    private static final int SCANNED_SIZE_PER_STEP = 1024;

    private final TemplateLookups lookups;
    private final List<PrintedValue> printedValues = new ArrayList<>();
    private long stepCount;
    private long computedSize;

    /** A value that the template printed. {@code structural} is true if {@code toYaml} or {@code secret} printed it. */
    record PrintedValue(DocumentNode value, boolean structural) {}

    private RenderContext(TemplateLookups lookups) {
        this.lookups = lookups;
    }

    /** Runs {@code action} in a new render context. */
    static <T> T runInNewContext(TemplateLookups lookups, Function<RenderContext, T> action) {
        var context = new RenderContext(lookups);
        return ScopedValue.where(CURRENT, context).call(() -> action.apply(context));
    }

    static RenderContext getCurrent() {
        return CURRENT.get();
    }

    TemplateLookups getLookups() {
        return lookups;
    }

    List<PrintedValue> getPrintedValues() {
        return printedValues;
    }

    String createPlaceholder(DocumentNode value, boolean structural) {
        printedValues.add(new PrintedValue(value, structural));
        return PlaceholderMarkers.formatMarker(PlaceholderMarkers.VALUE, printedValues.size() - 1);
    }

    void countStep() {
        addSteps(1);
    }

    /** Counts the steps for scanning {@code value}, in proportion to its size. */
    void countScanSteps(@Nullable Object value) {
        addSteps(estimateSize(value) / SCANNED_SIZE_PER_STEP);
    }

    private void addSteps(long count) {
        stepCount += count;
        if (stepCount > MAX_STEPS) {
            throw new InputException(
                    "stopped at the limit of " + MAX_STEPS + " steps; check for a loop with too many iterations");
        }
    }

    /** Counts the size of {@code value}, which the template produced or read, toward {@link #MAX_COMPUTED_SIZE}. */
    void countValueSize(@Nullable Object value) {
        addComputedSize(estimateSize(value));
    }

    private static long estimateSize(@Nullable Object value) {
        return switch (SafeOutput.wrapSafeString(value)) {
            case String text -> text.length();
            case SafeOutput safeOutput -> safeOutput.text().length();
            case Collection<?> items -> (long) items.size() * SIZE_PER_ITEM;
            case Map<?, ?> map -> (long) map.size() * SIZE_PER_ITEM;
            case null, default -> 0L;
        };
    }

    void countItems(long count) {
        addComputedSize(Math.min(count, MAX_COMPUTED_SIZE) * SIZE_PER_ITEM);
    }

    void addComputedSize(long size) {
        computedSize += size;
        if (computedSize > MAX_COMPUTED_SIZE) {
            throw new InputException("stopped at the limit of " + (MAX_COMPUTED_SIZE >> 20) + " MB of computed values");
        }
    }

    /** Runs {@code action}, and adds {@code template} and {@code line} to an error caused by invalid input. */
    static <T extends @Nullable Object> T runAtLine(PebbleTemplate template, int line, Supplier<T> action) {
        try {
            return action.get();
        } catch (InputException e) {
            throw new PebbleException(e, e.getMessage(), line, template.getName());
        } catch (ClassCastException | IllegalArgumentException | ArithmeticException | IndexOutOfBoundsException e) {
            throw new PebbleException(
                    null,
                    "invalid value for this operation: " + MessageFormatter.describeRootCause(e),
                    line,
                    template.getName());
        }
    }
}
