package dev.configtranslator.cli.option;

import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.MassDeleteThreshold;
import picocli.CommandLine.Option;

/** The options of the mass-delete guard. */
public final class MassDeleteOptions {
    @Option(
            names = "--max-deletes",
            paramLabel = "N",
            description =
                    "Block the removals when more than N services would lose a Config. Default: 25. [$MAX_DELETES]")
    int maxDeletes = MassDeleteThreshold.DEFAULT_MAX;

    public int getMaxDeletes() {
        if (maxDeletes < 0) {
            throw new SettingException("MAX_DELETES (--max-deletes) must not be negative");
        }
        return maxDeletes;
    }
}
