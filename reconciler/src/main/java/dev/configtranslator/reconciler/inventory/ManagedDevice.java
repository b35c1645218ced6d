package dev.configtranslator.reconciler.inventory;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceIdentity;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.HealthRecord;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.PauseState;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A device of the device-configs repository, of the status branch, or of both.
 *
 * @param id the id of its record
 * @param inventoryEntry null if the device was removed from all zones
 * @param record null if no reconcile of the device has been recorded
 * @param error why this run must skip the device, or null
 */
public record ManagedDevice(
        DeviceId id,
        @Nullable InventoryEntry inventoryEntry,
        @Nullable DeviceRecord record,
        @Nullable String error,
        PauseState pauses,
        RolloutConstraints constraints) {
    public ManagedDevice(
            DeviceId id,
            @Nullable InventoryEntry inventoryEntry,
            @Nullable DeviceRecord record,
            @Nullable String error,
            PauseState pauses) {
        this(id, inventoryEntry, record, error, pauses, RolloutConstraints.NONE);
    }

    public ManagedDevice withConstraints(RolloutConstraints newConstraints) {
        return new ManagedDevice(id, inventoryEntry, record, error, pauses, newConstraints);
    }

    public String getName() {
        return inventoryEntry != null
                ? inventoryEntry.name()
                : requireNonNull(record).identity().name();
    }

    public String getZone() {
        return inventoryEntry != null
                ? inventoryEntry.zone()
                : requireNonNull(record).identity().zone();
    }

    /** Requires a device without an {@code error}. */
    public DeviceIdentity getIdentity() {
        return inventoryEntry != null
                ? new DeviceIdentity(
                        inventoryEntry.name(),
                        inventoryEntry.zone(),
                        requireNonNull(inventoryEntry.endpoint()),
                        inventoryEntry.schemaSpecs())
                : requireNonNull(record).identity();
    }

    /** Returns the desired manifests by key, with the rollout pins applied. */
    public SortedMap<ConfigKey, FileInfo> listManifests(DeviceConfigsCommit tip) {
        SortedMap<ConfigKey, FileInfo> manifests =
                inventoryEntry == null ? new TreeMap<>() : inventoryEntry.listManifests(tip);
        constraints.applyPins(manifests);
        return manifests;
    }

    /** Returns a hash of the desired manifests and the pins, or null for a removed device without pins. */
    public @Nullable String computeFingerprint(DeviceConfigsCommit tip) {
        return Strings.emptyToNull((inventoryEntry == null ? "" : inventoryEntry.computeFingerprint(tip))
                + constraints.computeFingerprint().map(pinHash -> "+" + pinHash).orElse(""));
    }

    /** Returns whether the repository has changes for this device that no reconcile has finished attempting. */
    public boolean isPending(DeviceConfigsCommit tip) {
        return record == null
                || inventoryEntry == null
                || error != null
                || !Objects.equals(record.status().fingerprint(), computeFingerprint(tip))
                || !record.identity().equals(getIdentity())
                || record.status().syncStatus() != SyncStatus.APPLIED
                || record.status().configStatuses().values().stream()
                        .anyMatch(configStatus -> configStatus.syncStatus() == SyncStatus.BLOCKED
                                || (configStatus.syncStatus() == SyncStatus.PAUSED
                                        && pauses.findServicePause(configStatus.service())
                                                .isEmpty()));
    }

    /**
     * Returns whether the Node's address differs from the recorded address. The new address may belong to another,
     * unconfigured device.
     */
    public boolean hasAddressChanged() {
        return record != null
                && error == null
                && !record.identity().endpoint().hasSameAddress(getIdentity().endpoint());
    }

    public boolean hasFailedAt(DeviceConfigsCommit tip) {
        return record != null
                && record.status().getOverallStatus().isFailure()
                && tip.getId().equals(record.status().commit());
    }

    public OwnershipRecord getOwnership() {
        return record != null ? record.ownership() : OwnershipRecord.NONE;
    }

    public DeviceStatus getStatus() {
        return record != null ? record.status() : DeviceStatus.NEW;
    }

    public HealthRecord getHealth() {
        return record != null ? record.health() : HealthRecord.NONE;
    }

    /** Requires a device that has a record or no {@code error}. */
    public DeviceRecord getRecordOrInitial() {
        return record != null ? record : DeviceRecord.createInitial(getIdentity());
    }

    /** Returns the service id of each desired Config whose service passes {@code serviceFilter}, by Config key. */
    public Map<ConfigKey, ResourceId> findServicesByKey(
            DeviceConfigsCommit tip, ConfigLoader configLoader, Predicate<ResourceId> serviceFilter) {
        var services = new TreeMap<ConfigKey, ResourceId>();
        listManifests(tip)
                .forEach((key, file) -> Optional.ofNullable(
                                configLoader.findServiceId(key, ConfigVersion.ofBlob(file.hash())))
                        .filter(serviceFilter)
                        .ifPresent(service -> services.put(key, service)));
        return services;
    }

    /** Returns the status of {@code config} if an operator has released or paused its service. */
    public Optional<ConfigStatus> findOperatorOverride(BoundConfig config, Set<ResourceId> releasedServices) {
        return releasedServices.contains(config.service())
                ? Optional.of(ConfigStatus.of(
                        SyncStatus.RELEASED,
                        config,
                        "released; run adopt to manage it again",
                        Reason.of(ReasonCode.RELEASED)))
                : pauses.findServicePause(config.service())
                        .map(reason -> ConfigStatus.of(
                                SyncStatus.PAUSED, config, reason, Reason.of(ReasonCode.PAUSED, reason)));
    }

    /** Returns the status to report if a pause or an error prevents reconciling this device. */
    public Optional<DeviceStatus> findSkipStatus() {
        return pauses.findDevicePause(getName())
                .map(reason -> DeviceStatus.NEW.withStatus(SyncStatus.PAUSED, reason))
                .or(() -> Optional.of(DeviceStatus.NEW.withStatus(SyncStatus.FAILED, error))
                        .filter(_ -> error != null));
    }
}
