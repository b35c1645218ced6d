package dev.configtranslator.cli.option;

import picocli.CommandLine.Option;

/**
 * Confirms blocked removals for one run. The option has no environment variable: one that remained in a pipeline's
 * settings would confirm every later accidental mass deletion.
 */
public final class MassDeleteConfirmationOption {
    @Option(
            names = "--allow-mass-delete",
            paramLabel = "N",
            description = "Confirm blocked removals, if they affect at most N services.")
    int confirmedCount;

    public int getConfirmedCount() {
        return confirmedCount;
    }
}
