package dev.configtranslator.cli.print;

/** Wraps text in ANSI escape sequences if {@code enabled} is true, and returns it unchanged otherwise. */
public record AnsiStyles(boolean enabled) {
    public String formatBold(String text) {
        return applyStyle("1", text);
    }

    public String formatFaint(String text) {
        return applyStyle("2", text);
    }

    String formatRed(String text) {
        return applyStyle("31", text);
    }

    String formatGreen(String text) {
        return applyStyle("32", text);
    }

    private String applyStyle(String sgrCode, String text) {
        return enabled ? "\033[" + sgrCode + "m" + text + "\033[0m" : text;
    }
}
