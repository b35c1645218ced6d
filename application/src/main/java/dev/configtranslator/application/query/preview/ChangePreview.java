package dev.configtranslator.application.query.preview;

import com.google.common.collect.Sets;
import dev.configtranslator.application.command.ProposedChange;
import dev.configtranslator.application.query.AllocationView;
import dev.configtranslator.application.query.TranslatorStateReader;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import dev.configtranslator.reconciler.inventory.ManagedDevice;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.pipeline.OfflinePlanner;
import dev.configtranslator.reconciler.pipeline.ReconcilePipeline;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.SyncStatus;
import dev.configtranslator.reconciler.rollout.RolloutController;
import dev.configtranslator.reconciler.state.Rollout;
import dev.configtranslator.reconciler.state.RolloutState;
import dev.configtranslator.reconciler.state.StatusSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A translation that was not pushed, and the transactions that would result from it.
 *
 * @param deviceReports the devices whose manifests change; they have no transactions if no schema is available for
 *     planning
 */
public record ChangePreview(
        TranslationResult result,
        List<AllocationView> newAllocations,
        List<AllocationView> releasedAllocations,
        List<DeviceReport> deviceReports,
        List<String> notes) {
    /** The diff of one Config on one device. */
    public record Change(String deviceName, ConfigDiff diff) {}

    /** If {@code live} is set, the devices are read and planned as in a dry run. */
    public static ChangePreview of(
            ProposedChange.Outcome outcome, GitFleetRepository repository, ReconcileSettings settings, boolean live) {
        StatusSnapshot statusSnapshot =
                repository.openStatusStore(outcome.branch()).readSnapshot();
        FleetSnapshot fleetBefore = repository.readFleet(outcome.branch(), outcome.before(), statusSnapshot);
        FleetSnapshot fleetAfter = repository.readFleet(outcome.branch(), outcome.after(), statusSnapshot);
        var controllerBefore = new RolloutController(fleetBefore);
        var controllerAfter = new RolloutController(fleetAfter);
        RolloutState rolloutStateBefore = controllerBefore.classifyNewChanges();
        RolloutState rolloutStateAfter = controllerAfter.classifyNewChanges();
        FleetSnapshot finalFleet = controllerAfter.predictFinalFleet(rolloutStateAfter);
        List<OfflinePlanner.DeviceChange> deviceChanges =
                OfflinePlanner.findChangedDevices(controllerBefore.predictFinalFleet(rolloutStateBefore), finalFleet);
        var notes = new ArrayList<>(outcome.result().notes());
        if (outcome.behind()) {
            notes.add(
                    "these files lack commits that are deployed, so this plan reverts them; merge or rebase first to preview the result of a merge");
        }
        notes.addAll(describeRolloutDelays(rolloutStateBefore, rolloutStateAfter, controllerAfter, outcome.result()));
        List<DeviceReport> reports;
        if (live) {
            Set<DeviceId> deviceIds = deviceChanges.stream()
                    .flatMap(deviceChange -> Stream.of(
                            deviceChange.before().id(), deviceChange.after().id()))
                    .collect(Collectors.toSet());
            reports = new ReconcilePipeline(repository, settings)
                    .previewDevices(
                            finalFleet,
                            finalFleet.devices().stream()
                                    .filter(device -> deviceIds.contains(device.id()))
                                    .toList());
        } else {
            reports = planOffline(deviceChanges, fleetBefore, fleetAfter, settings, notes);
            List<String> pendingDevices = deviceChanges.stream()
                    .map(OfflinePlanner.DeviceChange::before)
                    .filter(device ->
                            statusSnapshot.exists() && device.record() != null && device.isPending(fleetBefore.tip()))
                    .map(ManagedDevice::getName)
                    .toList();
            if (!pendingDevices.isEmpty()) {
                notes.add("earlier changes are still pending on " + MessageFormatter.formatTruncatedList(pendingDevices)
                        + "; this plan assumes that they are applied");
            }
        }
        var translatorStateBefore = new TranslatorStateReader(outcome.before(), repository.rootDirectory());
        var translatorStateAfter = new TranslatorStateReader(outcome.after(), repository.rootDirectory());
        Set<AllocationView> allocationsBefore = collectAllocations(outcome.result(), translatorStateBefore);
        Set<AllocationView> allocationsAfter = collectAllocations(outcome.result(), translatorStateAfter);
        return new ChangePreview(
                outcome.result(),
                List.copyOf(Sets.difference(allocationsAfter, allocationsBefore)),
                List.copyOf(Sets.difference(allocationsBefore, allocationsAfter)),
                reports,
                notes);
    }

    /** Returns a note for each rollout that will stage or delay the change. */
    private static List<String> describeRolloutDelays(
            RolloutState stateBefore, RolloutState stateAfter, RolloutController controller, TranslationResult result) {
        Set<String> existingRolloutIds =
                stateBefore.rollouts().stream().map(Rollout::id).collect(Collectors.toSet());
        var notes = new ArrayList<String>();
        for (Rollout rollout : stateAfter.rollouts()) {
            List<String> pinnedServices = result.changes().keySet().stream()
                    .filter(id -> rollout.units().containsKey(id.text()))
                    .map(ResourceId::toString)
                    .toList();
            if (!existingRolloutIds.contains(rollout.id())) {
                notes.add("the change is applied in waves, as a rollout of "
                        + MessageFormatter.formatCount(rollout.getTotalUnitCount(), "service"));
            } else if (!pinnedServices.isEmpty()) {
                notes.add("the change to " + MessageFormatter.formatTruncatedList(pinnedServices) + " waits: "
                        + controller.describeRollout(rollout));
            }
        }
        return notes;
    }

    private static List<DeviceReport> planOffline(
            List<OfflinePlanner.DeviceChange> deviceChanges,
            FleetSnapshot fleetBefore,
            FleetSnapshot fleetAfter,
            ReconcileSettings settings,
            List<String> notes) {
        try {
            return deviceChanges.parallelStream()
                    .map(new OfflinePlanner(fleetBefore, fleetAfter, settings)::planChange)
                    .toList();
        } catch (SettingException e) {
            notes.add("leaf diffs are not shown: " + e.getMessage());
            return deviceChanges.stream()
                    .map(deviceChange -> new DeviceReport(
                            deviceChange.after().getName(),
                            deviceChange.after().getZone(),
                            false,
                            SyncStatus.PENDING,
                            null,
                            Map.of(),
                            List.of(),
                            Set.of(),
                            Set.of()))
                    .toList();
        }
    }

    private static Set<AllocationView> collectAllocations(
            TranslationResult result, TranslatorStateReader translatorState) {
        return result.changes().keySet().stream()
                .flatMap(id -> AllocationView.collectAllocations(id, translatorState.getClaims(id)).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public List<Change> getChanges() {
        return deviceReports.stream()
                .flatMap(report -> report.transactions().stream()
                        .flatMap(transaction -> transaction.configDiffs().stream())
                        .map(diff -> new Change(report.deviceName(), diff)))
                .toList();
    }

    /** Groups changes that differ only in their list keys, largest group first. */
    public List<List<Change>> groupSimilarChanges() {
        return getChanges().stream()
                .collect(Collectors.groupingBy(ChangePreview::getGroupingKey, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.<List<Change>>comparingInt(List::size).reversed())
                .toList();
    }

    private static List<Object> getGroupingKey(Change change) {
        return List.of(
                change.diff().reason(),
                change.diff().differences().stream()
                        .map(leafDiff -> Arrays.asList(
                                leafDiff.path().getNode(), leafDiff.before(), leafDiff.after(), leafDiff.unmanaged()))
                        .toList());
    }

    /** Returns the services whose manifests change, and those whose device configuration changes as a result. */
    public Set<ResourceId> getAffectedServices() {
        var services = new TreeSet<>(Sets.filter(result.changes().keySet(), id -> !id.isNode()));
        getChanges().stream()
                .flatMap(change -> Stream.ofNullable(change.diff().config()))
                .forEach(config -> services.add(config.service()));
        return services;
    }

    /** Returns the devices that would receive a transaction, or might once they can be planned. */
    public List<DeviceReport> getAffectedDevices() {
        return deviceReports.stream()
                .filter(report -> !report.transactions().isEmpty() || report.syncStatus() != SyncStatus.APPLIED)
                .toList();
    }

    public boolean hasFailed() {
        return result.hasNewProblems() || deviceReports.stream().anyMatch(DeviceReport::hasFailed);
    }
}
