package dev.configtranslator.reconciler.rollout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.reconciler.inventory.ConfigSummary;
import dev.configtranslator.reconciler.state.DeviceConfigKey;
import dev.configtranslator.reconciler.state.RolloutUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Merges edits that must share a wave because one acquires an exclusive list entry or a whole Config that another
 * releases: a renamed service and its predecessor, or two services that swap a VLAN.
 */
record ChangeGrouper(FleetVersionView versionView) {
    /** A renumbering can link all services transitively, and that must not produce a single canary unit. */
    private static final int MAX_GROUP_SIZE = 10;

    /**
     * An edit that touches a Config in {@code pinnedUnitNames} takes the name of the unit that the Config belongs to.
     */
    SortedMap<String, RolloutUnit> groupEdits(
            SortedMap<String, RolloutUnit> edits, Map<DeviceConfigKey, String> pinnedUnitNames) {
        MutableGraph<String> transferGraph =
                GraphBuilder.undirected().allowsSelfLoops(true).build();
        SetMultimap<List<Object>, String> previousOwners = HashMultimap.create();
        edits.forEach((name, edit) -> getPreviousDigests(edit, ChangeGrouper::getEntryDigests)
                .forEach(digest -> previousOwners.put(digest, name)));
        edits.forEach((name, edit) -> getDigests(edit, versionView::getDesiredVersion, ChangeGrouper::getEntryDigests)
                .flatMap(digest -> previousOwners.get(digest).stream())
                .forEach(previousOwner -> transferGraph.putEdge(previousOwner, name)));
        SetMultimap<List<Object>, String> deletedUnitsByPath = HashMultimap.create();
        Maps.filterValues(edits, versionView::isDeleted)
                .forEach((name, edit) -> getPreviousDigests(edit, ChangeGrouper::getPathDigests)
                        .forEach(path -> deletedUnitsByPath.put(path, name)));
        if (!deletedUnitsByPath.isEmpty()) {
            // Many services may write to one path, so it indicates a rename only if exactly one service is deleted
            // there and one is added.
            SetMultimap<List<Object>, String> addedUnitsByPath = HashMultimap.create();
            Maps.filterValues(edits, RolloutUnit::isNew)
                    .forEach((name, edit) -> getDigests(
                                    edit, versionView::getDesiredVersion, ChangeGrouper::getPathDigests)
                            .forEach(path -> addedUnitsByPath.put(path, name)));
            addedUnitsByPath.asMap().forEach((path, addedUnits) -> {
                if (addedUnits.size() == 1 && deletedUnitsByPath.get(path).size() == 1) {
                    transferGraph.putEdge(
                            Iterables.getOnlyElement(deletedUnitsByPath.get(path)),
                            Iterables.getOnlyElement(addedUnits));
                }
            });
        }
        var groupedUnits = new TreeMap<String, RolloutUnit>();
        var visitedNames = new HashSet<String>();
        for (String name : Sets.filter(edits.keySet(), unitName -> !visitedNames.contains(unitName))) {
            var connectedNames = new TreeSet<>(
                    transferGraph.nodes().contains(name) ? Graphs.reachableNodes(transferGraph, name) : Set.of(name));
            visitedNames.addAll(connectedNames);
            boolean canMerge = connectedNames.size() <= MAX_GROUP_SIZE
                    && findPinnedUnitNames(connectedNames, edits, pinnedUnitNames)
                                    .size()
                            <= 1;
            for (Set<String> names : canMerge
                    ? List.<Set<String>>of(connectedNames)
                    : connectedNames.stream().map(Set::of).toList()) {
                groupedUnits.merge(
                        findPinnedUnitNames(names, edits, pinnedUnitNames).stream()
                                .findFirst()
                                .orElse(names.iterator().next()),
                        names.stream()
                                .map(unitName -> requireNonNull(edits.get(unitName)))
                                .reduce(RolloutUnit::mergeUnit)
                                .orElseThrow(),
                        RolloutUnit::mergeUnit);
            }
        }
        return groupedUnits;
    }

    private static SortedSet<String> findPinnedUnitNames(
            Set<String> names, Map<String, RolloutUnit> edits, Map<DeviceConfigKey, String> pinnedUnitNames) {
        return names.stream()
                .flatMap(name -> requireNonNull(edits.get(name)).previousVersions().keySet().stream())
                .map(pinnedUnitNames::get)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Stream<Long> getEntryDigests(ConfigSummary summary) {
        return Stream.concat(Stream.of(summary.contentDigest()), summary.exclusiveEntryDigests().stream());
    }

    private static Stream<Long> getPathDigests(ConfigSummary summary) {
        return summary.pathDigests().stream();
    }

    /**
     * Includes the applied versions, because a pinned service may be renamed again before any device has it under its
     * previous name.
     */
    private Stream<List<Object>> getPreviousDigests(
            RolloutUnit edit, Function<ConfigSummary, Stream<Long>> digestExtractor) {
        return Stream.concat(
                getDigests(
                        edit,
                        configKey -> requireNonNull(edit.previousVersions().get(configKey)),
                        digestExtractor),
                getDigests(edit, versionView::getAppliedVersion, digestExtractor));
    }

    private Stream<List<Object>> getDigests(
            RolloutUnit edit,
            Function<DeviceConfigKey, Optional<ConfigVersion>> versionLookup,
            Function<ConfigSummary, Stream<Long>> digestExtractor) {
        return edit.previousVersions().keySet().stream()
                .flatMap(configKey -> versionView.findSummary(configKey, versionLookup.apply(configKey)).stream()
                        .flatMap(digestExtractor)
                        .map(digest -> List.<Object>of(configKey.deviceId(), digest)));
    }
}
