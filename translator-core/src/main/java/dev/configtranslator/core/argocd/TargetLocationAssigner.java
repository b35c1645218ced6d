package dev.configtranslator.core.argocd;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.configtranslator.core.state.ArgoSpec;
import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.storage.TypedTableView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Assigns each device a {@link TargetLocation}, which is stable across edits and renames of its Node. No two distinct
 * devices share a location.
 */
final class TargetLocationAssigner {
    private final TypedTableView<TargetIdentity> assigned;
    private final TypedTableView<TargetIdentity> unassigned;
    private final ArgoSpec spec;
    private final ZoneClusterMap clusters;
    private final Consumer<String> warn;
    private final SetMultimap<TargetLocation, String> devicesByLocation = HashMultimap.create();

    TargetLocationAssigner(LsmTable table, ArgoSpec spec, ZoneClusterMap clusters, Consumer<String> warn) {
        this.spec = spec;
        this.clusters = clusters;
        this.warn = warn;
        assigned = new TypedTableView<>(
                table, "router ", (_, document) -> TargetIdentity.of(document), TargetIdentity::toDocument);
        unassigned = new TypedTableView<>(
                table, "homeless ", (_, document) -> TargetIdentity.of(document), TargetIdentity::toDocument);
    }

    List<String> getAssignedDevices() {
        return assigned.getKeys();
    }

    /** Returns the devices whose requested Target belonged to another device in the previous run. */
    List<String> getUnassignedDevices() {
        return unassigned.getKeys();
    }

    /** Returns the location of the published objects of {@code device}, if it has any. */
    Optional<TargetLocation> findPreviousLocation(String device) {
        return Optional.ofNullable(assigned.get(device))
                .or(() -> Optional.ofNullable(unassigned.get(device)))
                .map(TargetIdentity::location);
    }

    @Nullable
    TargetIdentity findIdentity(String device) {
        return assigned.get(device);
    }

    /**
     * Assigns a location to each device in {@code requested}, unless that location belongs to another device.
     *
     * @param removedDevices the devices that have no manifest left
     * @param isBeingRemoved true for {@code removedDevices} and for devices whose deleted Node is temporarily retained
     */
    void assignLocations(
            Map<String, TargetIdentity> requested, Set<String> removedDevices, Predicate<String> isBeingRemoved) {
        // Most runs change only Configs, and then the rows of other devices are not read.
        boolean isUnchanged =
                requested.entrySet().stream().allMatch(entry -> entry.getValue().equals(assigned.get(entry.getKey())));
        Map<String, TargetIdentity> previousIdentities = isUnchanged ? Map.of() : assigned.scan("");
        removedDevices.forEach(unassigned::remove);
        removedDevices.forEach(assigned::remove);
        if (isUnchanged) {
            return;
        }
        Set<String> devicesBeingRemoved = Set.copyOf(Sets.filter(previousIdentities.keySet(), isBeingRemoved::test));
        Map<String, TargetIdentity> matchedIdentities = TargetIdentityMatcher.matchIdentities(
                previousIdentities, requested, devicesBeingRemoved::contains, clusters);
        Maps.filterKeys(
                        previousIdentities,
                        device -> !requested.containsKey(device) && !removedDevices.contains(device))
                .forEach((device, identity) -> devicesByLocation.put(toClusterLocation(identity.location()), device));
        matchedIdentities.forEach(
                (device, identity) -> devicesByLocation.put(toClusterLocation(identity.location()), device));
        new TreeMap<>(matchedIdentities)
                .forEach((device, identity) ->
                        keepOrMoveLocation(device, identity.location(), requireNonNull(requested.get(device))));
        Map<String, TargetIdentity> newIdentities =
                Maps.filterKeys(requested, device -> !matchedIdentities.containsKey(device));
        newIdentities.forEach(this::assignRequestedLocation);
        if (!newIdentities.isEmpty()) {
            warnOfDuplicateEndpoints(newIdentities.keySet());
        }
    }

    /**
     * Warns if a new device has the endpoint of an existing one. A rename that adds the new Node first would give the
     * device a second Target.
     */
    private void warnOfDuplicateEndpoints(Set<String> newDevices) {
        Map<String, TargetIdentity> identities = assigned.scan("");
        ListMultimap<String, String> devicesByEndpoint = Multimaps.index(identities.keySet(), device -> {
            TargetIdentity identity = requireNonNull(identities.get(device));
            return clusters.getCluster(identity.location().zone()) + " " + identity.endpoint();
        });
        devicesByEndpoint
                .asMap()
                .values()
                .forEach(devices -> devices.stream()
                        .filter(device -> !newDevices.contains(device)
                                && !requireNonNull(identities.get(device))
                                        .endpoint()
                                        .isEmpty())
                        .findFirst()
                        .ifPresent(existingDevice -> devices.stream()
                                .filter(newDevices::contains)
                                .forEach(device ->
                                        warn.accept(device + " is a second Target at the address of " + existingDevice
                                                + ", so services that move to it are deleted and recreated; to rename a device, "
                                                + "remove " + device
                                                + ", and then rename its Node and services in one commit"))));
    }

    private void keepOrMoveLocation(String device, TargetLocation location, TargetIdentity requested) {
        boolean isSameLocation = toClusterLocation(location).equals(toClusterLocation(requested.location()));
        Optional<String> conflictingDevice = isSameLocation ? Optional.empty() : findDeviceAt(requested.location());
        if (conflictingDevice.isEmpty()
                && !location.equals(requested.location())
                && requested.location().toString().equals(spec.move().get(device))) {
            devicesByLocation.remove(toClusterLocation(location), device);
            assignRequestedLocation(device, requested);
            return;
        }
        if (!isSameLocation) {
            warn.accept(
                    device + " stays at " + location + ", where its Configs apply only while SDCIO has that Target. "
                            + conflictingDevice
                                    .map(otherDevice ->
                                            "It cannot move while " + otherDevice + " is at " + requested.location())
                                    .orElse(
                                            "To delete and recreate its Configs at the new location, set the ArgoCD resource's move: {"
                                                    + device + ": " + requested.location() + "}"));
        }
        storeAssignment(device, requested.withLocation(location));
    }

    private void assignRequestedLocation(String device, TargetIdentity requested) {
        Optional<String> conflictingDevice =
                findDeviceAt(requested.location()).filter(otherDevice -> !otherDevice.equals(device));
        if (conflictingDevice.isPresent()) {
            warn.accept(device + " is not published because " + conflictingDevice.get() + " owns the Target "
                    + requested.location() + "; change its hostName, or move the other device");
            unassigned.put(
                    device, requested.withLocation(findPreviousLocation(device).orElse(requested.location())));
            assigned.remove(device);
        } else {
            findPreviousLocation(device)
                    .filter(previousLocation -> !previousLocation.equals(requested.location()))
                    .ifPresent(previousLocation -> warn.accept(device + " moves from " + previousLocation + " to "
                            + requested.location() + ", so its existing Configs are deleted and recreated"));
            devicesByLocation.put(toClusterLocation(requested.location()), device);
            storeAssignment(device, requested);
        }
    }

    private void storeAssignment(String device, TargetIdentity identity) {
        unassigned.remove(device);
        assigned.put(device, identity);
    }

    private Optional<String> findDeviceAt(TargetLocation location) {
        return devicesByLocation.get(toClusterLocation(location)).stream().min(String::compareTo);
    }

    /** Replaces the zone with its cluster, because zones in the same cluster share their Targets. */
    private TargetLocation toClusterLocation(TargetLocation location) {
        return new TargetLocation(clusters.getCluster(location.zone()), location.namespace(), location.target());
    }
}
