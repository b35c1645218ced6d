package dev.configtranslator.core.template;

import com.google.common.base.CharMatcher;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.YamlWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A template's output as YAML text that still contains value placeholders, with the template location of each line. */
record PlaceholderYaml(String text, List<TemplateLocation> locations) {
    /**
     * Applies the layout markers in {@code rawOutput}, and expands each list or mapping placeholder at the start of a
     * line to block YAML.
     */
    static PlaceholderYaml of(
            String rawOutput,
            List<RenderContext.PrintedValue> printedValues,
            List<TemplateLocation> registeredLocations,
            String template) {
        var text = new StringBuilder(rawOutput.length());
        var locations = new ArrayList<TemplateLocation>();
        int lineStart = 0;
        int unmappedLineCount = 1;
        for (int index = 0; index < rawOutput.length(); index++) {
            char c = rawOutput.charAt(index);
            if (!PlaceholderMarkers.ANY_MARKER.matches(c)) {
                text.append(c);
                if (c == '\n') {
                    lineStart = text.length();
                    unmappedLineCount++;
                }
                continue;
            }
            int markerEnd = rawOutput.indexOf(PlaceholderMarkers.END, index);
            int number = Integer.parseInt(rawOutput, index + 1, markerEnd, 10);
            int column = text.length() - lineStart;
            if (c == PlaceholderMarkers.LINE) {
                locations.addAll(Collections.nCopies(unmappedLineCount, registeredLocations.get(number)));
                unmappedLineCount = 0;
            } else if (c == PlaceholderMarkers.COLUMN) {
                text.repeat(' ', isBlank(text, lineStart) ? Math.max(0, number - column) : 0);
            } else if (!(printedValues.get(number).value() instanceof Scalar) && isBlank(text, lineStart)) {
                String block =
                        YamlWriter.write(printedValues.get(number).value()).stripTrailing();
                text.append(block.replace("\n", "\n" + " ".repeat(column)));
                unmappedLineCount += CharMatcher.is('\n').countIn(block);
            } else {
                text.append(rawOutput, index, markerEnd + 1);
            }
            index = markerEnd;
        }
        if (locations.isEmpty()) {
            locations.add(new TemplateLocation(template, 0));
        }
        return new PlaceholderYaml(text.toString(), locations);
    }

    TemplateLocation getLocation(int line) {
        return line < 1
                ? new TemplateLocation(locations.getFirst().template(), 0)
                : locations.get(Math.min(line, locations.size()) - 1);
    }

    private static boolean isBlank(StringBuilder text, int startIndex) {
        for (int index = text.length() - 1; index >= startIndex; index--) {
            if (text.charAt(index) != ' ') {
                return false;
            }
        }
        return true;
    }
}
