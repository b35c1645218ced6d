package dev.configtranslator.application.command;

import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetRepository;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.state.PauseState;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The devices (by name) and services (by id) that the NAME arguments of a command select. If both sets are empty, the
 * scope is the whole fleet.
 *
 * @param serviceDevices the devices on which {@code services} are applied or desired
 */
public record OperationScope(Set<String> devices, Set<ResourceId> services, Set<String> serviceDevices) {
    public static final OperationScope ALL = new OperationScope(Set.of(), Set.of(), Set.of());

    /**
     * Looks up each of {@code names} as a service or device. Throws {@link SettingException} unless it matches exactly
     * one.
     */
    public static OperationScope resolveNames(FleetRepository repository, List<String> names) {
        return names.isEmpty()
                ? ALL
                : repository.withFleetSnapshot(fleet -> {
                    var scope = new OperationScope(new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
                    for (String name : names) {
                        StatusOverview overview = StatusOverview.requireByName(fleet, name);
                        StatusEntry entry = overview.getSingleEntry(name);
                        if (overview.getDevices().isEmpty()) {
                            scope.services.add(entry.id());
                            entry.configs().forEach(config -> scope.serviceDevices.add(config.deviceName()));
                        } else {
                            scope.devices.add(entry.getName());
                        }
                    }
                    return scope;
                });
    }

    List<ManagedDevice> listDevices(FleetSnapshot fleet) {
        return fleet.devices().stream().filter(this::includesDevice).toList();
    }

    public boolean isAll() {
        return devices.isEmpty() && services.isEmpty();
    }

    boolean includesDevice(ManagedDevice device) {
        return isAll() || devices.contains(device.getName()) || serviceDevices.contains(device.getName());
    }

    boolean includesService(ManagedDevice device, ResourceId service) {
        return isAll() || devices.contains(device.getName()) || services.contains(service);
    }

    public List<String> getPauseKeys() {
        return isAll()
                ? List.of(PauseState.EVERYTHING)
                : Stream.concat(
                                devices.stream().map(PauseState::toDeviceSubject),
                                services.stream().map(PauseState::toServiceSubject))
                        .toList();
    }
}
