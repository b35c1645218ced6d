package dev.configtranslator.reconciler.inventory;

import java.util.Optional;
import java.util.function.Function;

/** Reads the current state of the fleet. */
public interface FleetRepository {
    /**
     * Returns the {@link FleetSnapshot#getVersion} of the current fleet, without reading it. Empty if nothing has been
     * committed.
     */
    Optional<String> fetchVersion();

    /**
     * Calls {@code reader} with the current fleet. If the repository must rebuild its cache, {@code reader} is called a
     * second time. Throws {@link SettingException} if there is no device-configs branch.
     */
    <T> T withFleetSnapshot(Function<FleetSnapshot, T> reader);
}
