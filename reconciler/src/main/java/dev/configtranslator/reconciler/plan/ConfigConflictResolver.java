package dev.configtranslator.reconciler.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigSpec;
import dev.configtranslator.model.yang.LeafValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which new and changed Configs take effect. A Config with a conflict keeps its previous version. */
final class ConfigConflictResolver {
    static final String OVERWRITE_HINT =
            "; to replace it, use reconcile --overwrite or the annotation " + ConfigSpec.OVERWRITE_ANNOTATION;

    private final DesiredState desiredState;
    private final OwnershipClassifier ownershipClassifier;
    private final Map<ConfigKey, BoundConfig> previousConfigs;
    private final Map<ConfigKey, ConfigStatus> conflicts = new TreeMap<>();

    /** {@code previousConfigs} holds the version of each Config that is on the device, by key. */
    ConfigConflictResolver(
            DesiredState desiredState,
            OwnershipClassifier ownershipClassifier,
            Map<ConfigKey, BoundConfig> previousConfigs) {
        this.desiredState = desiredState;
        this.ownershipClassifier = ownershipClassifier;
        this.previousConfigs = previousConfigs;
    }

    Map<ConfigKey, ConfigStatus> getConflicts() {
        return conflicts;
    }

    /**
     * Returns the Configs that take effect, by key. A conflict restores a Config's previous version, which may conflict
     * with another Config, so this iterates to a fixed point.
     */
    Map<ConfigKey, BoundConfig> resolveEffectiveConfigs() {
        while (true) {
            var effectiveConfigs = new TreeMap<ConfigKey, BoundConfig>(Maps.filterKeys(
                    previousConfigs, key -> desiredState.frozenKeys().contains(key) || conflicts.containsKey(key)));
            var changedConfigs = new ArrayList<BoundConfig>();
            desiredState.configs().forEach((key, config) -> {
                BoundConfig previousConfig = previousConfigs.get(key);
                if (desiredState.frozenKeys().contains(key) || conflicts.containsKey(key)) {
                    return;
                }
                if (previousConfig != null && previousConfig.version().equals(config.version())) {
                    effectiveConfigs.put(key, config);
                } else {
                    changedConfigs.add(config);
                }
            });
            if ((changedConfigs.isEmpty() || admitConfigs(changedConfigs, effectiveConfigs))
                    && !retainPredecessors(effectiveConfigs)) {
                return effectiveConfigs;
            }
        }
    }

    /**
     * Retains the old Config of a renamed service while its successor cannot be applied. Returns true if this added a
     * conflict.
     */
    private boolean retainPredecessors(Map<ConfigKey, BoundConfig> effectiveConfigs) {
        var successorsByEntry = new HashMap<DataPath, BoundConfig>();
        desiredState.configs().values().stream()
                .filter(config -> !effectiveConfigs.containsKey(config.key()))
                .forEach(config -> config.valuesByPath().keySet().stream()
                        .filter(config::isExclusive)
                        .forEach(entry -> successorsByEntry.put(entry, config)));
        int previousConflictCount = conflicts.size();
        for (BoundConfig removedConfig : successorsByEntry.isEmpty()
                ? List.<BoundConfig>of()
                : Maps.filterKeys(previousConfigs, key -> !effectiveConfigs.containsKey(key))
                        .values()) {
            removedConfig.valuesByPath().keySet().stream()
                    .filter(removedConfig::isExclusive)
                    .map(successorsByEntry::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(successor -> conflicts.put(
                            removedConfig.key(),
                            new ConfigStatus(
                                    SyncStatus.CONFLICT,
                                    removedConfig.service(),
                                    Optional.empty(),
                                    "retained until its successor " + successor.getName() + " can be applied",
                                    Reason.of(ReasonCode.AWAITING_SUCCESSOR, successor.key()))));
        }
        return conflicts.size() > previousConflictCount;
    }

    /**
     * Adds each of {@code changedConfigs} that has no conflict to {@code effectiveConfigs}. Returns false if a
     * conflicting Config has a previous version that the others were not checked against.
     */
    private boolean admitConfigs(List<BoundConfig> changedConfigs, Map<ConfigKey, BoundConfig> effectiveConfigs) {
        var claims = new PathClaims();
        effectiveConfigs.values().forEach(claims::add);
        Set<ConfigKey> valueChangingKeys = changedConfigs.stream()
                .filter(this::changesRunningValue)
                .map(BoundConfig::key)
                .collect(Collectors.toSet());
        changedConfigs.sort(Comparator.comparing((BoundConfig config) -> valueChangingKeys.contains(config.key()))
                .thenComparing(config -> !previousConfigs.containsKey(config.key()))
                .thenComparing(BoundConfig::key));
        boolean isComplete = true;
        for (BoundConfig config : changedConfigs) {
            Optional<Conflict> conflict = config.valuesByPath().keySet().stream()
                    .map(path -> findConflict(config, path, claims))
                    .filter(Objects::nonNull)
                    .findFirst();
            if (conflict.isPresent()) {
                conflicts.put(config.key(), conflict.get().toStatus(config));
                isComplete &= !previousConfigs.containsKey(config.key());
            } else {
                claims.add(config);
                effectiveConfigs.put(config.key(), config);
            }
        }
        return isComplete;
    }

    private boolean changesRunningValue(BoundConfig config) {
        return config.valuesByPath().entrySet().stream()
                .anyMatch(pathValue -> !ownershipClassifier
                        .getRunningValues()
                        .getOrDefault(pathValue.getKey(), pathValue.getValue())
                        .equals(pathValue.getValue()));
    }

    private @Nullable Conflict findConflict(BoundConfig config, DataPath path, PathClaims claims) {
        Conflict claimConflict = claims.findConflict(config, path);
        if (claimConflict != null) {
            return claimConflict;
        }
        BoundConfig previousConfig = previousConfigs.get(config.key());
        boolean wasCovered =
                previousConfig != null && previousConfig.valuesByPath().containsKey(path);
        if (config.isExclusive(path)
                && ownershipClassifier.isUnmanaged(path)
                && !wasCovered
                && !desiredState.mayOverwrite(config)) {
            return new Conflict(
                    "conflict at " + path
                            + ": the Config declares this entry exclusive, but it already exists as unmanaged configuration"
                            + OVERWRITE_HINT,
                    Reason.of(ReasonCode.UNMANAGED_CONFLICT, path));
        }
        return ownershipClassifier.findConflict(
                path, requireNonNull(config.valuesByPath().get(path)), desiredState.mayOverwrite(config));
    }

    /**
     * The paths that the admitted Configs set. Only Configs of equal priority can conflict on a value or a case,
     * because priority resolves the other overlaps.
     */
    private static final class PathClaims {
        private final Map<Integer, Map<DataPath, BoundConfig>> writersByPriority = new HashMap<>();
        private final Map<Integer, ChoiceCaseIndex<BoundConfig>> casesByPriority = new HashMap<>();
        private final Map<DataPath, BoundConfig> exclusiveOwners = new HashMap<>();

        void add(BoundConfig config) {
            Map<DataPath, BoundConfig> writersByPath =
                    writersByPriority.computeIfAbsent(config.rules().priority(), _ -> new HashMap<>());
            ChoiceCaseIndex<BoundConfig> selectedCases =
                    casesByPriority.computeIfAbsent(config.rules().priority(), _ -> new ChoiceCaseIndex<>());
            for (DataPath path : config.valuesByPath().keySet()) {
                writersByPath.putIfAbsent(path, config);
                selectedCases.add(path, config);
                if (config.isExclusive(path)) {
                    exclusiveOwners.putIfAbsent(path, config);
                }
            }
        }

        @Nullable
        Conflict findConflict(BoundConfig config, DataPath path) {
            BoundConfig owner = config.isExclusive(path) ? exclusiveOwners.get(path) : null;
            if (owner != null && !owner.service().equals(config.service())) {
                return new Conflict(
                        path + " belongs to " + owner.getName() + " alone, so " + config.getName() + " cannot have it",
                        Reason.of(ReasonCode.CONFIG_CONFLICT, path, owner.key()));
            }
            int priority = config.rules().priority();
            LeafValue desiredValue = requireNonNull(config.valuesByPath().get(path));
            BoundConfig writer =
                    writersByPriority.getOrDefault(priority, Map.of()).get(path);
            if (writer != null && !desiredValue.equals(writer.valuesByPath().get(path))) {
                return new Conflict(
                        "%s is %s in %s and %s in %s, both at priority %d; change one of them"
                                .formatted(
                                        path,
                                        requireNonNull(writer.valuesByPath().get(path))
                                                .toJson(),
                                        writer.getName(),
                                        desiredValue.toJson(),
                                        config.getName(),
                                        priority),
                        Reason.of(
                                ReasonCode.CONFIG_CONFLICT,
                                path,
                                writer.key(),
                                requireNonNull(writer.valuesByPath().get(path)).toJson()));
            }
            ChoiceCaseIndex<BoundConfig> selectedCases = casesByPriority.get(priority);
            BoundConfig caseOwner = selectedCases == null ? null : selectedCases.findConflictingOwner(path);
            return caseOwner == null
                    ? null
                    : new Conflict(
                            "%s in %s excludes what %s sets, both at priority %d; change one of them"
                                    .formatted(path, config.getName(), caseOwner.getName(), priority),
                            Reason.of(ReasonCode.CONFIG_CONFLICT, path, caseOwner.key()));
        }
    }
}
