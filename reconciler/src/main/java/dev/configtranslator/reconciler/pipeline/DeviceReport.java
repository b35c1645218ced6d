package dev.configtranslator.reconciler.pipeline;

import com.google.common.collect.Comparators;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.EditFormatter;
import dev.configtranslator.device.api.WireOperation;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.inventory.RolloutConstraints;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceStatus;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of reconciling one device.
 *
 * @param removed whether the device was removed from all zones
 * @param transactions the transactions that the device accepted; in a dry run, those that would be sent
 * @param retainedPaths the owned paths that unmanaged configuration still needs
 * @param pinReasons the reasons why Configs are pinned to versions other than the desired ones
 */
public record DeviceReport(
        String deviceName,
        String zone,
        boolean removed,
        SyncStatus syncStatus,
        @Nullable String message,
        Map<ConfigKey, ConfigStatus> configStatuses,
        List<AppliedTransaction> transactions,
        Set<String> retainedPaths,
        Set<String> pinReasons) {
    /** One transaction. {@code edit} and {@code configDiffs} are empty if it is too large to display. */
    public record AppliedTransaction(
            int writeCount, int deleteCount, ConfigEdit edit, List<ConfigDiff> configDiffs, EditFormatter formatter) {
        public List<WireOperation> formatOperations() {
            return formatter.formatEdit(edit);
        }

        static AppliedTransaction of(
                ConfigEdit edit, List<ConfigDiff> configDiffs, EditFormatter formatter, int maxDifferences) {
            boolean includeDetails = ConfigDiff.countDifferences(configDiffs) <= maxDifferences;
            return new AppliedTransaction(
                    edit.writes().size(),
                    edit.deletes().size(),
                    includeDetails ? edit : new ConfigEdit(List.of(), Map.of()),
                    includeDetails ? configDiffs : List.of(),
                    formatter);
        }
    }

    static DeviceReport of(
            ManagedDevice device,
            DeviceStatus status,
            List<AppliedTransaction> transactions,
            Set<String> retainedPaths) {
        return new DeviceReport(
                device.getName(),
                device.getZone(),
                device.inventoryEntry() == null,
                status.getOverallStatus(),
                status.message(),
                status.configStatuses(),
                transactions,
                retainedPaths,
                Set.of());
    }

    public DeviceReport withoutTransactions() {
        return new DeviceReport(
                deviceName, zone, removed, syncStatus, message, configStatuses, List.of(), retainedPaths, pinReasons);
    }

    /** Merges this report with that of a later reconcile in the same run. */
    DeviceReport mergeWith(DeviceReport laterReport) {
        return new DeviceReport(
                deviceName,
                laterReport.zone,
                laterReport.removed,
                laterReport.syncStatus,
                laterReport.message,
                laterReport.configStatuses,
                Stream.concat(transactions.stream(), laterReport.transactions.stream())
                        .toList(),
                laterReport.retainedPaths,
                pinReasons);
    }

    DeviceReport withConstraints(RolloutConstraints constraints, boolean failOnHalt) {
        SyncStatus pinStatus = constraints.pins().isEmpty()
                ? syncStatus
                : failOnHalt && constraints.pins().values().stream().anyMatch(RolloutConstraints.Pin::halted)
                        ? SyncStatus.BLOCKED
                        : SyncStatus.PENDING;
        return new DeviceReport(
                deviceName,
                zone,
                removed,
                Comparators.max(syncStatus, pinStatus),
                message,
                configStatuses,
                transactions,
                retainedPaths,
                constraints.pins().values().stream()
                        .map(RolloutConstraints.Pin::reason)
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    /** Returns whether an early retry may succeed without a change in Git. */
    public boolean isRetryable() {
        return syncStatus == SyncStatus.UNREACHABLE || (syncStatus == SyncStatus.PENDING && message != null);
    }

    public boolean hasFailed() {
        return syncStatus.isFailure();
    }
}
