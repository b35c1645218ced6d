package dev.configtranslator.application.query.history;

import com.google.common.collect.Maps;
import dev.configtranslator.application.query.ConfigStatusEntry;
import dev.configtranslator.application.query.HealthSummary;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.reconciler.health.HealthEvaluator;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.HealthCheckResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The result of one check of whether a service is applied and up at a source commit.
 *
 * @param message the pending condition or the failure; null if the service is ready
 * @param terminal whether further waiting cannot change the result
 * @param deviceErrors the error of each device that could not be read; its recorded health is used instead
 */
public record ServiceReadiness(
        StatusOverview overview, @Nullable String message, boolean terminal, List<String> deviceErrors) {
    /**
     * Checks the service or device that {@code nameQuery} identifies.
     *
     * @param isTip whether {@code commit} is the tip of its branch, which may have been reset to it after it was
     *     translated
     * @param searchDepth the number of most recent translation commits to search for {@code commit}
     * @param healthEvaluator if present, health is read from the devices instead of from their records
     */
    public static ServiceReadiness checkReadiness(
            GitFleetRepository repository,
            FleetSnapshot fleet,
            String nameQuery,
            String commit,
            boolean isTip,
            int searchDepth,
            Optional<HealthEvaluator> healthEvaluator) {
        StatusOverview overview = StatusOverview.filterByName(fleet, nameQuery);
        boolean absent =
                overview.getServices().isEmpty() && overview.getDevices().isEmpty();
        Optional<CommitOutcomeQuery> outcomes = CommitOutcomeQuery.of(repository, fleet, commit, searchDepth);
        List<String> instances = absent
                ? overview.getTranslatorState().getInstanceDirectories()
                : overview.getTranslatorState()
                        .getRenderingInstances(
                                overview.getSingleEntry(nameQuery).id());
        if (outcomes.filter(outcome -> outcome.instances().containsAll(instances))
                        .isEmpty()
                || (isTip && !overview.getTranslatorState().areAtCommit(instances, commit))) {
            return new ServiceReadiness(
                    overview,
                    "the commit " + CommitMetadata.abbreviateHash(commit) + " is not translated yet",
                    false,
                    List.of());
        }
        Optional<String> error = outcomes.get()
                .findError(absent ? null : overview.getSingleEntry(nameQuery).id(), overview);
        if (error.isPresent()) {
            return new ServiceReadiness(overview, "Failed: " + error.get(), true, List.of());
        }

        if (absent) {
            throw overview.createNotFoundException(nameQuery);
        }
        StatusEntry entry = overview.getSingleEntry(nameQuery);
        if (entry.syncStatus() != SyncStatus.APPLIED) {
            return new ServiceReadiness(
                    overview,
                    entry.syncStatus().getLabel() + (entry.message() == null ? "" : ": " + entry.message()),
                    entry.problem() != null
                            || isHalted(entry, fleet)
                            || entry.configs().stream().anyMatch(config -> isFinal(config, overview)),
                    List.of());
        }
        Optional<String> inDoubtDevice = entry.configs().stream()
                .map(ConfigStatusEntry::deviceName)
                .filter(deviceName -> isInDoubt(overview.getDevice(deviceName)))
                .findFirst();
        if (inDoubtDevice.isPresent()) {
            return new ServiceReadiness(
                    overview, inDoubtDevice.get() + " has an in-doubt transaction", false, List.of());
        }
        var deviceErrors = new ArrayList<String>();
        StatusOverview liveOverview = healthEvaluator
                .map(evaluator -> overview.withConfigs(readLiveHealth(overview, entry, evaluator, deviceErrors)))
                .orElse(overview);
        HealthSummary healthSummary = liveOverview.getSingleEntry(nameQuery).healthSummary();
        boolean healthy = healthSummary.equals(HealthSummary.UP) || healthSummary.equals(HealthSummary.UNCHECKED);
        return new ServiceReadiness(
                liveOverview,
                healthy ? null : healthSummary.health().getLabel() + ": " + healthSummary.message(),
                false,
                deviceErrors);
    }

    private static boolean isHalted(StatusEntry entry, FleetSnapshot fleet) {
        return StatusOverview.getConstrainedDevices(fleet).stream()
                .anyMatch(device -> entry.configs().stream()
                        .filter(config -> config.deviceName().equals(device.getName()))
                        .map(config -> device.constraints().pins().get(config.key()))
                        .anyMatch(pin -> pin != null && pin.halted()));
    }

    private static boolean isInDoubt(ManagedDevice device) {
        return device.getStatus().syncStatus() == SyncStatus.PENDING
                && !device.getOwnership().pendingTransactions().isEmpty();
    }

    /**
     * A failure is final once a reconciler has observed it with the current desired state. A failure of the whole
     * device is retried.
     */
    private static boolean isFinal(ConfigStatusEntry config, StatusOverview overview) {
        return switch (config.syncStatus()) {
            case APPLIED, PENDING, BLOCKED, UNREACHABLE -> false;
            case PAUSED, RELEASED -> true;
            case DRIFTED, CONFLICT, FAILED ->
                !overview.getDevice(config.deviceName())
                        .isPending(overview.getFleet().tip());
        };
    }

    /** Returns the Configs of {@code entry} with health read live from the devices. */
    private static List<ConfigStatusEntry> readLiveHealth(
            StatusOverview overview, StatusEntry entry, HealthEvaluator evaluator, List<String> deviceErrors) {
        var configs = new ArrayList<ConfigStatusEntry>();
        entry.configs().stream()
                .collect(Collectors.groupingBy(ConfigStatusEntry::deviceName, TreeMap::new, Collectors.toList()))
                .forEach((deviceName, deviceConfigs) -> {
                    DeviceRecord record = overview.getDevice(deviceName).getRecordOrInitial();
                    Set<ConfigKey> keys =
                            deviceConfigs.stream().map(ConfigStatusEntry::key).collect(Collectors.toSet());
                    try {
                        Map<ConfigKey, HealthCheckResult> healthResults = evaluator.connectAndPollHealth(
                                record.identity().endpoint(),
                                Maps.filterKeys(record.health().checks().load(), keys::contains),
                                _ -> false);
                        deviceConfigs.forEach(config -> configs.add(Optional.ofNullable(healthResults.get(config.key()))
                                .map(HealthSummary::of)
                                .map(config::withHealth)
                                .orElse(config)));
                    } catch (DeviceException e) {
                        // A CI runner that cannot reach the devices falls back to the health that the reconcilers
                        // recorded.
                        deviceErrors.add(deviceName + ": " + e.getMessage());
                        configs.addAll(deviceConfigs);
                    }
                });
        return configs;
    }
}
