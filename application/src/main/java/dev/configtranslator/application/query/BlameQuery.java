package dev.configtranslator.application.query;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.reconciler.plan.BoundConfig;
import dev.configtranslator.reconciler.plan.MergedConfig;
import dev.configtranslator.reconciler.plan.OwnershipClassifier;
import dev.configtranslator.reconciler.plan.OwnershipState;
import dev.configtranslator.reconciler.plan.PreexistingValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Determines the owner of each leaf of one device. */
public final class BlameQuery {
    private final OwnershipState ownership;
    private final TranslatorStateReader translatorState;
    private final Map<DataPath, List<BoundConfig>> configsByPath = new LinkedHashMap<>();

    /**
     * A value that an applied Config sets for a leaf. {@code file} is the source file of the Config's service, or null.
     */
    public record Claim(
            String config, ResourceId service, @Nullable String file, int priority, LeafValue value) {}

    /**
     * One leaf, or a list entry that has no leaves.
     *
     * @param actual null if the leaf is absent on the device
     * @param owner null if no Config sets the leaf
     * @param owned whether the leaf is deleted together with the last Config that sets it
     * @param replacedValue the preexisting JSON value that removal restores, or null
     * @param otherClaims the claims that the owner overrides, or that have the owner's value
     */
    public record Leaf(
            DataPath path,
            @Nullable LeafValue actual,
            @Nullable Claim owner,
            boolean owned,
            @Nullable String replacedValue,
            List<Claim> otherClaims) {
        public Stream<Claim> filterOtherClaims(boolean matchesOwner) {
            return otherClaims.stream()
                    .filter(claim ->
                            matchesOwner == (owner != null && claim.value().equals(owner.value())));
        }
    }

    public BlameQuery(OwnershipState ownership, TranslatorStateReader translatorState) {
        this.ownership = ownership;
        this.translatorState = translatorState;
        ownership
                .appliedConfigs()
                .values()
                .forEach(config -> config.valuesByPath()
                        .keySet()
                        .forEach(path -> configsByPath
                                .computeIfAbsent(path, _ -> new ArrayList<>())
                                .add(config)));
    }

    /** Returns the running configuration that the device would have if it contained only the applied Configs. */
    public RunningConfig getAppliedConfig() {
        return new RunningConfig(new MergedConfig(ownership.appliedConfigs().values()).getValuesByPath(), Set.of());
    }

    public List<Leaf> listLeaves(RunningConfig runningConfig, UnresolvedPath pathPrefix) {
        return listLeafPaths(runningConfig).stream()
                .filter(path -> path.startsWith(pathPrefix))
                .map(createLeafResolver(runningConfig))
                .toList();
    }

    public List<DataPath> listLeafPaths(RunningConfig runningConfig) {
        Set<DataPath> paths =
                new LinkedHashSet<>(Sets.union(runningConfig.valuesByPath().keySet(), configsByPath.keySet()));
        Set<DataPath> parentPaths =
                paths.stream().map(DataPath::getEnclosingInstance).collect(Collectors.toSet());
        return paths.stream().filter(path -> !parentPaths.contains(path)).toList();
    }

    public Function<DataPath, Leaf> createLeafResolver(RunningConfig runningConfig) {
        var classifier = new OwnershipClassifier(ownership, runningConfig);
        return path -> resolveLeaf(path, runningConfig, classifier);
    }

    private Leaf resolveLeaf(DataPath path, RunningConfig runningConfig, OwnershipClassifier classifier) {
        BoundConfig owningConfig =
                classifier.getAppliedConfig().getOwnersByPath().get(path);
        PreexistingValue preexistingValue = ownership.preexistingValues().get(path.toString());
        List<Claim> otherClaims = configsByPath.getOrDefault(path, List.of()).stream()
                .filter(config -> owningConfig == null || !config.key().equals(owningConfig.key()))
                .map(config -> createClaim(config, path))
                .sorted(Comparator.comparingInt(Claim::priority))
                .toList();
        return new Leaf(
                path,
                runningConfig.valuesByPath().get(path),
                owningConfig == null ? null : createClaim(owningConfig, path),
                classifier.isOwned(path) || !runningConfig.valuesByPath().containsKey(path),
                preexistingValue != null && preexistingValue.replaced() ? preexistingValue.value() : null,
                otherClaims);
    }

    private Claim createClaim(BoundConfig config, DataPath path) {
        ResourceId service = config.service();
        return new Claim(
                config.getName(),
                service,
                Strings.emptyToNull(translatorState.getSourceFile(service)),
                config.rules().priority(),
                requireNonNull(config.valuesByPath().get(path)));
    }
}
