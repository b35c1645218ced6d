package dev.configtranslator.cli;

import java.util.logging.Level;

/**
 * Configures library logging. It is enabled only with {@code --verbose}, because library failures are reported through
 * the program's own error messages.
 */
final class Logging {
    private Logging() {}

    static void configureLevel(boolean verbose) {
        java.util.logging.Logger.getLogger("").setLevel(verbose ? Level.INFO : Level.OFF);
    }
}
