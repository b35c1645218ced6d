package dev.configtranslator.benchmarks;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Collects timings by name, and prints Markdown tables. */
final class TimingTable {
    private final ListMultimap<String, Double> secondsByName = ArrayListMultimap.create();

    interface Action {
        void run() throws IOException, InterruptedException;
    }

    static double measureSeconds(Action action) throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        action.run();
        return getSecondsSince(startNanos);
    }

    static double getSecondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    void recordDuration(String name, Action action) throws IOException, InterruptedException {
        add(name, measureSeconds(action));
    }

    void add(String name, double seconds) {
        secondsByName.put(name, seconds);
    }

    double getMedian(String name) {
        return Quantiles.median().compute(secondsByName.get(name));
    }

    /** Returns the median duration of {@code repeatCount} runs of {@code action}, in seconds. */
    static double measureMedian(int repeatCount, Action action) throws IOException, InterruptedException {
        var timings = new TimingTable();
        for (int iteration = 0; iteration < repeatCount; iteration++) {
            timings.recordDuration("", action);
        }
        return timings.getMedian("");
    }

    static void printHeader(String... headings) {
        System.out.println();
        printRow((Object[]) headings);
        System.out.println("|---".repeat(headings.length) + "|");
    }

    /** Prints one row. A {@code Double} cell is formatted as seconds. */
    static void printRow(Object... cells) {
        System.out.println(Arrays.stream(cells)
                .map(cell -> switch (cell) {
                    case Double seconds ->
                        String.format(
                                Locale.ROOT, seconds < 1 ? "%.3f s" : seconds < 10 ? "%.2f s" : "%.1f s", seconds);
                    case Integer count -> String.format(Locale.ROOT, "%,d", count);
                    default -> cell.toString();
                })
                .collect(Collectors.joining(" | ", "| ", " |")));
    }

    static String formatRatio(double seconds, double baselineSeconds) {
        return String.format(Locale.ROOT, "%.2f", seconds / baselineSeconds);
    }
}
