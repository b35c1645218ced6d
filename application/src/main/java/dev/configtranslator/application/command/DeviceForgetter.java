package dev.configtranslator.application.command;

import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.state.StatusOperation;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.util.Optional;

/** Gives up the cleanup of a removed device. */
public record DeviceForgetter(GitFleetRepository repository) {

    /**
     * Deletes the record of a decommissioned device, so that no reconciler keeps trying to remove its configuration.
     */
    public void forgetDevice(String deviceName) {
        repository.retryOnConflict(fleet -> {
            ManagedDevice device = fleet.getDevice(deviceName);
            if (device.inventoryEntry() != null) {
                throw new SettingException(deviceName
                        + " is still in the device-configs repository; remove its services and its Node first");
            }
            return Optional.of(deviceName)
                    .filter(_ -> fleet.openStatusWriter()
                            .compareAndSetRecord(
                                    new StatusWriter.RecordUpdate(
                                            device.id(), device.getRecordOrInitial(), null, "forgotten"),
                                    StatusOperation.FORGET));
        });
    }
}
