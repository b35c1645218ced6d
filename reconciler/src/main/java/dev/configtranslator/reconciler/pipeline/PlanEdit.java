package dev.configtranslator.reconciler.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.DesiredState;
import dev.configtranslator.reconciler.plan.OwnershipState;
import dev.configtranslator.reconciler.plan.Planner;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Stage 6: plans the edit of a device, one batch at a time, because a rejection changes all later batches. */
record PlanEdit(ReconcilePolicy policy, ExecutionContext execution, PlatformProfile platform) {

    /** Plans all changes as one batch. */
    PlannedBatch run(LoadedState state, DeviceJournal journal, RunningConfig running) {
        var batcher = new BisectingBatcher(listChangeKeys(state, journal, running));
        return planNextBatch(
                new DeviceProgress(state, journal, running, batcher, Map.of(), List.of(), Optional.empty()));
    }

    /** Suspends the repair of each path that has drifted again within the repair window, and plans without it. */
    PlannedBatch planNextBatch(DeviceProgress progress) {
        LoadedState state = progress.state();
        DeviceJournal journal = progress.journal();
        Set<ConfigKey> postponedKeys = progress.batcher().getPostponedKeys();
        var desiredState = new DesiredState(
                state.configs().desiredConfigs(),
                Set.copyOf(Sets.union(postponedKeys, state.excludedConfigs().keySet())),
                Set.copyOf(Sets.union(postponedKeys, state.repairExcludedKeys())),
                state.orphanKeys(),
                progress.batcher().includesCleanup(),
                journal.record().repairHistory().suspendedPaths().keySet(),
                policy.overwrite());
        PlannedBatch batch = execution.runCpuBound(() -> {
            OwnershipState ownership = state.configs().loadOwnershipState(journal.getOwnership());
            return new PlannedBatch(
                    progress, ownership, Planner.computePlan(desiredState, ownership, progress.running(), platform));
        });
        Set<DataPath> recurringPaths = journal.findRecurringDrift(batch.plan().repairedPaths());
        return recurringPaths.isEmpty()
                ? batch
                : planNextBatch(progress.withJournal(journal.withSuspendedRepairs(recurringPaths)));
    }

    /** Postpones changes until the edit is within the batch size or has only one change. */
    PlannedBatch limitBatchSize(PlannedBatch fullBatch) {
        PlannedBatch batch = fullBatch;
        while (batch.plan().edit().size() > policy.batchSize()
                && batch.progress().batcher().findSingleChange().isEmpty()) {
            double fraction = (double) policy.batchSize() / batch.plan().edit().size();
            batch = planNextBatch(
                    batch.progress().withBatcher(batch.progress().batcher().shrinkBatch(fraction)));
        }
        return batch;
    }

    /**
     * Orders repairs, then changes, then removals, so that no batch deletes a path that a later batch would write
     * again.
     */
    private static List<ConfigKey> listChangeKeys(LoadedState state, DeviceJournal journal, RunningConfig running) {
        Map<ConfigKey, BoundConfig> desiredConfigs = state.configs().desiredConfigs();
        Map<ConfigKey, BoundConfig> appliedConfigs =
                state.configs().loadOwnershipState(journal.getOwnership()).appliedConfigs();
        Map<ConfigKey, ConfigVersion> appliedVersions =
                journal.getOwnership().appliedVersions().load();
        Predicate<ConfigKey> isChanged = key -> desiredConfigs.containsKey(key)
                && !state.excludedConfigs().containsKey(key)
                && !requireNonNull(desiredConfigs.get(key)).version().equals(appliedVersions.get(key));
        Predicate<ConfigKey> isRemoved = key ->
                !desiredConfigs.containsKey(key) && !state.excludedConfigs().containsKey(key);
        Stream<ConfigKey> driftedKeys = appliedConfigs.values().stream()
                .filter(config -> !running.valuesByPath()
                        .entrySet()
                        .containsAll(config.valuesByPath().entrySet()))
                .map(BoundConfig::key)
                .filter(isChanged
                        .or(isRemoved)
                        .or(state.repairExcludedKeys()::contains)
                        .negate());
        // Previously rejected Configs go last, so that they cannot exhaust the limit on rejections in every run.
        Stream<ConfigKey> writeKeys = Stream.concat(
                        driftedKeys, desiredConfigs.keySet().stream().filter(isChanged))
                .sorted(Comparator.comparing(journal.record().status().configStatuses()::containsKey));
        return Stream.concat(writeKeys, appliedConfigs.keySet().stream().filter(isRemoved))
                .toList();
    }
}
