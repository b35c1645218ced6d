package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import java.util.Collections;
import java.util.Set;
import java.util.function.Function;

/**
 * Stage 1: reads the devices of the device-configs branch, each with its record.
 *
 * @param requiredZones unless this is empty, one of these zones must have a device
 */
record LoadFleet(FleetRepository repository, Set<String> requiredZones) {

    /**
     * The snapshot reads lazily, so {@code laterStages} is called a second time if the repository must rebuild its
     * cache.
     */
    <T> T run(Function<FleetSnapshot, T> laterStages) {
        return repository.withFleetSnapshot(fleet -> {
            if (!requiredZones.isEmpty() && Collections.disjoint(fleet.getZones(), requiredZones)) {
                throw new SettingException(
                        "no device is in the zone " + MessageFormatter.formatTruncatedList(requiredZones)
                                + "; the zones are " + MessageFormatter.formatTruncatedList(fleet.getZones()));
            }
            return laterStages.apply(fleet);
        });
    }
}
