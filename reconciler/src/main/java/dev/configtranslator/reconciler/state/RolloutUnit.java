package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What must change atomically in a rollout: a service, one device's Config of a ConfigSet, or the services merged by
 * {@link ChangeGrouper}.
 *
 * @param previousVersions the version that each changed Config had; empty if it did not exist
 * @param dependencies the services that the unit depends on
 */
public record RolloutUnit(
        ResourceId service,
        Map<DeviceConfigKey, Optional<ConfigVersion>> previousVersions,
        List<ResourceId> dependencies) {
    /** Merges a later change of the same service. This unit's previous versions remain the rollback target. */
    public RolloutUnit mergeLaterChange(RolloutUnit laterChange) {
        var mergedVersions = new TreeMap<>(laterChange.previousVersions);
        mergedVersions.putAll(previousVersions);
        return new RolloutUnit(service, mergedVersions, laterChange.dependencies);
    }

    /** Merges another service that must change at the same time. */
    public RolloutUnit mergeUnit(RolloutUnit other) {
        return new RolloutUnit(
                service,
                mergeLaterChange(other).previousVersions,
                Stream.concat(dependencies.stream(), other.dependencies.stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    public boolean isNew() {
        return previousVersions.values().stream().allMatch(Optional::isEmpty);
    }

    public Set<DeviceId> getDeviceIds() {
        return previousVersions.keySet().stream()
                .map(DeviceConfigKey::deviceId)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
