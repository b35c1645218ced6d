package dev.configtranslator.application.query;

import dev.configtranslator.core.state.Problem;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The status of a service or a device.
 *
 * @param problem the translator's problem with a service, or null
 */
public record StatusEntry(
        ResourceId id,
        SyncStatus syncStatus,
        @Nullable String message,
        HealthSummary healthSummary,
        List<ConfigStatusEntry> configs,
        @Nullable Problem problem) {
    /** Sorts entries that require operator action first. */
    public static final Comparator<StatusEntry> BY_SEVERITY_DESCENDING = Comparator.comparing(
                    (StatusEntry entry) -> entry.syncStatus.isFailure())
            .thenComparing(entry -> entry.healthSummary.health().isFailing())
            .thenComparing(StatusEntry::syncStatus)
            .thenComparing(entry -> entry.healthSummary.health())
            .reversed();

    public static StatusEntry ofDevice(
            ManagedDevice device, FleetSnapshot fleet, TranslatorStateReader translatorState) {
        List<ConfigStatusEntry> configs = ConfigStatusEntry.listForDevice(device, fleet, translatorState);
        DeviceStatus deviceStatus = ConfigStatusEntry.getDeviceStatus(device);
        Optional<ConfigStatusEntry> worstConfig = findWorstConfig(configs)
                .filter(config -> config.syncStatus() != SyncStatus.RELEASED)
                .filter(config ->
                        config.syncStatus().compareTo(deviceStatus.syncStatus()) > 0 || deviceStatus.message() == null);
        return new StatusEntry(
                ResourceId.ofNode(device.getName()),
                worstConfig
                        .map(ConfigStatusEntry::syncStatus)
                        .filter(configStatus -> configStatus.compareTo(deviceStatus.syncStatus()) > 0)
                        .orElse(deviceStatus.syncStatus()),
                worstConfig
                        .filter(config -> config.message() != null)
                        .map(config -> config.getConfigName() + ": " + config.message())
                        .orElse(deviceStatus.message()),
                HealthSummary.aggregateHealth(configs, ConfigStatusEntry::getConfigName),
                configs,
                null);
    }

    public static StatusEntry ofService(ResourceId id, List<ConfigStatusEntry> configs, @Nullable Problem problem) {
        HealthSummary healthSummary = HealthSummary.aggregateHealth(configs, ConfigStatusEntry::deviceName);
        if (problem != null) {
            SyncStatus problemStatus = switch (problem.kind()) {
                case INVALID_FILE, FAILED, BLOCKED -> SyncStatus.FAILED;
                case REMOVAL_DEFERRED, IN_USE, AWAITING_CONFIRMATION -> SyncStatus.PENDING;
            };
            return new StatusEntry(
                    id,
                    problemStatus,
                    problem.formatFinding(problem.findings().getFirst()),
                    healthSummary,
                    configs,
                    problem);
        }
        Optional<ConfigStatusEntry> worstConfig = findWorstConfig(configs);
        return new StatusEntry(
                id,
                worstConfig.map(ConfigStatusEntry::syncStatus).orElse(SyncStatus.APPLIED),
                worstConfig
                        .filter(config -> config.message() != null)
                        .map(config -> config.deviceName() + ": " + config.message())
                        .orElse(null),
                healthSummary,
                configs,
                null);
    }

    private static Optional<ConfigStatusEntry> findWorstConfig(List<ConfigStatusEntry> configs) {
        return configs.stream().max(Comparator.comparing(ConfigStatusEntry::syncStatus));
    }

    StatusEntry withConfigs(List<ConfigStatusEntry> newConfigs) {
        return new StatusEntry(
                id,
                syncStatus,
                message,
                HealthSummary.aggregateHealth(
                        newConfigs, id.isNode() ? ConfigStatusEntry::getConfigName : ConfigStatusEntry::deviceName),
                newConfigs,
                problem);
    }

    public String getName() {
        return id.isNode() ? id.getName() : id.toString();
    }

    /** Returns the sync status message, or the health message if there is none. */
    public @Nullable String getDisplayMessage() {
        return message == null ? healthSummary.message() : message;
    }
}
