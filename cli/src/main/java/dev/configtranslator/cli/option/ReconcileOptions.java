package dev.configtranslator.cli.option;

import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.reconciler.pipeline.ReconcilePolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options that select the zones to reconcile, the transaction size and the drift repair window. */
public final class ReconcileOptions {
    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            split = ",",
            description = "Reconcile only this zone; may be repeated. [$ZONES]")
    List<String> zones = new ArrayList<>();

    @Option(
            names = "--batch-size",
            paramLabel = "N",
            description =
                    "The approximate maximum number of leaves and entries in one transaction. Default: 10000. [$GNMI_BATCH_SIZE]")
    int batchSize = ReconcilePolicy.DEFAULT_BATCH_SIZE;

    @Option(
            names = "--repair-window",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description =
                    "Repair is suspended for a leaf that drifts again within this time after its repair. Default: 30m. [$REPAIR_WINDOW]")
    Duration repairWindow = ReconcilePolicy.DEFAULT_REPAIR_WINDOW;

    public ReconcilePolicy createPolicy(int maxDeletes, int allowedDeletes, boolean overwrite) {
        if (batchSize < 1) {
            throw new SettingException("GNMI_BATCH_SIZE (--batch-size) must be at least 1");
        }
        return new ReconcilePolicy(Set.copyOf(zones), batchSize, repairWindow, maxDeletes, allowedDeletes, overwrite);
    }
}
