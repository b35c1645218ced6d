package dev.configtranslator.reconciler.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.MassDeleteThreshold;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.DeviceConfigsBranch;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceRecord;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Blocks a mass removal that the translator did not write, such as a manual edit, a branch reset or a rewritten
 * history. It counts over all zones, so that the reconcilers of all zones reach the same decision.
 */
final class RemovalGuard {

    private final FleetSnapshot fleet;
    private final Map<String, Predicate<String>> externalChangesByCommit = new HashMap<>();

    /**
     * A Config that is applied and no longer desired. {@code commit} is the commit that its device was last reconciled
     * to, if any.
     */
    private record ConfigRemoval(
            DeviceId recordId,
            String deviceName,
            @Nullable String commit,
            ConfigKey key,
            ConfigVersion version,
            boolean wasBlocked) {}

    RemovalGuard(FleetSnapshot fleet) {
        this.fleet = fleet;
    }

    /** Returns the status of each blocked removal, by record id and Config key. */
    Map<DeviceId, Map<ConfigKey, ConfigStatus>> findBlockedRemovals(ReconcilePolicy policy) {
        List<ConfigRemoval> removals =
                fleet.devices().stream().flatMap(this::streamRemovals).toList();
        if (removals.size() <= Math.min(MassDeleteThreshold.MAJORITY_EXEMPT_COUNT, policy.maxDeletes())
                && removals.stream().noneMatch(ConfigRemoval::wasBlocked)) {
            return Map.of();
        }
        Map<ConfigRemoval, ResourceId> services = Maps.toMap(
                removals.stream()
                        .filter(removal -> removal.wasBlocked() || isExternalRemoval(removal))
                        .toList(),
                this::getServiceId);
        // Removals that are already blocked are counted too, because another zone may have recorded its part of the
        // same change first.
        List<ConfigRemoval> externalRemovals = List.copyOf(services.keySet());
        long appliedConfigCount = fleet.devices().stream()
                .map(ManagedDevice::record)
                .filter(Objects::nonNull)
                .mapToLong(record -> record.ownership().appliedVersions().load().size())
                .sum();
        boolean exceedsThreshold = MassDeleteThreshold.isExceeded(
                countServices(externalRemovals, services),
                policy.maxDeletes(),
                externalRemovals.size() * 2L > appliedConfigCount);
        List<ConfigRemoval> blockedRemovals = services.keySet().stream()
                .filter(removal -> exceedsThreshold || removal.wasBlocked())
                .toList();
        int serviceCount = countServices(blockedRemovals, services);
        var configStatuses = new HashMap<DeviceId, Map<ConfigKey, ConfigStatus>>();
        String message = MessageFormatter.formatCount(serviceCount, "service")
                + " would lose a Config in a change that the translator did not write; "
                + "restore the device-configs branch, or confirm with reconcile --allow-mass-delete " + serviceCount;
        for (ConfigRemoval removal :
                serviceCount <= policy.allowedDeletes() ? List.<ConfigRemoval>of() : blockedRemovals) {
            configStatuses
                    .computeIfAbsent(removal.recordId(), _ -> new TreeMap<>())
                    .put(
                            removal.key(),
                            new ConfigStatus(
                                    SyncStatus.BLOCKED,
                                    requireNonNull(services.get(removal)),
                                    Optional.empty(),
                                    message,
                                    Reason.of(ReasonCode.MASS_DELETE, serviceCount)));
        }
        return Collections.unmodifiableMap(configStatuses);
    }

    private Stream<ConfigRemoval> streamRemovals(ManagedDevice device) {
        DeviceRecord record = device.record();
        if (record == null || !device.isPending(fleet.tip())) {
            return Stream.empty();
        }
        Set<ConfigKey> desiredKeys = device.listManifests(fleet.tip()).keySet();
        return record.ownership().appliedVersions().load().entrySet().stream()
                .filter(config -> !desiredKeys.contains(config.getKey())
                        && !config.getKey().equals(ConfigKey.DRAIN)
                        && !device.constraints().pins().containsKey(config.getKey()))
                .map(config -> {
                    ConfigStatus configStatus = record.status().configStatuses().get(config.getKey());
                    boolean wasBlocked = configStatus != null && configStatus.syncStatus() == SyncStatus.BLOCKED;
                    return new ConfigRemoval(
                            device.id(),
                            record.identity().name(),
                            record.status().commit(),
                            config.getKey(),
                            config.getValue(),
                            wasBlocked);
                });
    }

    private ResourceId getServiceId(ConfigRemoval removal) {
        return Objects.requireNonNullElse(
                fleet.configLoader().findServiceId(removal.key(), removal.version()),
                ResourceId.ofConfig(removal.key().getName()));
    }

    /** A ConfigSet counts once per device, as it does in the translator. */
    private static int countServices(List<ConfigRemoval> removals, Map<ConfigRemoval, ResourceId> services) {
        return (int) removals.stream()
                .map(removal ->
                        requireNonNull(services.get(removal)).isConfigSet() ? removal.key() : services.get(removal))
                .distinct()
                .count();
    }

    private boolean isExternalRemoval(ConfigRemoval removal) {
        return removal.commit() == null
                || externalChangesByCommit
                        .computeIfAbsent(removal.commit(), this::findExternalChangesSince)
                        .test(removal.deviceName() + "/" + removal.key());
    }

    /**
     * Returns a predicate for the manifests, as {@code device/kind/name}, that were changed after {@code commit} other
     * than by the translator. It matches all manifests if {@code commit} is not an ancestor of the tip.
     */
    private Predicate<String> findExternalChangesSince(String commit) {
        DeviceConfigsBranch branch = fleet.branch();
        Optional<DeviceConfigsCommit> appliedCommit =
                branch.findCommit(commit).filter(ancestor -> branch.isAncestor(ancestor, fleet.tip()));
        if (appliedCommit.isEmpty()) {
            return _ -> true;
        }
        var changedManifests = new HashSet<String>();
        for (DeviceConfigsCommit laterCommit : branch.getCommitsBetween(appliedCommit.get(), fleet.tip())) {
            for (String parentId : laterCommit.isTranslation() ? List.<String>of() : laterCommit.getParentIds()) {
                branch.findCommit(parentId).stream()
                        .flatMap(parent -> laterCommit.getPathsChangedSince(parent, "").stream())
                        .filter(path -> path.endsWith(".yaml"))
                        .forEach(path -> changedManifests.add(FileTree.getFileName(FileTree.getParentPath(path)) + "/"
                                + ConfigKey.ofManifestPath(path)));
            }
        }
        return changedManifests::contains;
    }
}
