package dev.configtranslator.reconciler.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutUnit;
import dev.configtranslator.reconciler.state.Wave;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Selects the units of a rollout's next wave. */
record WaveSelector(
        FleetVersionView versionView,
        DependencyOrder dependencyOrder,
        Rollout rollout,
        SetMultimap<DeviceId, Set<DeviceId>> groupsByDevice) {
    WaveSelector(FleetVersionView versionView, DependencyOrder dependencyOrder, Rollout rollout) {
        this(versionView, dependencyOrder, rollout, HashMultimap.create());
        versionView.getPolicy().deviceGroups().stream()
                .map(group -> Set.copyOf(Lists.transform(group, versionView::getDeviceId)))
                .forEach(group -> group.forEach(deviceId -> groupsByDevice.put(deviceId, group)));
    }

    /** Returns empty if no unit can be changed and evaluated now. */
    Optional<Wave> selectNextWave(Instant now) {
        int waveSize = versionView.getPolicy().getNextWaveSize(rollout.passedUnitCount(), rollout.getTotalUnitCount());
        var selectedUnits = new TreeSet<String>();
        var deviceIds = new TreeSet<DeviceId>();
        for (Iterator<String> candidates = rankCandidates().iterator();
                selectedUnits.size() < waveSize && candidates.hasNext(); ) {
            String unitName = candidates.next();
            Set<DeviceId> unitDeviceIds = versionView.getParticipatingDevices(
                    requireNonNull(rollout.units().get(unitName)));
            boolean satisfiesGroups = unitDeviceIds.stream()
                    .flatMap(deviceId -> groupsByDevice.get(deviceId).stream())
                    .allMatch(group -> Collections.disjoint(deviceIds, group)
                            || Sets.intersection(group, deviceIds).equals(Sets.intersection(group, unitDeviceIds)));
            if (satisfiesGroups) {
                selectedUnits.add(unitName);
                deviceIds.addAll(unitDeviceIds);
            }
        }
        return selectedUnits.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Wave(selectedUnits, assignSteps(deviceIds), Wave.Phase.PREPARING, 0, now, Set.of(), false));
    }

    /**
     * Restarts {@code queuedWave} with recomputed steps, because its units may have gained devices since it was queued.
     */
    Wave restartWave(Wave queuedWave, Instant now) {
        var deviceIds = new TreeSet<DeviceId>();
        queuedWave
                .unitNames()
                .forEach(unitName -> deviceIds.addAll(versionView.getParticipatingDevices(
                        requireNonNull(rollout.units().get(unitName)))));
        return new Wave(
                queuedWave.unitNames(),
                assignSteps(deviceIds),
                Wave.Phase.PREPARING,
                0,
                now,
                queuedWave.exemptConfigs(),
                queuedWave.forced());
    }

    private Map<DeviceId, Integer> assignSteps(Set<DeviceId> deviceIds) {
        var stepsByDevice = new TreeMap<DeviceId, Integer>();
        for (DeviceId deviceId : deviceIds) {
            Set<Integer> usedSteps = groupsByDevice.get(deviceId).stream()
                    .flatMap(Set::stream)
                    .map(stepsByDevice::get)
                    .filter(Objects::nonNull)
                    .collect(Collectors.toSet());
            stepsByDevice.put(
                    deviceId,
                    IntStream.iterate(0, step -> step + 1)
                            .filter(step -> !usedSteps.contains(step))
                            .findFirst()
                            .orElseThrow());
        }
        return stepsByDevice;
    }

    /**
     * Orders the eligible units so that those that are up come first and kinds alternate, which makes the canary most
     * informative. A unit is excluded until its dependencies have passed in an earlier wave.
     */
    private List<String> rankCandidates() {
        record Candidate(String unitName, boolean lacksHealthBaseline, int indexInKind) {}
        Set<ResourceId> remainingServices =
                rollout.units().values().stream().map(RolloutUnit::service).collect(Collectors.toSet());
        var countsByKind = HashMultiset.<List<Object>>create();
        var candidates = new ArrayList<Candidate>();
        rollout.units().forEach((unitName, unit) -> {
            if (isEligible(unit)
                    && !rollout.deferredUnits().contains(unitName)
                    && unit.dependencies().stream()
                            .noneMatch(dependency ->
                                    remainingServices.contains(dependency) && !dependency.equals(unit.service()))) {
                boolean lacksHealthBaseline = rollout.previouslyRejectedUnits().contains(unitName)
                        || unit.previousVersions().keySet().stream().noneMatch(versionView::isUp);
                String kind = unitName.substring(0, unitName.indexOf('/'));
                candidates.add(new Candidate(
                        unitName, lacksHealthBaseline, countsByKind.add(List.of(kind, lacksHealthBaseline), 1)));
            }
        });
        return candidates.stream()
                .sorted(Comparator.comparing(Candidate::lacksHealthBaseline).thenComparingInt(Candidate::indexInKind))
                .map(Candidate::unitName)
                .toList();
    }

    boolean isEligible(RolloutUnit unit) {
        return versionView.getParticipatingDevices(unit).stream().noneMatch(versionView::isUnavailable)
                && !versionView.isSuspended(unit)
                && !hasDrainedPeer(unit)
                && Collections.disjoint(dependencyOrder.pendingServices(), unit.dependencies());
    }

    /** A device of the same group that failed or was paused in an earlier wave may still be drained. */
    private boolean hasDrainedPeer(RolloutUnit unit) {
        return unit.getDeviceIds().stream()
                .flatMap(deviceId -> groupsByDevice.get(deviceId).stream().flatMap(Set::stream))
                .anyMatch(peerId -> versionView.isUnavailable(peerId)
                        && versionView.isDrained(peerId)
                        && !unit.getDeviceIds().contains(peerId));
    }

    /**
     * Called when no wave can be selected. Returns whether there are deferred units, and either some units have passed
     * or no other unit is going to.
     */
    boolean canRetryRejectedUnits() {
        return !Collections.disjoint(rollout.deferredUnits(), rollout.units().keySet())
                && (rollout.passedUnitCount() > 0
                        || rollout.units().values().stream().allMatch(this::isEligible));
    }

    /**
     * Returns whether the remaining units are few, or wait for only a few devices, and can be applied like any small
     * change. The limits matter when the reconciler is partitioned from the devices or everything is paused: without
     * them, all units would be applied at once afterwards.
     */
    boolean isRemainderBelowThreshold() {
        long unavailableDeviceCount = rollout.units().values().stream()
                .flatMap(unit -> unit.getDeviceIds().stream())
                .distinct()
                .filter(versionView::isUnavailable)
                .count();
        List<RolloutUnit> availableUnits = rollout.units().values().stream()
                .filter(unit -> unit.getDeviceIds().stream().noneMatch(versionView::isUnavailable))
                .toList();
        int deviceCount = (int) availableUnits.stream()
                .flatMap(unit -> unit.getDeviceIds().stream())
                .distinct()
                .count();
        return rollout.passedUnitCount() >= rollout.units().size()
                && unavailableDeviceCount <= versionView.getPolicy().deviceThreshold()
                && !versionView.getPolicy().exceedsThreshold(deviceCount, availableUnits.size())
                && availableUnits.stream().noneMatch(this::hasDrainedPeer);
    }
}
