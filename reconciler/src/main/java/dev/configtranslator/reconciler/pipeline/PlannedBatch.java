package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.ConfigDiffBuilder;
import dev.configtranslator.reconciler.plan.OwnershipState;
import dev.configtranslator.reconciler.plan.Plan;
import java.util.List;

/** The plan of the current batch of {@code progress}, and the ownership from which it was computed. */
record PlannedBatch(DeviceProgress progress, OwnershipState ownership, Plan plan) {

    boolean isEmpty() {
        return plan.edit().isEmpty();
    }

    List<ConfigDiff> buildDiffs() {
        return ConfigDiffBuilder.buildDiffs(plan, ownership.appliedConfigs(), progress.running());
    }
}
