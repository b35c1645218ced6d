package dev.configtranslator.core.template;

/** A line of a template. Line 0 refers to the whole file. */
public record TemplateLocation(String template, int line) {
    @Override
    public String toString() {
        return line == 0 ? template : template + ":" + line;
    }
}
