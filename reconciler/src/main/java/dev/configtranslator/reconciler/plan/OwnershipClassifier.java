package dev.configtranslator.reconciler.plan;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SecretRef;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Classifies the paths of a running configuration as owned or unmanaged. */
public final class OwnershipClassifier {
    private final Map<DataPath, LeafValue> runningValues;
    private final OwnershipState ownership;
    private final MergedConfig appliedConfig;
    private final Set<DataPath> ownedPaths = new HashSet<>();
    private final InDoubtTransactionResolver inDoubtResolver;
    private final ChoiceCaseIndex<DataPath> unmanagedCases = new ChoiceCaseIndex<>();

    public OwnershipClassifier(OwnershipState ownership, RunningConfig running) {
        this.ownership = ownership;
        appliedConfig = new MergedConfig(ownership.appliedConfigs().values());
        for (DataPath path : running.valuesByPath().keySet()) {
            boolean isCovered = appliedConfig.getOwnersByPath().containsKey(path)
                    || (!ownership.retainedPaths().isEmpty()
                            && ownership.retainedPaths().contains(path.toString()));
            if (isCovered && !isPreexisting(path)) {
                ownedPaths.add(path);
            }
        }
        runningValues = new LinkedHashMap<>(running.valuesByPath());
        inDoubtResolver = new InDoubtTransactionResolver(ownership, runningValues, this::matchesRecord);
        ownedPaths.addAll(inDoubtResolver.streamWrittenPaths().toList());
        runningValues.entrySet().removeIf(pathValue -> isImplicitDefault(pathValue.getKey(), pathValue.getValue()));
        // An overwritten value is restored later, so its case stays unmanaged.
        runningValues.keySet().stream()
                .filter(path -> !ownedPaths.contains(path) || findReplacedValue(path) != null)
                .forEach(path -> unmanagedCases.add(path, path));
        running.opaquePaths().forEach(path -> unmanagedCases.add(path, path));
    }

    private boolean matchesRecord(DataPath path) {
        LeafValue value = runningValues.get(path);
        PreexistingValue preexistingValue = findPreexistingValue(path);
        return value != null
                && ((preexistingValue != null && preexistingValue.value().equals(value.toJson()))
                        || (ownedPaths.contains(path)
                                && (value instanceof LeafValue.Present
                                        || value.equals(appliedConfig.findValue(path)))));
    }

    private boolean isPreexisting(DataPath path) {
        PreexistingValue preexistingValue = findPreexistingValue(path);
        return preexistingValue != null && !preexistingValue.replaced();
    }

    private @Nullable PreexistingValue findPreexistingValue(DataPath path) {
        return ownership.preexistingValues().isEmpty()
                ? null
                : ownership.preexistingValues().get(path.toString());
    }

    /** A default value within an owned entry is implicit: the device reports it, and it counts as absent. */
    private boolean isImplicitDefault(DataPath path, LeafValue value) {
        return path.getNode().isDefault(value)
                && !ownedPaths.contains(path)
                && ownedPaths.contains(path.getEnclosingInstance());
    }

    /**
     * Returns whether more than half of the applied leaves have their applied value, which indicates the same physical
     * device. True if no leaves are applied.
     */
    public boolean matchesAppliedConfig() {
        List<DataPath> leaves = appliedConfig.getOwnersByPath().keySet().stream()
                .filter(path -> path.getNode().isLeaf())
                .toList();
        return leaves.isEmpty()
                || 2
                                * leaves.stream()
                                        .filter(path ->
                                                Objects.equals(runningValues.get(path), appliedConfig.findValue(path)))
                                        .count()
                        > leaves.size();
    }

    /** Returns the running values, without implicit defaults. */
    public Map<DataPath, LeafValue> getRunningValues() {
        return runningValues;
    }

    public MergedConfig getAppliedConfig() {
        return appliedConfig;
    }

    InDoubtTransactionResolver getInDoubtResolver() {
        return inDoubtResolver;
    }

    public boolean isOwned(DataPath path) {
        return ownedPaths.contains(path);
    }

    boolean isUnmanaged(DataPath path) {
        return runningValues.containsKey(path) && !ownedPaths.contains(path);
    }

    /**
     * Returns the preexisting value that was overwritten at {@code path}, or null if there is none or the path is no
     * longer owned.
     */
    @Nullable
    PreexistingValue findReplacedValue(DataPath path) {
        return ownedPaths.contains(path) ? findPreexistingValue(path) : null;
    }

    /** Gives up ownership of {@code path}, which stays on the device. */
    void releasePath(DataPath path) {
        ownedPaths.remove(path);
    }

    /**
     * Returns a conflict if writing {@code value} at {@code path} would change unmanaged configuration, or null if the
     * write is allowed.
     */
    @Nullable
    Conflict findConflict(DataPath path, LeafValue value, boolean overwrite) {
        DataPath conflictingPath = unmanagedCases.findConflictingOwner(path);
        if (conflictingPath != null) {
            return new Conflict(
                    path + " would displace unmanaged " + conflictingPath
                            + " in another case of the same choice; remove that path first",
                    Reason.of(ReasonCode.UNMANAGED_CONFLICT, path, conflictingPath));
        }
        if (isUnmanaged(path) && (value.isSecret() || LeafValue.Atom.MASKED.equals(runningValues.get(path)))) {
            return new Conflict(
                    path
                            + " contains an unmanaged secret, which is never overwritten; remove it from the device, or adopt the service",
                    Reason.of(ReasonCode.UNMANAGED_CONFLICT, path));
        }
        if (!value.equals(runningValues.get(path)) && isWithinUnmanagedSecret(path)) {
            return new Conflict(
                    SecretRef.formatReferences(path.toString())
                            + " belongs to an unmanaged secret, which is never changed; remove it from the device, or adopt the service",
                    Reason.of(ReasonCode.UNMANAGED_CONFLICT, SecretRef.formatReferences(path.toString())));
        }
        if (overwrite || !isUnmanaged(path) || value.equals(runningValues.get(path))) {
            return null;
        }
        return new Conflict(
                "conflict at " + path + ": unmanaged value "
                        + requireNonNull(runningValues.get(path)).toJson() + " differs from desired value "
                        + value.toJson()
                        + ConfigConflictResolver.OVERWRITE_HINT,
                Reason.of(
                        ReasonCode.UNMANAGED_CONFLICT,
                        path,
                        requireNonNull(runningValues.get(path)).toJson()));
    }

    private boolean isWithinUnmanagedSecret(DataPath path) {
        for (DataPath ancestor = path; !ancestor.isRoot(); ancestor = ancestor.getParent()) {
            for (LeafValue key : ancestor.getKeys()) {
                if (key.isSecret() && isUnmanaged(ancestor)) {
                    return true;
                }
            }
        }
        return false;
    }
}
