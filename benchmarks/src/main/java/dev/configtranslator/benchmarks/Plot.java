package dev.configtranslator.benchmarks;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Plots the duration of one change against the service count, on logarithmic axes. */
final class Plot {
    private static final List<String> COLORS = List.of("#6e7781", "#0969da", "#bf3989");

    private final Map<String, Map<Integer, Double>> series = new LinkedHashMap<>();

    void addPoint(String seriesName, int serviceCount, double seconds) {
        series.computeIfAbsent(seriesName, _ -> new TreeMap<>()).put(serviceCount, seconds);
    }

    private static long computeX(int serviceCount) {
        return Math.round(80 + 220 * (Math.log10(serviceCount) - 3));
    }

    private static long computeY(double seconds) {
        return Math.round(320 - 95 * (Math.log10(seconds) + 2));
    }

    String toSvg() {
        var svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 370" font-family="sans-serif" font-size="13">
                <rect width="640" height="370" fill="white"/>
                <text x="300" y="20" text-anchor="middle" font-weight="bold">One service changed</text>
                <text x="300" y="360" text-anchor="middle">Services held</text>
                """);
        for (String seconds : List.of("0.01", "0.1", "1", "10")) {
            long y = computeY(Double.parseDouble(seconds));
            svg.append(
                    "<path d=\"M70 %dH530\" stroke=\"#ddd\"/><text x=\"62\" y=\"%d\" text-anchor=\"end\">%s s</text>\n"
                            .formatted(y, y + 4, seconds));
        }
        for (int serviceCount = 1000; serviceCount <= 100_000; serviceCount *= 10) {
            svg.append(String.format(
                    Locale.ROOT,
                    "<text x=\"%d\" y=\"340\" text-anchor=\"middle\">%,d</text>\n",
                    computeX(serviceCount),
                    serviceCount));
        }
        Iterator<String> colors = COLORS.iterator();
        series.forEach((name, times) -> {
            List<String> points = times.entrySet().stream()
                    .map(point -> computeX(point.getKey()) + "," + computeY(point.getValue()))
                    .toList();
            svg.append(
                    "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2.5\"/><text transform=\"translate(%s)\" x=\"14\" y=\"4\" fill=\"%2$s\">%s</text>\n"
                            .formatted(String.join(" ", points), colors.next(), points.getLast(), name));
        });
        return svg.append("</svg>\n").toString();
    }
}
