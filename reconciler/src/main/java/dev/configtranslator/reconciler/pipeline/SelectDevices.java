package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import dev.configtranslator.reconciler.schedule.DeviceScheduler;
import dev.configtranslator.reconciler.schedule.RunMode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stage 3: selects the devices that a pass reconciles, and those whose health it checks. */
record SelectDevices(ReconcileSettings settings, DeviceScheduler scheduler, RunMode mode) {

    /**
     * What the earlier passes of a run have attempted, so that the run repeats no attempt that failed.
     *
     * @param attemptKeys the inputs of each device's last reconcile
     * @param checkRequests the health checks that rollouts have requested, each as a device and a request id
     */
    record Attempts(boolean isFirstPass, Map<DeviceId, String> attemptKeys, Set<String> checkRequests) {
        static final Attempts NONE = new Attempts(true, Map.of(), Set.of());
    }

    record DueDevice(ManagedDevice device, RemovalConstraints removalConstraints) {}

    /**
     * The devices of one pass.
     *
     * @param servedDevices all devices in the zones of this reconciler
     * @param hasWork whether a device is due, or a rollout requests a health check
     * @param allowsIncrementalReads false if every due device must be read in full
     * @param checksAllHealth whether the Configs that are up are checked too
     * @param attempts including those of this pass
     */
    record Selection(
            List<ManagedDevice> servedDevices,
            List<DueDevice> dueDevices,
            List<ManagedDevice> devicesToCheck,
            boolean hasWork,
            boolean allowsIncrementalReads,
            boolean checksAllHealth,
            Attempts attempts) {}

    Selection run(FleetSnapshot fleet, Attempts attempts) {
        List<ManagedDevice> servedDevices = fleet.devices().stream()
                .filter(device -> settings.policy().includesZone(device.getZone())
                        && settings.ownsZone().test(device.getZone()))
                .toList();
        List<ManagedDevice> dueDevices = servedDevices.stream()
                .filter(device -> isDue(device, fleet, attempts))
                .toList();
        var attemptKeys = new HashMap<>(attempts.attemptKeys());
        var checkRequests = new HashSet<>(attempts.checkRequests());
        var devicesToCheck = new LinkedHashMap<DeviceId, ManagedDevice>();
        for (ManagedDevice device : dueDevices) {
            attemptKeys.put(device.id(), computeAttemptKey(device, fleet));
            devicesToCheck.put(device.id(), device);
        }
        for (ManagedDevice device : servedDevices) {
            if (device.constraints().requestsHealthCheck(device.getHealth())
                    && checkRequests.add(
                            device.id() + " " + device.constraints().checkRequestId())) {
                devicesToCheck.put(device.id(), device);
            }
        }
        boolean hasWork = !devicesToCheck.isEmpty();
        servedDevices.stream()
                .filter(device -> attempts.isFirstPass() && scheduler.isStarting(device.id()))
                .forEach(device -> devicesToCheck.put(device.id(), device));
        boolean isFullPass = attempts.isFirstPass() && mode != RunMode.CHANGES;
        return new Selection(
                servedDevices,
                addRemovalConstraints(fleet, dueDevices, settings.policy()),
                List.copyOf(devicesToCheck.values()),
                hasWork,
                !isFullPass,
                isFullPass,
                new Attempts(false, Map.copyOf(attemptKeys), Set.copyOf(checkRequests)));
    }

    private boolean isDue(ManagedDevice device, FleetSnapshot fleet, Attempts attempts) {
        if (!attempts.isFirstPass()) {
            return device.isPending(fleet.tip())
                    && !computeAttemptKey(device, fleet)
                            .equals(attempts.attemptKeys().get(device.id()))
                    && scheduler.mayAttempt(device.id());
        }
        return switch (mode) {
            case ALL, RESYNC -> true;
            case PENDING -> device.isPending(fleet.tip()) || device.hasFailedAt(fleet.tip());
            case CHANGES -> scheduler.mayAttempt(device.id()) && device.isPending(fleet.tip());
        };
    }

    /**
     * Identifies the inputs of a reconcile. It changes when a removed device stops waiting for its successor or its
     * wave, so that the device is reconciled again.
     */
    private static String computeAttemptKey(ManagedDevice device, FleetSnapshot fleet) {
        return device.computeFingerprint(fleet.tip())
                + fleet.findPendingSuccessor(device).isPresent()
                + (device.inventoryEntry() == null && device.constraints().inActiveWave());
    }

    static List<DueDevice> addRemovalConstraints(
            FleetSnapshot fleet, List<ManagedDevice> devices, ReconcilePolicy policy) {
        if (devices.isEmpty()) {
            return List.of();
        }
        Map<DeviceId, Map<ConfigKey, ConfigStatus>> blockedRemovals =
                new RemovalGuard(fleet).findBlockedRemovals(policy);
        Set<ResourceId> releasedServices = fleet.getReleasedServices();
        return devices.stream()
                .map(device -> new DueDevice(
                        device,
                        new RemovalConstraints(blockedRemovals.getOrDefault(device.id(), Map.of()), releasedServices)))
                .toList();
    }
}
