package dev.configtranslator.core.admission;

import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.claim.ClaimIndex;
import dev.configtranslator.core.render.NodeLookup;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Resolves the conflicts of all new claims of a run. An existing claim stays with its holder unless the holder releases
 * it in the same run. New claims are processed by rank, then by resource ID.
 */
final class ClaimConflictResolver {
    private final ClaimIndex storedIndex;
    private final NodeLookup nodes;
    private final Map<ResourceId, ClaimDelta> deltas = new LinkedHashMap<>();
    private final Set<ResourceId> idsWithStoredConflicts = new HashSet<>();
    private final ClaimIndex acceptedClaims = ClaimIndex.createInMemory();
    private final Map<Claim.Port, Long> bandwidthDeltas = new HashMap<>();

    ClaimConflictResolver(
            ClaimIndex storedIndex,
            NodeLookup nodes,
            Collection<AdmissionDecision> decisions,
            ToIntFunction<ResourceWorkItem> rank) {
        this.storedIndex = storedIndex;
        this.nodes = nodes;
        decisions.stream()
                .filter(AdmissionDecision::changesClaims)
                .sorted(Comparator.comparingInt((AdmissionDecision decision) -> rank.applyAsInt(decision.workItem()))
                        .thenComparing(decision -> decision.workItem().id()))
                .forEach(decision -> deltas.put(decision.workItem().id(), decision.getClaimDelta()));
    }

    /**
     * Rejects the resources whose new claims conflict with a retained claim and, transitively, those that need a claim
     * that a rejected resource would have released.
     */
    Map<ResourceId, Finding> findConflictsWithHolders() {
        var rejections = new LinkedHashMap<ResourceId, Finding>();
        var dependentsByHolder = new HashMap<ResourceId, List<Map.Entry<ResourceId, Supplier<Finding>>>>();
        deltas.forEach((id, delta) -> delta.getAcquiredClaims()
                .forEach(claim -> findConflictingEntries(storedIndex, id, claim)
                        .takeWhile(_ -> !rejections.containsKey(id))
                        .forEach(conflictingEntry -> {
                            idsWithStoredConflicts.add(id);
                            Supplier<Finding> finding =
                                    () -> delta.workItem().locateError(conflictingEntry.describeConflict(claim), claim);
                            if (isReleased(conflictingEntry)) {
                                dependentsByHolder
                                        .computeIfAbsent(conflictingEntry.holder(), _ -> new ArrayList<>())
                                        .add(Map.entry(id, finding));
                            } else {
                                rejections.put(id, finding.get());
                            }
                        })));
        for (var queue = new ArrayDeque<>(rejections.keySet()); !queue.isEmpty(); ) {
            for (var dependent : dependentsByHolder.getOrDefault(queue.poll(), List.of())) {
                if (!rejections.containsKey(dependent.getKey())) {
                    rejections.put(dependent.getKey(), dependent.getValue().get());
                    queue.add(dependent.getKey());
                }
            }
        }
        return rejections;
    }

    /**
     * Rejects the resources that conflict with a higher-ranked new claim of this run or exceed a port's bandwidth.
     * {@link #findConflictsWithHolders} must have rejected none.
     */
    Map<ResourceId, Finding> findConflictsAmongNewClaims() {
        deltas.values().forEach(delta -> applyBandwidthDeltas(delta, delta.getReleasedClaims(), -1));
        var rejections = new HashMap<ResourceId, Finding>();
        deltas.forEach((id, delta) -> findConflict(delta, idsWithStoredConflicts.contains(id))
                .ifPresentOrElse(finding -> rejections.put(id, finding), () -> {
                    delta.getAcquiredClaims().forEach(claim -> acceptedClaims.add(id, claim));
                    applyBandwidthDeltas(delta, delta.getAcquiredClaims(), 1);
                }));
        return rejections;
    }

    /**
     * Adds to {@code bandwidthDeltas} the change of each bandwidth claim in {@code claims} whose change has the given
     * {@code sign}.
     */
    private void applyBandwidthDeltas(ClaimDelta delta, Collection<Claim> claims, int sign) {
        for (Claim claim : claims) {
            if (claim instanceof Claim.Bandwidth bandwidth && Long.signum(delta.getBandwidthDelta(bandwidth)) == sign) {
                bandwidthDeltas.merge(bandwidth.port(), delta.getBandwidthDelta(bandwidth), Long::sum);
            }
        }
    }

    /**
     * Returns the first conflict of {@code delta} with the retained claims and those accepted by {@link
     * #findConflictsAmongNewClaims}.
     */
    Optional<Finding> findConflict(ClaimDelta delta) {
        return findConflict(delta, true);
    }

    private Optional<Finding> findConflict(ClaimDelta delta, boolean searchStoredIndex) {
        ResourceId id = delta.workItem().id();
        for (Claim claim : delta.getAcquiredClaims()) {
            Optional<Finding> conflict = Stream.concat(
                            searchStoredIndex
                                    ? findConflictingEntries(storedIndex, id, claim)
                                            .filter(conflictingEntry -> !isReleased(conflictingEntry))
                                    : Stream.empty(),
                            findConflictingEntries(acceptedClaims, id, claim))
                    .min(Comparator.comparing(ClaimIndex.ClaimEntry::getKey))
                    .map(conflictingEntry -> conflictingEntry.describeConflict(claim))
                    .or(() -> claim instanceof Claim.Bandwidth bandwidth
                            ? findBandwidthShortage(delta, bandwidth)
                            : Optional.empty());
            if (conflict.isPresent()) {
                return Optional.of(delta.workItem().locateError(conflict.get(), claim));
            }
        }
        return Optional.empty();
    }

    private Optional<Finding> findBandwidthShortage(ClaimDelta delta, Claim.Bandwidth bandwidth) {
        long bandwidthIncrease = delta.getBandwidthDelta(bandwidth);
        if (bandwidthIncrease <= 0) {
            return Optional.empty();
        }
        long capacity = nodes.getBandwidth(bandwidth.port());
        long freeBandwidth = capacity
                - storedIndex.getReservedBandwidth(bandwidth.port())
                - bandwidthDeltas.getOrDefault(bandwidth.port(), 0L);
        if (bandwidthIncrease <= freeBandwidth) {
            return Optional.empty();
        }
        List<String> holders = Stream.concat(
                        storedIndex.findBandwidthClaims(bandwidth.port()).filter(entry -> !isReleased(entry)),
                        acceptedClaims.findBandwidthClaims(bandwidth.port()))
                .map(ClaimIndex.ClaimEntry::holder)
                .filter(holder -> !holder.equals(delta.workItem().id()))
                .distinct()
                .sorted()
                .map(ResourceId::toString)
                .toList();
        return Optional.of(new Finding(
                0,
                "it requests " + bandwidth + ", "
                        + (holders.isEmpty()
                                ? "which has only " + capacity
                                : "where " + Math.max(0, freeBandwidth + bandwidth.amount() - bandwidthIncrease)
                                        + " of " + capacity + " are left by "
                                        + MessageFormatter.formatTruncatedList(holders)),
                bandwidth.toConflictReason()));
    }

    private static Stream<ClaimIndex.ClaimEntry> findConflictingEntries(
            ClaimIndex claimIndex, ResourceId id, Claim claim) {
        return claimIndex
                .findConflicts(claim)
                .filter(conflictingEntry -> !conflictingEntry.holder().equals(id));
    }

    private boolean isReleased(ClaimIndex.ClaimEntry entry) {
        ClaimDelta delta = deltas.get(entry.holder());
        return delta != null
                && delta.previousClaims().containsKey(entry.getKey())
                && !delta.nextClaims().containsKey(entry.getKey());
    }
}
