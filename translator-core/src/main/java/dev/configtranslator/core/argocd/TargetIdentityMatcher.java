package dev.configtranslator.core.argocd;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Matches the devices of a run to the previously published devices, applying the criteria in descending order of
 * confidence.
 */
final class TargetIdentityMatcher {
    private final Map<String, TargetIdentity> previousIdentities;
    private final Map<String, TargetIdentity> requestedIdentities;
    private final Predicate<String> isBeingRemoved;
    private final ZoneClusterMap clusters;
    private final Map<String, TargetIdentity> matches = new HashMap<>();

    private TargetIdentityMatcher(
            Map<String, TargetIdentity> previousIdentities,
            Map<String, TargetIdentity> requestedIdentities,
            Predicate<String> isBeingRemoved,
            ZoneClusterMap clusters) {
        this.previousIdentities = previousIdentities;
        this.requestedIdentities = requestedIdentities;
        this.isBeingRemoved = isBeingRemoved;
        this.clusters = clusters;
    }

    /** Returns the previous identity of each device in {@code requestedIdentities}. New devices are omitted. */
    static Map<String, TargetIdentity> matchIdentities(
            Map<String, TargetIdentity> previousIdentities,
            Map<String, TargetIdentity> requestedIdentities,
            Predicate<String> isBeingRemoved,
            ZoneClusterMap clusters) {
        return new TargetIdentityMatcher(previousIdentities, requestedIdentities, isBeingRemoved, clusters)
                .computeMatches();
    }

    private Map<String, TargetIdentity> computeMatches() {
        matchByEndpointAndTarget();
        // A device with a new endpoint is matched by name, unless its previous identity is still in use under another
        // name.
        Set<TargetIdentity> activeIdentities = getActiveIdentities();
        Maps.filterKeys(previousIdentities, requestedIdentities::containsKey).forEach((device, sameNameIdentity) -> {
            if (!activeIdentities.contains(sameNameIdentity.withoutHostName())) {
                matches.putIfAbsent(device, sameNameIdentity);
            }
        });
        matchSuccessors(
                (previous, requested) -> previous.matchesName(requested.hostName()) && isSameZone(previous, requested));
        matchSuccessors(
                (previous, requested) -> isSameEndpoint(previous, requested) && isSameZone(previous, requested));
        matchSuccessors((previous, requested) -> previous.matchesName(requested.hostName()));
        matchSuccessors(TargetIdentityMatcher::isSameEndpoint);
        return matches;
    }

    private void matchByEndpointAndTarget() {
        ListMultimap<String, String> devicesByEndpoint = Multimaps.index(
                previousIdentities.keySet(),
                device -> requireNonNull(previousIdentities.get(device)).endpoint());
        requestedIdentities.forEach((device, requested) -> {
            TargetIdentity sameNameIdentity = previousIdentities.get(device);
            if (sameNameIdentity != null && sameNameIdentity.endpoint().equals(requested.endpoint())) {
                matches.put(device, sameNameIdentity);
            } else if (!requested.endpoint().isEmpty()) {
                for (String otherDevice : devicesByEndpoint.get(requested.endpoint())) {
                    TargetIdentity previous = requireNonNull(previousIdentities.get(otherDevice));
                    // Separate sites may use the same addresses and names.
                    if (previous.matchesName(requested.hostName())
                            && (clusters.isSameCluster(
                                            previous.location().zone(),
                                            requested.location().zone())
                                    || isBeingRemoved.test(otherDevice))) {
                        matches.putIfAbsent(device, previous);
                    }
                }
            }
        });
    }

    /** Returns the previous identities that a Node still represents. */
    private Set<TargetIdentity> getActiveIdentities() {
        var identities = new HashSet<>(
                Maps.filterKeys(matches, isBeingRemoved.negate()::test).values());
        identities.addAll(Maps.filterKeys(
                        previousIdentities,
                        device -> !requestedIdentities.containsKey(device) && !isBeingRemoved.test(device))
                .values());
        return identities.stream().map(TargetIdentity::withoutHostName).collect(Collectors.toSet());
    }

    /**
     * Transfers the location of a device that is being removed, but only if {@code criterion} matches exactly one
     * successor.
     */
    private void matchSuccessors(BiPredicate<TargetIdentity, TargetIdentity> criterion) {
        Set<TargetLocation> usedLocations =
                getActiveIdentities().stream().map(TargetIdentity::location).collect(Collectors.toSet());
        Maps.filterKeys(previousIdentities, isBeingRemoved::test).values().stream()
                .filter(previous -> !usedLocations.contains(previous.location()))
                .forEach(previous -> {
                    List<String> successors = requestedIdentities.keySet().stream()
                            .filter(device -> !matches.containsKey(device)
                                    && criterion.test(previous, requireNonNull(requestedIdentities.get(device))))
                            .toList();
                    if (successors.size() == 1 && usedLocations.add(previous.location())) {
                        matches.put(successors.getFirst(), previous);
                    }
                });
    }

    private static boolean isSameZone(TargetIdentity first, TargetIdentity second) {
        return first.location().zone().equals(second.location().zone());
    }

    private static boolean isSameEndpoint(TargetIdentity first, TargetIdentity second) {
        return !first.endpoint().isEmpty() && first.endpoint().equals(second.endpoint());
    }
}
