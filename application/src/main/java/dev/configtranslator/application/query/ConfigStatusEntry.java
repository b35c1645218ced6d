package dev.configtranslator.application.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.inventory.RolloutConstraints;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceStatus;
import dev.configtranslator.reconciler.state.Health;
import dev.configtranslator.reconciler.state.HealthCheckResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The status of one Config on one device. {@code message} is null if the Config is applied. */
public record ConfigStatusEntry(
        ResourceId service,
        String deviceName,
        ConfigKey key,
        SyncStatus syncStatus,
        @Nullable String message,
        HealthSummary healthSummary) {
    private static final String ADDRESS_CHANGED_MESSAGE = "waiting for a reconciler at its new address";

    public String getConfigName() {
        return key.getName();
    }

    /** Returns whether the Config is applied and has health checks. */
    public boolean hasHealthChecks() {
        return !healthSummary.equals(HealthSummary.UNCHECKED);
    }

    public ConfigStatusEntry withHealth(HealthSummary newHealthSummary) {
        return new ConfigStatusEntry(service, deviceName, key, syncStatus, message, newHealthSummary);
    }

    public static DeviceStatus getDeviceStatus(ManagedDevice device) {
        DeviceStatus recordedStatus = device.getStatus();
        DeviceStatus effectiveStatus =
                device.hasAddressChanged() && !recordedStatus.syncStatus().isFailure()
                        ? recordedStatus.withStatus(SyncStatus.PENDING, ADDRESS_CHANGED_MESSAGE)
                        : recordedStatus;
        return device.findSkipStatus()
                .map(suspension -> effectiveStatus.withStatus(suspension.syncStatus(), suspension.message()))
                .orElse(effectiveStatus);
    }
    /** Returns an entry for every Config that is applied on {@code device}, desired, or pending removal. */
    static List<ConfigStatusEntry> listForDevice(
            ManagedDevice device, FleetSnapshot fleet, TranslatorStateReader translatorState) {
        Map<ConfigKey, ConfigVersion> appliedVersions =
                device.getOwnership().appliedVersions().load();
        Map<ConfigKey, FileInfo> manifests =
                device.withConstraints(RolloutConstraints.NONE).listManifests(fleet.tip());
        Map<ConfigKey, ManifestOwner> owners = translatorState.getManifestOwners(device.getName());
        DeviceStatus deviceStatus = getDeviceStatus(device);
        boolean awaitsNewAddress = device.hasAddressChanged() && deviceStatus.syncStatus() == SyncStatus.PENDING;
        Map<ConfigKey, HealthCheckResult> healthResults =
                device.getHealth().results().load();
        var entries = new ArrayList<ConfigStatusEntry>();
        for (ConfigKey key : new TreeSet<>(
                Sets.difference(Sets.union(manifests.keySet(), appliedVersions.keySet()), Set.of(ConfigKey.DRAIN)))) {
            Optional<ConfigVersion> desiredVersion =
                    Optional.ofNullable(manifests.get(key)).map(file -> ConfigVersion.ofBlob(file.hash()));
            ManifestOwner owner = owners.get(key);
            // Only a file that the translator did not write must be parsed to determine its kind and service.
            ResourceId service = owner != null
                    ? owner.manifestRef().isConfig() ? owner.resource() : null
                    : fleet.configLoader()
                            .findServiceId(
                                    key, desiredVersion.orElseGet(() -> requireNonNull(appliedVersions.get(key))));
            if (service != null) {
                Optional<String> pauseReason = device.pauses()
                        .findDevicePause(device.getName())
                        .or(() -> device.pauses().findServicePause(service));
                ConfigStatusEntry entry = resolveSyncStatus(
                        new ConfigStatusEntry(
                                service,
                                device.getName(),
                                key,
                                SyncStatus.APPLIED,
                                null,
                                summarizeHealth(
                                        appliedVersions.containsKey(key) ? healthResults.get(key) : null,
                                        deviceStatus,
                                        awaitsNewAddress)),
                        desiredVersion,
                        appliedVersions.get(key),
                        deviceStatus.configStatuses().get(key),
                        deviceStatus,
                        awaitsNewAddress,
                        device.constraints().pins().get(key));
                entries.add(
                        device.getOwnership().releasedServices().contains(service)
                                ? entry.withStatus(SyncStatus.RELEASED, null)
                                : pauseReason
                                        .map(reason -> entry.withStatus(SyncStatus.PAUSED, reason))
                                        .orElse(entry));
            }
        }
        return entries;
    }

    /** A recorded health result is stale if the device has failed, is paused or has a new address. */
    private static HealthSummary summarizeHealth(
            @Nullable HealthCheckResult healthResult, DeviceStatus deviceStatus, boolean awaitsNewAddress) {
        if (healthResult == null) {
            return HealthSummary.UNCHECKED;
        }
        return deviceStatus.syncStatus().isFailure()
                        || deviceStatus.syncStatus() == SyncStatus.PAUSED
                        || awaitsNewAddress
                ? new HealthSummary(Health.UNKNOWN, "the device is not being polled")
                : HealthSummary.of(healthResult);
    }

    /**
     * {@code desiredVersion} is empty for a removal. {@code configStatus} applies only if it refers to that version.
     */
    private static ConfigStatusEntry resolveSyncStatus(
            ConfigStatusEntry entry,
            Optional<ConfigVersion> desiredVersion,
            @Nullable ConfigVersion appliedVersion,
            @Nullable ConfigStatus configStatus,
            DeviceStatus deviceStatus,
            boolean awaitsNewAddress,
            RolloutConstraints.@Nullable Pin pin) {
        if (deviceStatus.syncStatus().isFailure() || awaitsNewAddress) {
            return entry.withStatus(deviceStatus.syncStatus(), deviceStatus.message());
        }
        if (configStatus != null
                && configStatus.syncStatus() != SyncStatus.PAUSED
                && configStatus.getManifestVersion().equals(desiredVersion)) {
            return entry.withStatus(configStatus.syncStatus(), configStatus.message());
        }
        if (pin != null) {
            return entry.withStatus(SyncStatus.PENDING, pin.reason());
        }
        return appliedVersion != null && desiredVersion.equals(Optional.of(appliedVersion.withoutSecrets()))
                ? entry
                : entry.withStatus(
                        SyncStatus.PENDING,
                        desiredVersion.isEmpty() ? "waiting to be removed" : "waiting for a reconciler");
    }

    /** Reports HELD as PENDING, because to a user a blocked removal is a pending change. */
    private ConfigStatusEntry withStatus(SyncStatus newStatus, @Nullable String newMessage) {
        return new ConfigStatusEntry(
                service,
                deviceName,
                key,
                newStatus == SyncStatus.BLOCKED ? SyncStatus.PENDING : newStatus,
                newMessage,
                healthSummary);
    }
}
