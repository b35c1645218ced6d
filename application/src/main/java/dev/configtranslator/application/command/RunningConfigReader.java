package dev.configtranslator.application.command;

import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;

/** Reads a part of a device's running configuration, whoever owns it. */
public record RunningConfigReader(FleetRepository repository, ReconcileSettings settings) {

    /** Returns the top-level nodes that contain {@code path}, with secrets masked. */
    public RunningConfig readConfig(String deviceName, UnresolvedPath path) {
        return DeviceReader.withDevice(
                repository,
                settings,
                deviceName,
                reader -> reader.readConfirmedRunningConfig(reader.getTopLevelPaths(path)));
    }
}
