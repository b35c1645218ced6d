package dev.configtranslator.application.command;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.DeviceConfigLoader;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.pipeline.BoundedExecutor;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.OwnershipState;
import dev.configtranslator.reconciler.plan.OwnershipTransfer;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.state.DeviceRecord;
import dev.configtranslator.reconciler.state.LazyValue;
import dev.configtranslator.reconciler.state.OwnershipRecord;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;

/** Gives up the ownership of services. Their configuration stays on the devices, which are not contacted. */
public record ServiceReleaser(GitFleetRepository repository, ReconcileSettings settings) {

    /** Returns the services in {@code scope} that were owned. */
    public Set<ResourceId> releaseServices(OperationScope scope) {
        Set<ResourceId> releasedServices = new ConcurrentSkipListSet<>();
        return repository.retryOnConflict(fleet -> {
            StatusWriter statusWriter = fleet.openStatusWriter();
            List<Boolean> writeResults = BoundedExecutor.map(
                    settings.parallelism(),
                    scope.listDevices(fleet),
                    device -> releaseOnDevice(fleet, device, scope, statusWriter, releasedServices));
            return writeResults.contains(false) ? Optional.<Set<ResourceId>>empty() : Optional.of(releasedServices);
        });
    }

    /** Returns false if the device's record was changed concurrently. */
    private boolean releaseOnDevice(
            FleetSnapshot fleet,
            ManagedDevice device,
            OperationScope scope,
            StatusWriter statusWriter,
            Set<ResourceId> releasedServices) {
        DeviceRecord record = device.record();
        if (record == null) {
            return true;
        }
        OwnershipRecord previousOwnership = record.ownership();
        OwnershipState ownershipState = new DeviceConfigLoader(
                        fleet.configLoader(),
                        settings.schemaResolver().getSchema(record.identity().schemaSpecs()))
                .loadOwnershipState(previousOwnership);
        Map<ConfigKey, BoundConfig> configsToRelease = Maps.filterValues(
                ownershipState.appliedConfigs(), config -> scope.includesService(device, config.service()));
        if (configsToRelease.isEmpty()) {
            return true;
        }
        if (!previousOwnership.pendingTransactions().isEmpty()) {
            throw new InputException(device.getName() + " has an in-doubt transaction; run reconcile first");
        }
        Set<ResourceId> services =
                configsToRelease.values().stream().map(BoundConfig::service).collect(Collectors.toSet());
        var newOwnership = new OwnershipRecord(
                LazyValue.of(Map.copyOf(Maps.filterKeys(
                        previousOwnership.appliedVersions().load(), key -> !configsToRelease.containsKey(key)))),
                previousOwnership.pendingTransactions(),
                OwnershipTransfer.computePreexistingAfterRelease(configsToRelease.keySet(), ownershipState),
                previousOwnership.retainedPaths(),
                Set.copyOf(Sets.union(previousOwnership.releasedServices(), services)));
        releasedServices.addAll(services);
        return statusWriter.compareAndSetRecord(
                new StatusWriter.RecordUpdate(
                        device.id(),
                        record,
                        record.withOwnership(newOwnership)
                                .withStatus(record.status().withStatus(SyncStatus.PENDING, null)),
                        "released " + MessageFormatter.formatCount(configsToRelease.size(), "Config")),
                StatusOperation.UPDATE);
    }
}
