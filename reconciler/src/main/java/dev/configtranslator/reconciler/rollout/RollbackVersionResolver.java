package dev.configtranslator.reconciler.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultimap;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.RolloutUnit;
import dev.configtranslator.reconciler.state.ServiceRollback;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusRevision;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the versions that services had before their rejected changes. Only the status branch records which commits
 * reached the devices and which versions were pinned, so this walks its rollout states backwards until the desired
 * version on each rejecting device equals the version that is still applied there. It collects only the Configs that
 * changed together with the rejected ones.
 */
final class RollbackVersionResolver {
    /** An older change is in service on the devices that accepted it, so a rollback would cause an outage. */
    private static final Duration MAX_ROLLBACK_AGE = Duration.ofDays(1);

    private final FleetVersionView versionView;
    private final FleetSnapshot fleet;
    /** The rejected Configs whose applied version has not been found in the history yet, by service. */
    private final SetMultimap<ResourceId, DeviceConfigKey> unresolvedConfigs = TreeMultimap.create();

    private final Map<ResourceId, Map<DeviceConfigKey, Optional<ConfigVersion>>> collectedVersions = new HashMap<>();
    private final Map<ResourceId, Map<DeviceConfigKey, Optional<ConfigVersion>>> resolvedVersions = new HashMap<>();

    /** The commit that was visited last. {@code committedVersions} has its versions that differ from the tip's. */
    private DeviceConfigsCommit currentCommit;

    private Map<DeviceConfigKey, Optional<ConfigVersion>> committedVersions = Map.of();
    /** {@code committedVersions}, overridden by the pins that were in effect at that commit. */
    private Map<DeviceConfigKey, Optional<ConfigVersion>> effectiveVersions = Map.of();

    RollbackVersionResolver(FleetVersionView versionView, Map<ResourceId, Set<DeviceConfigKey>> rejectedConfigs) {
        this.versionView = versionView;
        fleet = versionView.getFleet();
        currentCommit = fleet.tip();
        rejectedConfigs.forEach(unresolvedConfigs::putAll);
    }

    /** Returns the rollback versions by service, omitting services that cannot be rolled back. */
    Map<ResourceId, Map<DeviceConfigKey, Optional<ConfigVersion>>> resolveVersions(Instant now) {
        StatusSnapshot statusSnapshot = fleet.statusSnapshot();
        visitStatusCommit(statusSnapshot);
        Iterator<StatusRevision> history = fleet.statusStore()
                .streamHistory(statusSnapshot)
                .takeWhile(revision -> revision.getTime().plus(MAX_ROLLBACK_AGE).isAfter(now))
                .iterator();
        while (!unresolvedConfigs.isEmpty() && history.hasNext()) {
            StatusRevision revision = history.next();
            // Configuration that was adopted, or is in the first commit, was already in service.
            if (revision.getOperation() == StatusOperation.ADOPT
                    || !revision.getParent().exists()) {
                resolveFromRecords(createVersionView(revision.getSnapshot()));
            } else if (!revision.getSnapshot().hasSameRolloutState(revision.getParent())) {
                visitStatusCommit(revision.getParent());
            }
        }
        // The previous version cannot be restored on a device that has since been removed or renamed.
        resolvedVersions
                .values()
                .removeIf(rollbackVersions -> rollbackVersions.entrySet().stream()
                        .anyMatch(entry -> entry.getValue().isPresent()
                                && versionView
                                        .findDevice(entry.getKey().deviceId())
                                        .isEmpty()));
        return resolvedVersions;
    }

    private FleetVersionView createVersionView(StatusSnapshot statusSnapshot) {
        return new FleetVersionView(fleet.withStatusSnapshot(statusSnapshot));
    }

    private void visitStatusCommit(StatusSnapshot statusSnapshot) {
        RolloutState state = statusSnapshot.readRolloutState();
        Supplier<FleetVersionView> historicalView = Suppliers.memoize(() -> createVersionView(statusSnapshot));
        Optional<DeviceConfigsCommit> classifiedCommit =
                Optional.ofNullable(state.classifiedCommit()).flatMap(fleet.branch()::findCommit);
        if (classifiedCommit.isEmpty()) {
            resolveFromRecords(historicalView.get());
            return;
        }
        findUnrecordedCommits(classifiedCommit.get())
                .forEach(intermediateCommit -> stepToCommit(intermediateCommit, state, historicalView));
        stepToCommit(classifiedCommit.get(), state, historicalView);
    }

    /**
     * Returns the commits after {@code olderCommit} that reached only a rejecting device. A zone's reconciler applies
     * the commit that it has read even if another zone has already recorded a newer one.
     */
    private List<DeviceConfigsCommit> findUnrecordedCommits(DeviceConfigsCommit olderCommit) {
        Set<DeviceConfigKey> unmatchedConfigs = unresolvedConfigs.values().stream()
                .filter(configKey -> versionView.getAppliedVersion(configKey).isPresent()
                        && !versionView.containsAppliedVersion(olderCommit, configKey))
                .collect(Collectors.toCollection(HashSet::new));
        return unmatchedConfigs.isEmpty()
                ? List.of()
                : fleet.branch().getCommitsBetween(olderCommit, currentCommit).stream()
                        .filter(commit -> unmatchedConfigs.removeIf(
                                configKey -> versionView.containsAppliedVersion(commit, configKey)))
                        .toList();
    }

    private void stepToCommit(
            DeviceConfigsCommit olderCommit, RolloutState state, Supplier<FleetVersionView> historicalView) {
        if (!olderCommit.getId().equals(currentCommit.getId())) {
            currentCommit = olderCommit;
            committedVersions = versionView.findChangesSince(olderCommit);
            dropDevicesWithEditedNodes();
        }
        var olderVersions = new HashMap<>(committedVersions);
        var pinnedVersions = new HashMap<DeviceConfigKey, Optional<ConfigVersion>>();
        for (ServiceRollback rollback : state.rollbacks().values()) {
            olderVersions.putAll(rollback.previousVersions());
            pinnedVersions.putAll(rollback.getPinnedVersions());
        }
        state.rollouts()
                .forEach(rollout ->
                        rollout.units().values().forEach(unit -> pinnedVersions.putAll(unit.previousVersions())));
        olderVersions.putAll(pinnedVersions);
        var changedVersions = new TreeMap<DeviceConfigKey, Optional<ConfigVersion>>();
        for (DeviceConfigKey configKey : Sets.union(olderVersions.keySet(), effectiveVersions.keySet())) {
            Optional<ConfigVersion> version =
                    olderVersions.getOrDefault(configKey, versionView.getDesiredVersion(configKey));
            if (!version.equals(effectiveVersions.getOrDefault(configKey, versionView.getDesiredVersion(configKey)))) {
                changedVersions.put(configKey, version);
            }
        }
        effectiveVersions = olderVersions;
        // A Config is removed only if a pin or the device record confirms that it did not exist.
        Map<DeviceConfigKey, Optional<ConfigVersion>> versions = Maps.transformEntries(
                changedVersions,
                (configKey, version) -> version.isEmpty() && !pinnedVersions.containsKey(configKey)
                        ? historicalView.get().getAppliedVersion(configKey)
                        : version);
        Supplier<Map<DeviceConfigKey, RolloutUnit>> unitsByConfig =
                Suppliers.memoize(() -> indexUnitsByConfig(versions));
        for (ResourceId service : List.copyOf(unresolvedConfigs.keySet())) {
            for (DeviceConfigKey configKey :
                    Sets.intersection(unresolvedConfigs.get(service), changedVersions.keySet())) {
                collectVersions(service, findRelatedVersions(configKey, unitsByConfig.get()));
                // A Config that was added and removed again has no version at either end that identifies its service.
                requireNonNull(collectedVersions.get(service)).replaceAll(versions::getOrDefault);
            }
            if (unresolvedConfigs
                    .get(service)
                    .removeIf(configKey ->
                            versionView.getAppliedVersion(configKey).equals(changedVersions.get(configKey)))) {
                markResolved(service);
            }
        }
    }

    /**
     * After its Node is edited, a name may refer to a different device, which lacks a version that has long been in
     * service.
     */
    private void dropDevicesWithEditedNodes() {
        Set<DeviceId> deviceIds = unresolvedConfigs.values().stream()
                .map(DeviceConfigKey::deviceId)
                .collect(Collectors.toSet());
        Set<DeviceId> editedDeviceIds = committedVersions.entrySet().stream()
                .filter(change -> deviceIds.contains(change.getKey().deviceId())
                        && change.getValue().isPresent()
                        && versionView
                                .findSummary(change.getKey(), change.getValue())
                                .isEmpty())
                .map(change -> change.getKey().deviceId())
                .collect(Collectors.toSet());
        unresolvedConfigs.values().removeIf(configKey -> editedDeviceIds.contains(configKey.deviceId()));
    }

    /**
     * Ends the search where Git has no further history, using the applied versions in {@code historicalView} as
     * rollback targets.
     */
    private void resolveFromRecords(FleetVersionView historicalView) {
        Supplier<Map<DeviceConfigKey, RolloutUnit>> unitsByConfig = Suppliers.memoize(() -> indexUnitsByConfig(
                historicalView.findPendingChanges(historicalView.getFleet().devices())));
        unresolvedConfigs.forEach((service, configKey) -> {
            Optional<ConfigVersion> appliedVersion = versionView.getAppliedVersion(configKey);
            if (appliedVersion.equals(historicalView.getAppliedVersion(configKey))) {
                // Device records cannot distinguish a Config that this change added from one that was still pending.
                collectVersions(
                        service,
                        Maps.filterValues(
                                findRelatedVersions(configKey, unitsByConfig.get()),
                                version -> version.isPresent() || appliedVersion.isEmpty()));
                markResolved(service);
            }
        });
        unresolvedConfigs.clear();
    }

    private void collectVersions(ResourceId service, Map<DeviceConfigKey, Optional<ConfigVersion>> versions) {
        collectedVersions.computeIfAbsent(service, _ -> new TreeMap<>()).putAll(versions);
    }

    private void markResolved(ResourceId service) {
        resolvedVersions.put(
                service,
                new TreeMap<>(Maps.filterEntries(
                        collectedVersions.getOrDefault(service, Map.of()),
                        entry -> !entry.getValue().equals(versionView.getDesiredVersion(entry.getKey())))));
    }

    /** Maps each Config to its rollout unit. A service that this change renamed shares a unit with its predecessor. */
    private Map<DeviceConfigKey, RolloutUnit> indexUnitsByConfig(
            Map<DeviceConfigKey, Optional<ConfigVersion>> previousVersions) {
        var unitsByConfig = new HashMap<DeviceConfigKey, RolloutUnit>();
        new ChangeGrouper(versionView)
                .groupEdits(versionView.groupIntoUnits(previousVersions), Map.of())
                .values()
                .forEach(unit ->
                        unit.previousVersions().keySet().forEach(configKey -> unitsByConfig.put(configKey, unit)));
        return unitsByConfig;
    }

    /**
     * Returns the previous versions of the unit of {@code rejectedConfig}, and of any predecessor whose Config the
     * rejecting device retains because of it. The status of one of the two Configs has the other as a related key.
     */
    private Map<DeviceConfigKey, Optional<ConfigVersion>> findRelatedVersions(
            DeviceConfigKey rejectedConfig, Map<DeviceConfigKey, RolloutUnit> unitsByConfig) {
        Map<ConfigKey, ConfigStatus> configStatuses = versionView
                .findRecord(rejectedConfig.deviceId())
                .orElseThrow()
                .status()
                .configStatuses();
        ConfigStatus rejection = requireNonNull(configStatuses.get(rejectedConfig.key()));
        Stream<DeviceConfigKey> predecessors = configStatuses.entrySet().stream()
                .filter(entry -> entry.getValue().version().isEmpty()
                        && (entry.getValue().isRelatedTo(rejectedConfig.key())
                                || rejection.isRelatedTo(entry.getKey())))
                .map(entry -> new DeviceConfigKey(rejectedConfig.deviceId(), entry.getKey()));
        var versions = new TreeMap<DeviceConfigKey, Optional<ConfigVersion>>();
        Stream.concat(Stream.of(rejectedConfig), predecessors)
                .map(unitsByConfig::get)
                .filter(Objects::nonNull)
                .forEach(unit -> versions.putAll(unit.previousVersions()));
        return versions;
    }
}
