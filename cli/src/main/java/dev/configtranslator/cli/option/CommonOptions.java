package dev.configtranslator.cli.option;

import picocli.CommandLine.Option;

/** The options of every command. Both are processed before the command runs. */
public final class CommonOptions {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(
            names = "--verbose",
            description = "Show everything: long lists in full, library logs and stack traces. [$VERBOSE]")
    boolean verbose;

    public boolean isVerbose() {
        return verbose;
    }
}
