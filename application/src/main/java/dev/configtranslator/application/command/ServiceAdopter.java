package dev.configtranslator.application.command;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.pipeline.BoundedExecutor;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.OwnershipTransfer;
import dev.configtranslator.reconciler.plan.OwnershipTransfer.Comparison;
import dev.configtranslator.reconciler.plan.OwnershipTransfer.Match;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adopts services whose configuration already exists on the devices. Reads devices and writes device records, and never
 * sends a transaction.
 *
 * @param exclusiveLists additional lists whose entries are exclusively owned by a Config
 * @param adoptIfDifferent whether to also adopt services that the next reconcile will change
 */
public record ServiceAdopter(
        FleetRepository repository,
        ReconcileSettings settings,
        OperationScope scope,
        Set<String> exclusiveLists,
        boolean adoptIfDifferent,
        boolean dryRun) {
    /**
     * The result for one service: the worst match among its Configs, whether this run adopted it, and whether it
     * requires operator action.
     */
    public record Outcome(
            ResourceId service, Match match, @Nullable String detail, boolean adopted, boolean failed) {}

    private record ConfigComparison(ResourceId service, String device, Comparison comparison) {}

    /**
     * Adopts each service on all of its selected devices or on none, so every device is compared before any record is
     * written.
     */
    public List<Outcome> adoptServices() {
        return repository.withFleetSnapshot(fleet -> {
            var errorsByDevice = new ConcurrentHashMap<String, String>();
            Map<ResourceId, List<ConfigComparison>> comparisonsByService = BoundedExecutor.map(
                            settings.parallelism(),
                            scope.listDevices(fleet),
                            device -> compareConfigs(fleet, device, errorsByDevice))
                    .stream()
                    .flatMap(List::stream)
                    .collect(Collectors.groupingBy(ConfigComparison::service, TreeMap::new, Collectors.toList()));
            Set<ResourceId> servicesToAdopt = Set.copyOf(Maps.filterValues(
                            comparisonsByService, serviceComparisons -> !dryRun && isAdoptable(serviceComparisons))
                    .keySet());
            Set<String> deviceNames = servicesToAdopt.stream()
                    .flatMap(service -> requireNonNull(comparisonsByService.get(service)).stream())
                    .map(ConfigComparison::device)
                    .collect(Collectors.toSet());
            StatusWriter statusWriter = fleet.openStatusWriter();
            BoundedExecutor.map(
                    settings.parallelism(),
                    fleet.devices().stream()
                            .filter(device -> deviceNames.contains(device.getName()))
                            .toList(),
                    device -> adoptOnDevice(fleet, device, servicesToAdopt, statusWriter, errorsByDevice));
            return comparisonsByService.entrySet().stream()
                    .map(entry -> createOutcome(entry.getKey(), entry.getValue(), servicesToAdopt, errorsByDevice))
                    .toList();
        });
    }

    private boolean isAdoptable(List<ConfigComparison> configComparisons) {
        Match worstMatch = selectWorstComparison(configComparisons).comparison().match();
        return worstMatch == Match.EQUAL
                || worstMatch == Match.EXTRA
                || (worstMatch == Match.DIFFERENT && adoptIfDifferent);
    }

    private static ConfigComparison selectWorstComparison(List<ConfigComparison> configComparisons) {
        ConfigComparison worstComparison = Collections.max(
                configComparisons,
                Comparator.comparing(
                        configComparison -> configComparison.comparison().match()));
        // A service that exists on only some of its devices is DIFFERENT, not ABSENT.
        boolean partiallyPresent = worstComparison.comparison().match() == Match.ABSENT
                && configComparisons.stream()
                        .anyMatch(configComparison ->
                                configComparison.comparison().match() != Match.ABSENT);
        return partiallyPresent
                ? new ConfigComparison(
                        worstComparison.service(),
                        worstComparison.device(),
                        new Comparison(
                                Match.DIFFERENT, worstComparison.comparison().detail()))
                : worstComparison;
    }

    private static Outcome createOutcome(
            ResourceId service,
            List<ConfigComparison> configComparisons,
            Set<ResourceId> servicesToAdopt,
            Map<String, String> errorsByDevice) {
        ConfigComparison worstComparison = selectWorstComparison(configComparisons);
        Optional<String> deviceError = configComparisons.stream()
                .filter(configComparison -> errorsByDevice.containsKey(configComparison.device()))
                .map(configComparison ->
                        configComparison.device() + ": " + errorsByDevice.get(configComparison.device()))
                .findFirst();
        String detail = worstComparison.comparison().detail() == null
                ? null
                : worstComparison.device() + ": " + worstComparison.comparison().detail();
        Match match = worstComparison.comparison().match();
        boolean adopted = deviceError.isEmpty() && servicesToAdopt.contains(service);
        return new Outcome(
                service,
                match,
                deviceError.orElse(detail),
                adopted,
                deviceError.isPresent() || match == Match.UNKNOWN || (match == Match.DIFFERENT && !adopted));
    }

    private List<ConfigComparison> compareConfigs(
            FleetSnapshot fleet, ManagedDevice device, Map<String, String> errorsByDevice) {
        Predicate<ResourceId> isSelected = service -> scope.includesService(device, service);

        try (var reader = new DeviceReader(fleet, device, settings)) {
            List<BoundConfig> selectedConfigs = reader.getConfigs().desiredConfigs().values().stream()
                    .filter(config -> isSelected.test(config.service()))
                    .toList();
            Map<ConfigKey, Comparison> comparisons = selectedConfigs.isEmpty()
                    ? Map.of()
                    : OwnershipTransfer.compareConfigs(
                            selectedConfigs,
                            exclusiveLists,
                            reader.loadOwnershipState(),
                            reader.readVerifiedRunningConfig());
            Stream<ConfigComparison> invalidConfigs = reader.getConfigs().invalidConfigs().values().stream()
                    .filter(configStatus -> isSelected.test(configStatus.service()))
                    .map(configStatus -> new ConfigComparison(
                            configStatus.service(),
                            device.getName(),
                            new Comparison(Match.UNKNOWN, configStatus.message())));
            return Stream.concat(
                            selectedConfigs.stream()
                                    .map(config -> new ConfigComparison(
                                            config.service(),
                                            device.getName(),
                                            requireNonNull(comparisons.get(config.key())))),
                            invalidConfigs)
                    .toList();
        } catch (DeviceException e) {
            errorsByDevice.put(device.getName(), e.getMessage());
            return device.findServicesByKey(fleet.tip(), fleet.configLoader(), isSelected).values().stream()
                    .map(service ->
                            new ConfigComparison(service, device.getName(), new Comparison(Match.UNKNOWN, null)))
                    .toList();
        }
    }

    private boolean adoptOnDevice(
            FleetSnapshot fleet,
            ManagedDevice device,
            Set<ResourceId> services,
            StatusWriter statusWriter,
            Map<String, String> errorsByDevice) {
        try (var reader = new DeviceReader(fleet, device, settings)) {
            List<BoundConfig> selectedConfigs = reader.getConfigs().desiredConfigs().values().stream()
                    .filter(config -> services.contains(config.service()))
                    .toList();
            DeviceRecord previousRecord = device.getRecordOrInitial();
            OwnershipRecord previousOwnership = previousRecord.ownership();
            var appliedVersions =
                    new TreeMap<>(previousOwnership.appliedVersions().load());
            selectedConfigs.forEach(config -> appliedVersions.put(config.key(), config.version()));
            var newOwnership = new OwnershipRecord(
                    LazyValue.of(appliedVersions),
                    previousOwnership.pendingTransactions(),
                    OwnershipTransfer.computePreexistingAfterAdoption(
                            selectedConfigs,
                            exclusiveLists,
                            reader.loadOwnershipState(),
                            reader.readVerifiedRunningConfig()),
                    previousOwnership.retainedPaths(),
                    Set.copyOf(Sets.difference(previousOwnership.releasedServices(), services)));
            var deviceStatus =
                    new DeviceStatus(SyncStatus.PENDING, null, fleet.tip().getId(), null, Map.of());
            if (statusWriter.compareAndSetRecord(
                    new StatusWriter.RecordUpdate(
                            device.id(),
                            previousRecord,
                            previousRecord
                                    .withOwnership(newOwnership)
                                    .withStatus(deviceStatus)
                                    .withHealth(previousRecord
                                            .health()
                                            .withAppliedConfigs(selectedConfigs, appliedVersions.keySet())),
                            "adopted " + MessageFormatter.formatCount(selectedConfigs.size(), "Config")),
                    StatusOperation.ADOPT)) {
                return true;
            }
            errorsByDevice.put(
                    device.getName(),
                    "the device record was modified concurrently by a reconciler; pause the device and run adopt again");
        } catch (DeviceException e) {
            errorsByDevice.put(device.getName(), e.getMessage());
        }
        return false;
    }
}
