package dev.configtranslator.reconciler.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.yang.LeafValue;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Several Configs merged into one configuration. For each leaf and each choice, the lowest priority number takes
 * precedence.
 */
public final class MergedConfig {
    private final Map<DataPath, BoundConfig> ownersByPath = new LinkedHashMap<>();

    public MergedConfig(Collection<BoundConfig> configs) {
        var cases = new ChoiceCaseIndex<BoundConfig>();
        for (BoundConfig config : configs.stream()
                .sorted(Comparator.comparingInt(
                                (BoundConfig candidate) -> candidate.rules().priority())
                        .thenComparing(BoundConfig::key))
                .toList()) {
            for (DataPath path : config.valuesByPath().keySet()) {
                if (!ownersByPath.containsKey(path) && cases.findConflictingOwner(path) == null) {
                    ownersByPath.put(path, config);
                    cases.add(path, config);
                }
            }
        }
    }

    /** Returns the Config whose value takes precedence at each path, parents first. */
    public Map<DataPath, BoundConfig> getOwnersByPath() {
        return ownersByPath;
    }

    /** Returns a view of the effective value at each path. */
    public Map<DataPath, LeafValue> getValuesByPath() {
        return Maps.transformEntries(
                ownersByPath,
                (path, owner) -> requireNonNull(owner.valuesByPath().get(path)));
    }

    public @Nullable LeafValue findValue(DataPath path) {
        BoundConfig owner = ownersByPath.get(path);
        return owner == null ? null : owner.valuesByPath().get(path);
    }
}
