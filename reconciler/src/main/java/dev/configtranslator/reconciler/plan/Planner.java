package dev.configtranslator.reconciler.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.device.api.ConfigEdit;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.yang.LeafValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans the single transaction that takes a device from its running configuration to its desired state, changing only
 * owned configuration.
 */
public final class Planner {
    private final DesiredState desiredState;
    private final OwnershipState ownership;
    private final RunningConfig running;
    private final OwnershipClassifier classifier;
    private final Map<ConfigKey, BoundConfig> previousConfigs = new HashMap<>();
    private final Map<ConfigKey, BoundConfig> effectiveConfigs;
    private final Map<ConfigKey, ConfigStatus> configStatuses;
    private final MergedConfig desiredConfig;
    private final Map<DataPath, LeafValue> writes = new LinkedHashMap<>();
    private final Set<DataPath> repairedPaths = new LinkedHashSet<>();

    private Planner(DesiredState desiredState, OwnershipState ownership, RunningConfig running) {
        this.desiredState = desiredState;
        this.ownership = ownership;
        this.running = running;
        classifier = new OwnershipClassifier(ownership, running);
        classifier
                .getInDoubtResolver()
                .getAppliedTransactions()
                .values()
                .forEach(transaction ->
                        transaction.configs().forEach(config -> previousConfigs.put(config.key(), config)));
        previousConfigs.putAll(ownership.appliedConfigs());
        var conflictResolver = new ConfigConflictResolver(desiredState, classifier, previousConfigs);
        effectiveConfigs = conflictResolver.resolveEffectiveConfigs();
        configStatuses = conflictResolver.getConflicts();
        desiredConfig = new MergedConfig(effectiveConfigs.values());
    }

    public static Plan computePlan(
            DesiredState desiredState, OwnershipState ownership, RunningConfig running, PlatformProfile platform) {
        return new Planner(desiredState, ownership, running).computePlan(platform);
    }

    private Plan computePlan(PlatformProfile platform) {
        releaseOrphans();
        Set<DataPath> movedEntries = findEntriesToMove();
        planWrites(movedEntries);
        var deletionPlanner = new DeletionPlanner(
                platform,
                classifier,
                desiredConfig,
                running.opaquePaths(),
                path -> !desiredState.deleteRetainedPaths()
                        && ownership.retainedPaths().contains(path.toString()));
        var ownedWrites = new LinkedHashMap<>(writes);
        writes.putAll(deletionPlanner.getRestoredValues());
        List<DataPath> deletes = Stream.concat(
                        deletionPlanner.getDeletes().stream().filter(path -> !path.isWithin(movedEntries)),
                        movedEntries.stream())
                .toList();

        InDoubtTransactionResolver inDoubtResolver = classifier.getInDoubtResolver();
        var coveredAfter = new HashSet<DataPath>();
        effectiveConfigs
                .values()
                .forEach(config -> coveredAfter.addAll(config.valuesByPath().keySet()));
        Maps.filterKeys(
                        ownership.inDoubtTransactions(),
                        id -> !inDoubtResolver.getResolvedIds().contains(id))
                .values()
                .forEach(transaction -> coveredAfter.addAll(transaction.writes().keySet()));
        var coveredBefore = new HashSet<>(coveredAfter);
        ownership
                .appliedConfigs()
                .values()
                .forEach(config -> coveredBefore.addAll(config.valuesByPath().keySet()));
        ownership
                .inDoubtTransactions()
                .values()
                .forEach(
                        transaction -> coveredBefore.addAll(transaction.writes().keySet()));
        var ownershipUpdate = new Plan.OwnershipUpdate(
                ownedWrites,
                inDoubtResolver.getAppliedTransactions().keySet(),
                inDoubtResolver.getResolvedIds(),
                computePreexistingValues(coveredBefore, _ -> true),
                computePreexistingValues(coveredAfter, desiredConfig.getOwnersByPath()::containsKey),
                deletionPlanner.getRetainedPaths());
        Set<DataPath> overwrittenPaths = Sets.filter(ownedWrites.keySet(), classifier::isUnmanaged);
        return new Plan(
                new ConfigEdit(deletes, writes),
                effectiveConfigs,
                configStatuses,
                repairedPaths,
                overwrittenPaths,
                ownershipUpdate);
    }

    /**
     * Releases the values of each removed Config that has the orphan policy, except where another Config now sets a
     * different value or case.
     */
    private void releaseOrphans() {
        var cases = new ChoiceCaseIndex<DataPath>();
        List<BoundConfig> orphans = previousConfigs.values().stream()
                .filter(config ->
                        (config.rules().orphan() || desiredState.orphanKeys().contains(config.key()))
                                && !effectiveConfigs.containsKey(config.key()))
                .toList();
        if (!orphans.isEmpty()) {
            desiredConfig.getOwnersByPath().keySet().forEach(path -> cases.add(path, path));
        }
        // A renamed orphan Config has a successor, which keeps ownership of the paths that both cover.
        Set<DataPath> inheritedPaths = effectiveConfigs.values().stream()
                .filter(config -> config.rules().orphan() && !previousConfigs.containsKey(config.key()))
                .flatMap(config -> config.valuesByPath().keySet().stream())
                .collect(Collectors.toSet());
        for (BoundConfig orphan : orphans) {
            orphan.valuesByPath().forEach((path, value) -> {
                boolean isEffective = value.equals(classifier.getRunningValues().get(path))
                        || value.equals(classifier.getAppliedConfig().findValue(path));
                if (isEffective
                        && !inheritedPaths.contains(path)
                        && Objects.requireNonNullElse(desiredConfig.findValue(path), value)
                                .equals(value)
                        && cases.findConflictingOwner(path) == null) {
                    classifier.releasePath(path);
                }
            });
        }
    }

    private Set<DataPath> findEntriesToMove() {
        Map<DataPath, BoundConfig> misorderedEntries =
                ListOrderPlanner.findMisorderedEntries(desiredConfig, classifier.getRunningValues());
        if (misorderedEntries.isEmpty()) {
            return Set.of();
        }
        var parentsWithUnmanagedData = new HashSet<DataPath>();
        Stream.concat(
                        classifier.getRunningValues().keySet().stream().filter(classifier::isUnmanaged),
                        running.opaquePaths().stream())
                .flatMap(path -> path.getSteps().stream())
                .filter(misorderedEntries::containsKey)
                .forEach(entry -> parentsWithUnmanagedData.add(entry.getParent()));
        misorderedEntries.forEach((entry, config) -> {
            if (parentsWithUnmanagedData.contains(entry.getParent())) {
                configStatuses.putIfAbsent(
                        config.key(),
                        ConfigStatus.of(
                                SyncStatus.CONFLICT,
                                config,
                                entry + " is out of order, and moving it would delete unmanaged configuration",
                                Reason.of(ReasonCode.OUT_OF_ORDER, entry)));
            } else if (!isEnforced(config) && !isChanged(config)) {
                configStatuses.putIfAbsent(
                        config.key(),
                        ConfigStatus.of(
                                SyncStatus.DRIFTED,
                                config,
                                entry + " is out of order",
                                Reason.of(ReasonCode.OUT_OF_ORDER, entry)));
            }
        });
        misorderedEntries
                .entrySet()
                .removeIf(entry ->
                        parentsWithUnmanagedData.contains(entry.getKey().getParent())
                                || !(isEnforced(entry.getValue()) || isChanged(entry.getValue())));
        return misorderedEntries.keySet().stream()
                .filter(entry -> !entry.getParent().isWithin(misorderedEntries.keySet()))
                .collect(ImmutableSet.toImmutableSet());
    }

    private void planWrites(Set<DataPath> movedEntries) {
        var differingPaths = new LinkedHashSet<DataPath>();
        desiredConfig.getOwnersByPath().forEach((path, owner) -> {
            if (!requireNonNull(owner.valuesByPath().get(path))
                            .equals(classifier.getRunningValues().get(path))
                    || path.isWithin(movedEntries)) {
                differingPaths.add(path);
            }
        });
        // Several Configs may set the same value. It is repaired if any of them is enforced; otherwise all of them
        // report drift.
        var configsByPath = new HashMap<DataPath, List<BoundConfig>>();
        for (BoundConfig config : differingPaths.isEmpty() ? List.<BoundConfig>of() : effectiveConfigs.values()) {
            config.valuesByPath().forEach((path, value) -> {
                if (differingPaths.contains(path) && value.equals(desiredConfig.findValue(path))) {
                    configsByPath.computeIfAbsent(path, _ -> new ArrayList<>()).add(config);
                }
            });
        }
        differingPaths.forEach(path ->
                planWrite(path, requireNonNull(configsByPath.get(path)), path.isWithin(movedEntries), differingPaths));
    }

    private void planWrite(
            DataPath path, List<BoundConfig> configsWithValue, boolean isMoved, Set<DataPath> differingPaths) {
        LeafValue value = requireNonNull(desiredConfig.findValue(path));
        Conflict conflict =
                classifier.findConflict(path, value, configsWithValue.stream().anyMatch(desiredState::mayOverwrite));
        boolean isDrift = !isMoved && value.equals(classifier.getAppliedConfig().findValue(path));
        boolean hasEnclosingEntry = !differingPaths.contains(path.getEnclosingInstance())
                || writes.containsKey(path.getEnclosingInstance());
        if (conflict != null) {
            configsWithValue.forEach(config -> configStatuses.putIfAbsent(config.key(), conflict.toStatus(config)));
        } else if (hasEnclosingEntry
                && (!isDrift
                        || (configsWithValue.stream().anyMatch(this::isEnforced)
                                && !desiredState.repairExcludedPaths().contains(path.toString())))) {
            writes.put(path, value);
            if (isDrift) {
                repairedPaths.add(path);
            }
        } else {
            LeafValue runningValue = classifier.getRunningValues().get(path);
            String message = path
                    + (runningValue == null
                            ? " is missing on the device"
                            : " is " + runningValue.toJson() + " on the device; the desired value is "
                                    + value.toJson());
            Reason reason = runningValue == null
                    ? Reason.of(ReasonCode.MISSING_ON_DEVICE, path)
                    : Reason.of(ReasonCode.DRIFT, path, runningValue.toJson());
            configsWithValue.forEach(config -> configStatuses.putIfAbsent(
                    config.key(), ConfigStatus.of(SyncStatus.DRIFTED, config, message, reason)));
        }
    }

    private boolean isChanged(BoundConfig config) {
        BoundConfig appliedConfig = ownership.appliedConfigs().get(config.key());
        return appliedConfig == null || !appliedConfig.version().equals(config.version());
    }

    private boolean isEnforced(BoundConfig config) {
        return !ownership.appliedConfigs().containsKey(config.key())
                || (config.rules().revertive()
                        && !desiredState.repairExcludedKeys().contains(config.key()));
    }

    /**
     * Returns the unmanaged values among {@code coveredPaths}. An overwritten value stays listed as replaced until it
     * is restored.
     */
    private Map<String, PreexistingValue> computePreexistingValues(
            Set<DataPath> coveredPaths, Predicate<DataPath> isStillReplaced) {
        var preexistingValues = new TreeMap<String, PreexistingValue>();
        if (ownership.appliedConfigs().values().stream().anyMatch(config -> !config.isValid())) {
            // The schema hides some paths of an invalid Config. Dropping their preexisting values would make them
            // owned.
            Set<String> visiblePaths =
                    coveredPaths.stream().map(DataPath::toString).collect(Collectors.toSet());
            preexistingValues.putAll(
                    Maps.filterKeys(ownership.preexistingValues(), path -> !visiblePaths.contains(path)));
        }
        for (DataPath path : coveredPaths) {
            PreexistingValue originalValue = classifier.findReplacedValue(path);
            if (originalValue != null) {
                preexistingValues.put(
                        path.toString(), new PreexistingValue(originalValue.value(), isStillReplaced.test(path)));
            } else if (classifier.isUnmanaged(path)) {
                preexistingValues.put(
                        path.toString(),
                        new PreexistingValue(
                                requireNonNull(classifier.getRunningValues().get(path))
                                        .toJson(),
                                writes.containsKey(path)));
            }
        }
        return preexistingValues;
    }
}
