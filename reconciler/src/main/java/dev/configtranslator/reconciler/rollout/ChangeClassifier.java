package dev.configtranslator.reconciler.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.DeviceConfigsCommit;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.RolloutUnit;
import dev.configtranslator.reconciler.state.ServiceRollback;
import dev.configtranslator.reconciler.state.Wave;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Classifies the changes since {@link RolloutState#classifiedCommit} as immediate or as staged in a rollout. */
record ChangeClassifier(FleetVersionView versionView) {
    RolloutState classifyChanges(RolloutState state) {
        RolloutState classifiedState = classifyNewCommits(state);
        return classifiedState.withRollouts(Lists.transform(classifiedState.rollouts(), this::removeAdoptedUnits));
    }

    /**
     * Removes the units that an operator adopted at their desired version: they need no wave and must not be rolled
     * back.
     */
    private Rollout removeAdoptedUnits(Rollout rollout) {
        Wave wave = rollout.wave();
        Set<String> startedUnits = wave == null || wave.phase() == Wave.Phase.PREPARING ? Set.of() : wave.unitNames();
        var units = new TreeMap<String, RolloutUnit>();
        rollout.units().forEach((unitName, unit) -> {
            if (startedUnits.contains(unitName)) {
                units.put(unitName, unit);
            } else if (!unit.previousVersions().keySet().stream().allMatch(this::isApplied)) {
                // A rollback to an absent version would delete a Config that was in service before it was adopted.
                var previousVersions = new TreeMap<>(unit.previousVersions());
                previousVersions.replaceAll((configKey, version) ->
                        version.isEmpty() && isApplied(configKey) ? versionView.getAppliedVersion(configKey) : version);
                units.put(unitName, new RolloutUnit(unit.service(), previousVersions, unit.dependencies()));
            }
        });
        return rollout.withUnits(units);
    }

    private boolean isApplied(DeviceConfigKey configKey) {
        return versionView.getAppliedVersion(configKey).equals(versionView.getDesiredVersion(configKey));
    }

    private RolloutState classifyNewCommits(RolloutState state) {
        FleetSnapshot fleet = versionView.getFleet();
        if (fleet.tip().getId().equals(state.classifiedCommit())) {
            return state;
        }
        // If the history was rewritten, the applied versions are the only available baseline.
        Optional<DeviceConfigsCommit> base =
                Optional.ofNullable(state.classifiedCommit()).flatMap(fleet.branch()::findCommit);
        Map<DeviceConfigKey, Optional<ConfigVersion>> changedVersions =
                !fleet.statusSnapshot().exists()
                        ? Map.of()
                        : base.map(versionView::findChangesSince)
                                .orElseGet(() -> versionView.findPendingChanges(fleet.devices()));
        // After a branch is reset and restored, Configs that were applied throughout appear as additions.
        Set<DeviceConfigKey> existingConfigs = Set.copyOf(Sets.filter(
                changedVersions.keySet(),
                configKey -> requireNonNull(changedVersions.get(configKey)).isPresent()
                        || versionView.getAppliedVersion(configKey).isPresent()));

        var advancedState = new RolloutState(fleet.tip().getId(), state.rollouts(), state.rollbacks());
        return state.isEmpty()
                        && !versionView
                                .getPolicy()
                                .exceedsThreshold(countDevices(existingConfigs.stream()), existingConfigs.size())
                ? advancedState
                : classifyEdits(
                        advancedState,
                        new ChangeGrouper(versionView)
                                .groupEdits(
                                        versionView.groupIntoUnits(changedVersions),
                                        advancedState.getUnitNamesByConfig()),
                        base.isPresent());
    }

    private static int countDevices(Stream<DeviceConfigKey> configKeys) {
        return (int) configKeys.map(DeviceConfigKey::deviceId).distinct().count();
    }

    /**
     * If {@code hasBaseCommit} is false, {@code edits} includes every pinned unit, so an edit of a pinned unit is not
     * treated as a fix.
     */
    private RolloutState classifyEdits(
            RolloutState state, SortedMap<String, RolloutUnit> edits, boolean hasBaseCommit) {
        var rollbacks = new TreeMap<>(state.rollbacks());
        var pinnedUnits = new TreeMap<String, RolloutUnit>();
        edits.forEach((unitName, edit) -> pinnedUnits.put(unitName, mergeEdit(unitName, edit, state, rollbacks)));
        // A reverted or deleted unit no longer needs a pin.
        Set<String> obsoleteUnits =
                Set.copyOf(Maps.filterValues(pinnedUnits, unit -> isReverted(unit) || versionView.isDeleted(unit))
                        .keySet());

        Set<String> countedUnits = findCountedUnits(state, edits, hasBaseCommit);
        boolean isLargeChange = versionView
                .getPolicy()
                .exceedsThreshold(
                        countDevices(countedUnits.stream()
                                .flatMap(unitName ->
                                        requireNonNull(edits.get(unitName)).previousVersions().keySet().stream())),
                        countedUnits.size());

        Set<String> newRolloutUnits = Sets.difference(countedUnits, obsoleteUnits);
        Set<String> editedNames = countedUnits.stream()
                .flatMap(unitName -> Stream.of(
                        unitName,
                        requireNonNull(pinnedUnits.get(unitName)).service().text()))
                .collect(Collectors.toSet());
        var rollouts = new ArrayList<Rollout>();
        for (Rollout rollout : state.rollouts()) {
            var units = new TreeMap<>(rollout.units());
            units.replaceAll(pinnedUnits::getOrDefault);
            units.keySet()
                    .removeIf(unitName ->
                            obsoleteUnits.contains(unitName) || (isLargeChange && countedUnits.contains(unitName)));
            rollouts.add(rollout.withUnits(units).requeueWaveIfFixed(editedNames));
        }
        if (isLargeChange) {
            newRolloutUnits.forEach(unitName -> rollbacks.remove(new ResourceId(unitName)));
            rollouts.add(createRollout(new TreeMap<>(Maps.filterKeys(pinnedUnits, newRolloutUnits::contains)), state));
        }
        return new RolloutState(state.classifiedCommit(), List.of(), rollbacks).withRollouts(rollouts);
    }

    /**
     * Merges {@code committedEdit} with the change that a rollout or a rollback already pins for its unit, and updates
     * that rollback in {@code rollbacks}.
     */
    private RolloutUnit mergeEdit(
            String unitName,
            RolloutUnit committedEdit,
            RolloutState state,
            Map<ResourceId, ServiceRollback> rollbacks) {
        // The rollback target is the applied version, which may differ from the version in either commit.
        var edit = new RolloutUnit(
                committedEdit.service(),
                new TreeMap<>(Maps.asMap(committedEdit.previousVersions().keySet(), versionView::getAppliedVersion)),
                committedEdit.dependencies());
        RolloutUnit mergedUnit = state.findRollout(unitName)
                .map(rollout -> requireNonNull(rollout.units().get(unitName)).mergeLaterChange(edit))
                .orElse(edit);
        // Only a service whose Configs form one unit has a rollback, and the name of that unit is the service id.
        var service = new ResourceId(unitName);
        ServiceRollback rollback = rollbacks.get(service);
        if (rollback != null && !rollback.getPinnedVersions().isEmpty()) {
            mergedUnit = new RolloutUnit(edit.service(), rollback.previousVersions(), List.of()).mergeLaterChange(edit);
            rollbacks.put(service, new ServiceRollback(rollback.rejectedVersions(), mergedUnit.previousVersions()));
        }
        // The Configs that declare the dependencies may not be part of this edit.
        return new RolloutUnit(
                mergedUnit.service(),
                mergedUnit.previousVersions(),
                versionView.getDependencies(mergedUnit.previousVersions().keySet()));
    }

    /** Returns the names of the {@code edits} that count toward the thresholds of the rollout policy. */
    private Set<String> findCountedUnits(
            RolloutState state, SortedMap<String, RolloutUnit> edits, boolean hasBaseCommit) {
        Set<String> modifyingUnits = List.copyOf(edits.entrySet()).parallelStream()
                .filter(edit -> modifiesAppliedContent(edit.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        // A revert changes nothing on devices where the original change was pinned, but still supersedes that change.
        Set<String> supersedingUnits = Maps.filterEntries(
                        edits,
                        edit -> state.findRollout(edit.getKey()).isPresent()
                                && !isReverted(edit.getValue())
                                && !versionView.isDeleted(edit.getValue()))
                .keySet();
        return Sets.union(modifyingUnits, supersedingUnits).stream()
                .filter(unitName -> hasBaseCommit || state.findRollout(unitName).isEmpty())
                .collect(Collectors.toSet());
    }

    private Rollout createRollout(SortedMap<String, RolloutUnit> units, RolloutState state) {
        DeviceConfigsCommit tip = versionView.getFleet().tip();
        String id = tip.findSourceCommit().orElse(tip.getId());
        var previouslyRejectedUnits = new TreeSet<>(
                Maps.filterEntries(units, unit -> wasPreviouslyRejected(unit.getKey(), unit.getValue(), state))
                        .keySet());
        return new Rollout(id, units, 0, 0, 0, null, null, Set.of(), previouslyRejectedUnits, Set.of());
    }

    /**
     * For a unit that is already in a rollout, the device record is not consulted: that rollout's change may have
     * caused the rejection.
     */
    private boolean wasPreviouslyRejected(String unitName, RolloutUnit unit, RolloutState state) {
        return state.findRollout(unitName)
                .map(rollout -> rollout.previouslyRejectedUnits().contains(unitName)
                        || rollout.deferredUnits().contains(unitName))
                .orElseGet(() -> unit.previousVersions().keySet().stream().anyMatch(versionView::isRejected));
    }

    /**
     * Returns whether {@code edit} changes the content of a unit that is applied and is not being deleted. Names and
     * annotations are not content.
     */
    private boolean modifiesAppliedContent(RolloutUnit edit) {
        return edit.previousVersions().keySet().stream()
                        .anyMatch(configKey ->
                                versionView.getAppliedVersion(configKey).isPresent())
                && !versionView.isDeleted(edit)
                && !isReverted(edit)
                && !collectContentDigests(edit, versionView::getAppliedVersion)
                        .equals(collectContentDigests(edit, versionView::getDesiredVersion));
    }

    private boolean isReverted(RolloutUnit unit) {
        return collectContentDigests(
                        unit,
                        configKey -> requireNonNull(unit.previousVersions().get(configKey)))
                .equals(collectContentDigests(unit, versionView::getDesiredVersion));
    }

    private Multiset<List<Object>> collectContentDigests(
            RolloutUnit unit, Function<DeviceConfigKey, Optional<ConfigVersion>> versionLookup) {
        var contentDigests = HashMultiset.<List<Object>>create();
        unit.previousVersions()
                .keySet()
                .forEach(configKey -> versionView
                        .findSummary(configKey, versionLookup.apply(configKey))
                        .ifPresent(
                                summary -> contentDigests.add(List.of(configKey.deviceId(), summary.contentDigest()))));
        return contentDigests;
    }
}
