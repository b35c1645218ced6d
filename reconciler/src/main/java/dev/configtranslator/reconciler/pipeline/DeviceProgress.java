package dev.configtranslator.reconciler.pipeline;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.yang.SecretRef;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.Plan;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DriftRepairHistory;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The state of a device's reconcile between two batches.
 *
 * @param state excludes the Configs that the device has rejected so far
 * @param running the configuration as read, with the applied batches. A Get immediately after a transaction can be
 *     partial.
 * @param plannedStatuses the Config statuses of the last applied plan
 * @param cleanupError why the device rejected the deletion of retained paths
 */
record DeviceProgress(
        LoadedState state,
        DeviceJournal journal,
        RunningConfig running,
        BisectingBatcher batcher,
        Map<ConfigKey, ConfigStatus> plannedStatuses,
        List<DeviceReport.AppliedTransaction> transactions,
        Optional<String> cleanupError) {

    DeviceProgress withJournal(DeviceJournal newJournal) {
        return new DeviceProgress(state, newJournal, running, batcher, plannedStatuses, transactions, cleanupError);
    }

    DeviceProgress withBatcher(BisectingBatcher newBatcher) {
        return new DeviceProgress(state, journal, running, newBatcher, plannedStatuses, transactions, cleanupError);
    }

    /** Returns the state after {@code plan} has taken effect. {@code transaction} is empty if its edit is. */
    DeviceProgress withAppliedPlan(Plan plan, Optional<DeviceReport.AppliedTransaction> transaction) {
        DeviceJournal newJournal = journal.withAppliedPlan(plan, state.configs().scope());
        BisectingBatcher nextBatcher = batcher.advanceAfterSuccess();
        return new DeviceProgress(
                state,
                newJournal,
                nextBatcher.isFinished() ? running : running.withEdit(plan.edit()),
                nextBatcher,
                addSuspendedRepairs(plan, newJournal.record().repairHistory()),
                Stream.concat(transactions.stream(), transaction.stream()).toList(),
                cleanupError);
    }

    private static Map<ConfigKey, ConfigStatus> addSuspendedRepairs(Plan plan, DriftRepairHistory repairHistory) {
        var configStatuses = new TreeMap<>(plan.configStatuses());
        repairHistory.findSuspendedConfigs(plan.effectiveConfigs().values()).forEach((key, path) -> {
            BoundConfig config = requireNonNull(plan.effectiveConfigs().get(key));
            var suspendedStatus = ConfigStatus.of(
                    SyncStatus.DRIFTED,
                    config,
                    path
                            + " drifted again soon after its repair, so repair is suspended until you run: config-translator resume "
                            + config.service().getName(),
                    Reason.of(ReasonCode.REPEATED_DRIFT, path));
            configStatuses.merge(
                    key,
                    suspendedStatus,
                    (existingStatus, _) -> existingStatus.syncStatus().isFailure() ? existingStatus : suspendedStatus);
        });
        return configStatuses;
    }

    /** Returns the state after the device has rejected the current batch. */
    DeviceProgress withRejection(String errorMessage) {
        DeviceProgress progress = batcher.findSingleChange()
                .map(change -> switch (change) {
                    case BisectingBatcher.Change.OfConfig(ConfigKey key) ->
                        new DeviceProgress(
                                state.withExcludedConfigs(Map.of(key, createRejectedStatus(key, errorMessage))),
                                journal,
                                running,
                                batcher,
                                plannedStatuses,
                                transactions,
                                cleanupError);
                    case BisectingBatcher.Change.Cleanup _ ->
                        new DeviceProgress(
                                state,
                                journal,
                                running,
                                batcher,
                                plannedStatuses,
                                transactions,
                                Optional.of(errorMessage));
                })
                .orElse(this);
        return progress.withBatcher(batcher.advanceAfterRejection());
    }

    private ConfigStatus createRejectedStatus(ConfigKey key, String errorMessage) {
        BoundConfig desiredConfig = state.configs().desiredConfigs().get(key);
        if (desiredConfig != null) {
            return ConfigStatus.of(SyncStatus.FAILED, desiredConfig, errorMessage, Reason.of(ReasonCode.REJECTED));
        }
        BoundConfig appliedConfig = state.configs()
                .loader()
                .loadVersion(
                        key,
                        requireNonNull(
                                journal.getOwnership().appliedVersions().load().get(key)));
        return state.excludedConfigs()
                .getOrDefault(
                        key,
                        new ConfigStatus(
                                SyncStatus.FAILED,
                                appliedConfig.service(),
                                Optional.empty(),
                                "cannot be removed: " + errorMessage,
                                Reason.of(ReasonCode.REJECTED)));
    }

    Map<ConfigKey, ConfigStatus> getConfigStatuses() {
        var configStatuses = new TreeMap<>(plannedStatuses);
        configStatuses.putAll(state.excludedConfigs());
        return configStatuses;
    }

    /** Returns the error of the whole device after its last batch. */
    Optional<String> findDeviceError() {
        return cleanupError
                .map(error -> "cannot delete retained paths: " + error)
                .or(
                        () -> journal.getOwnership().retainedPaths().stream()
                                .filter(SecretRef::containsReference)
                                .min(Comparator.naturalOrder())
                                .map(
                                        path -> MessageFormatter.toSingleLine(SecretRef.formatReferences(path))
                                                + " is a retired secret that still works, because its entry contains unmanaged configuration; remove that configuration"));
    }
}
