package dev.configtranslator.core.claim;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.storage.SpillingMap;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Allocates every identifier, address and prefix that a run takes from a Pool.
 *
 * <p>It works in rounds. A round serves all open requests in the order of their resource IDs, so the values do not
 * depend on the order or the batches in which the resources were rendered. An allocation is provisional: it is an
 * ordinary claim, which admission may reject. Its state is in tables that spill, because a run may allocate millions of
 * values.
 */
public final class Allocator {
    // A template may derive claims from an allocated value, so two resources could displace each other indefinitely.
    private static final int MAX_DISPLACEMENTS = 2;

    private final Storage storage;
    private final SpillingMap<AllocationRecord> records;
    private final PoolUsage usage;

    /** The resources whose explicit or released claims have changed since the last round. */
    private final SortedSet<ResourceId> unindexedIds = new TreeSet<>();

    private final SortedSet<ResourceId> awaitingIds = new TreeSet<>();
    private final Map<ResourceId, Finding> denials = new HashMap<>();
    private final Set<ResourceId> reclaimedIds = new HashSet<>();
    private final Map<ResourceId, Integer> displacementCounts = new HashMap<>();
    private int allocationCount;

    /**
     * The tables that the allocator reads.
     *
     * @param previousClaims the claims before the run
     * @param currentClaims {@code previousClaims} and those that the run has written so far
     * @param cursors the number that each Pool allocated last
     * @param tableFactory creates a temporary table
     */
    public record Storage(
            ClaimIndex previousClaims,
            ClaimIndex currentClaims,
            TypedTableView<BigInteger> cursors,
            Supplier<LsmTable> tableFactory,
            int maxRowsInMemory) {}

    /**
     * The part of a render that affects allocation.
     *
     * @param claims the claims that the render has evaluated
     * @param storedClaims the claims that the resource had before the run
     * @param canRelease whether {@code claims} replace {@code storedClaims} if the resource is accepted
     */
    public record Demand(
            ResourceId id,
            Set<Claim> claims,
            Set<Claim> storedClaims,
            List<AllocationRequest> requests,
            boolean canRelease) {}

    public Allocator(Storage storage) {
        this.storage = storage;
        records = new SpillingMap<>(new TypedTableView<>(
                storage.tableFactory().get(),
                "",
                (_, document) -> AllocationRecord.of(document),
                AllocationRecord::toDocument));
        // The new claims of a registered resource are tracked here, whether or not they are written already.
        usage = new PoolUsage(
                storage,
                entry -> records.get(entry.holder().text()) == null
                        || storage.previousClaims().isHeldBy(entry.holder(), entry.claim()));
    }

    private AllocationRecord getRecord(ResourceId id) {
        return Objects.requireNonNullElse(records.get(id.text()), AllocationRecord.EMPTY);
    }

    /** Returns the values that this run has allocated to {@code id} and its children. Safe for concurrent calls. */
    public Map<AllocationRequest.FieldRef, String> getAllocatedValues(ResourceId id) {
        var values = new HashMap<AllocationRequest.FieldRef, String>();
        if (allocationCount > 0) {
            getRecord(id)
                    .allocations()
                    .forEach(allocation -> values.put(allocation.request().fieldRef(), allocation.value()));
        }
        return values;
    }

    /** Returns the error if a request of {@code id} could not be served. */
    public Optional<Finding> findDenial(ResourceId id) {
        return Optional.ofNullable(denials.get(id));
    }

    /**
     * Replaces the demand of a resource; it takes effect in the next round. The call may be omitted for a resource that
     * releases nothing and is written before the first round.
     */
    public void registerDemand(Demand demand) {
        ResourceId id = demand.id();
        AllocationRecord previous = getRecord(id);
        Set<Claim> allocatedClaims = previous.allocations().stream()
                .flatMap(allocation -> allocation.getClaims().stream())
                .collect(Collectors.toSet());
        List<Claim> explicitClaims = selectIdentifierClaims(Sets.difference(demand.claims(), allocatedClaims));
        List<Claim> releasedClaims = demand.canRelease()
                ? selectIdentifierClaims(Sets.difference(demand.storedClaims(), demand.claims()))
                : List.of();
        var record = new AllocationRecord(
                explicitClaims, releasedClaims, demand.requests(), demand.canRelease(), previous.allocations());
        if (!record.equals(previous)) {
            records.put(id.text(), record);
        }
        if (!explicitClaims.equals(previous.explicitClaims()) || !releasedClaims.equals(previous.releasedClaims())) {
            unindexedIds.add(id);
        }
        if (demand.requests().isEmpty()) {
            awaitingIds.remove(id);
        } else {
            awaitingIds.add(id);
        }
    }

    private static List<Claim> selectIdentifierClaims(Set<Claim> claims) {
        return claims.stream().filter(Claim.Id.class::isInstance).toList();
    }

    /**
     * Runs one round. Calls {@code onChange} with each resource to render again because its values were allocated or
     * revoked, and returns whether there was one.
     */
    public boolean allocatePending(Function<String, Optional<Pool>> poolLookup, Consumer<ResourceId> onChange) {
        if (awaitingIds.isEmpty() && allocationCount == 0) {
            return false;
        }
        Set<ResourceId> displacedIds = indexExplicitClaims();
        displacedIds.forEach(onChange);
        var pools = new HashMap<String, Optional<Pool>>();
        forEachSpilling(awaitingIds, id -> {
            if (!denials.containsKey(id) && allocateAll(id, name -> pools.computeIfAbsent(name, poolLookup))) {
                onChange.accept(id);
            }
        });
        boolean hasAllocated = awaitingIds.retainAll(denials.keySet());
        return hasAllocated || !displacedIds.isEmpty();
    }

    private void forEachSpilling(Set<ResourceId> ids, Consumer<ResourceId> action) {
        int processedCount = 0;
        for (ResourceId id : ids) {
            action.accept(id);
            spillTables(ids.size() / ++processedCount + 1);
        }
    }

    /** See {@link LsmTable#spillChanges} for {@code expectedSpillCount}. */
    public void spillTables(int expectedSpillCount) {
        records.spillValues(storage.maxRowsInMemory(), expectedSpillCount);
        usage.spillTables(expectedSpillCount);
    }

    /** Marks the new explicit claims as taken. Returns the resources whose allocations they displace. */
    private Set<ResourceId> indexExplicitClaims() {
        var displacedIds = new TreeSet<ResourceId>();
        forEachSpilling(unindexedIds, id -> {
            AllocationRecord record = getRecord(id);
            for (Claim claim : getEffectiveExplicitClaims(id, record)) {
                usage.addExplicitClaim(id, claim);
                usage.findConflictingAllocations(claim)
                        .filter(entry -> !entry.holder().equals(id) && !isPreviousValue(entry))
                        .forEach(entry -> displacedIds.add(entry.holder()));
            }
            for (Claim claim : record.releasedClaims()) {
                if (claim instanceof Claim.Id released && !reclaimedIds.contains(id)) {
                    usage.addReleasedValue(released.name(), released.value());
                }
            }
        });
        unindexedIds.clear();
        displacedIds.removeIf(id -> displacementCounts.merge(id, 1, Integer::sum) > MAX_DISPLACEMENTS);
        for (ResourceId id : displacedIds) {
            revokeAllocations(id);
            denials.remove(id);
            awaitingIds.remove(id);
        }
        return displacedIds;
    }

    private List<Claim> getEffectiveExplicitClaims(ResourceId id, AllocationRecord record) {
        return record.explicitClaims().stream()
                .filter(claim ->
                        !reclaimedIds.contains(id) || storage.previousClaims().isHeldBy(id, claim))
                .toList();
    }

    private boolean isPreviousValue(ClaimIndex.ClaimEntry entry) {
        return getRecord(entry.holder()).allocations().stream()
                .anyMatch(allocation ->
                        allocation.isPreviousValue() && allocation.getClaims().contains(entry.claim()));
    }

    /**
     * Allocates a value for all requests of {@code id} or for none. Previous values are assigned first, so that another
     * request cannot take them.
     */
    private boolean allocateAll(ResourceId id, Function<String, Optional<Pool>> poolLookup) {
        AllocationRecord record = getRecord(id);
        var newAllocations = new ArrayList<AllocationRecord.Allocation>();
        Consumer<AllocationRecord.Allocation> addAllocation = allocation -> {
            newAllocations.add(allocation);
            usage.addAllocation(id, allocation);
        };
        var openRequests = new ArrayList<AllocationRequest>();
        for (AllocationRequest request : record.requests()) {
            allocatePreviousValue(id, request, poolLookup.apply(request.pool()))
                    .ifPresentOrElse(addAllocation, () -> openRequests.add(request));
        }
        for (AllocationRequest request : openRequests) {
            Optional<Pool> pool = poolLookup.apply(request.pool());
            Optional<AllocationRecord.Allocation> allocation =
                    pool.flatMap(foundPool -> allocateNewValue(request, foundPool));
            if (allocation.isEmpty()) {
                newAllocations.forEach(partialAllocation -> usage.removeAllocation(id, partialAllocation));
                denials.put(id, describeDenial(id, request, pool));
                return false;
            }
            addAllocation.accept(allocation.get());
        }
        records.put(
                id.text(),
                record.withAllocations(Stream.concat(record.allocations().stream(), newAllocations.stream())
                        .toList()));
        return true;
    }

    private Optional<AllocationRecord.Allocation> allocatePreviousValue(
            ResourceId id, AllocationRequest request, Optional<Pool> pool) {
        Stream<String> previousPoolValues = request.previousValues().stream()
                .filter(value -> pool.isPresent() && pool.get().contains(value));
        return Stream.concat(Stream.ofNullable(request.previousAllocation()), previousPoolValues)
                .filter(value -> request.toClaims(value).stream().noneMatch(claim -> isUnavailable(id, claim)))
                .findFirst()
                .map(value ->
                        new AllocationRecord.Allocation(request, value, true, null, List.of(), allocationCount++));
    }

    /**
     * Returns whether {@code id} cannot keep {@code claim}: it claims the value explicitly, the value is allocated in
     * this run, or another holder retains it. An explicit request by another resource does not count.
     */
    private boolean isUnavailable(ResourceId id, Claim claim) {
        return getRecord(id).explicitClaims().contains(claim)
                || usage.findConflictingAllocations(claim).findAny().isPresent()
                || storage.previousClaims()
                        .findConflicts(claim)
                        .filter(entry -> !entry.holder().equals(id))
                        .anyMatch(entry -> !canRelease(entry.holder())
                                || getRecord(entry.holder()).explicitClaims().contains(entry.claim()));
    }

    private boolean canRelease(ResourceId holder) {
        return getRecord(holder).canRelease() && !reclaimedIds.contains(holder);
    }

    /**
     * Allocates round-robin from the stored cursor, so a released value is reused last, long after devices have removed
     * it.
     */
    private Optional<AllocationRecord.Allocation> allocateNewValue(AllocationRequest request, Pool pool) {
        return usage.advanceCursor(request, pool)
                .map(number -> new AllocationRecord.Allocation(
                        request, pool.formatValue(number), false, number, request.getScopes(pool), allocationCount++))
                .or(() -> usage.takeReleasedValue(request, pool, this::canRelease)
                        .map(value -> new AllocationRecord.Allocation(
                                request, value, false, null, List.of(), allocationCount++)));
    }

    private static Finding describeDenial(ResourceId id, AllocationRequest request, Optional<Pool> pool) {
        ResourceId childId = request.fieldRef().resourceId().equals(id)
                ? null
                : request.fieldRef().resourceId();
        String field = "spec." + request.fieldRef().field();
        String cause = pool.map(request::getScopes)
                .map(scopes -> "the Pool " + request.pool() + " is exhausted"
                        + (scopes.contains(Claim.ALL_DEVICES) ? "" : " on " + String.join(" and ", scopes))
                        + "; extend its range, remove a service")
                .orElse("there is no Pool " + request.pool() + "; add that Pool");
        return new Finding(
                0,
                (childId == null ? "" : childId + ": ") + field + " needs a value, but " + cause
                        + ", or set the field explicitly",
                Reason.of(
                        pool.isPresent() ? ReasonCode.POOL_EXHAUSTED : ReasonCode.UNKNOWN_POOL,
                        request.pool(),
                        field,
                        childId));
    }

    private void revokeAllocations(ResourceId id) {
        AllocationRecord record = getRecord(id);
        record.allocations().forEach(allocation -> usage.removeAllocation(id, allocation));
        records.put(
                id.text(),
                new AllocationRecord(
                        record.explicitClaims(),
                        record.releasedClaims(),
                        record.requests(),
                        record.canRelease(),
                        List.of()));
    }

    /**
     * If any request was denied, revokes the allocations and new explicit claims of {@code rejectedIds}, so that they
     * cannot starve others. Returns the resources that lost something.
     */
    public Set<ResourceId> reclaimFromRejected(Set<ResourceId> rejectedIds) {
        Set<ResourceId> reclaimableIds =
                denials.isEmpty() ? Set.of() : Set.copyOf(Sets.filter(rejectedIds, this::isReclaimable));
        // Resources rejected only for a denied request are reclaimed last, because reclaiming the others may free
        // values for them.
        Set<ResourceId> invalidIds =
                Sets.difference(reclaimableIds, denials.keySet()).immutableCopy();
        Set<ResourceId> idsToReclaim = invalidIds.isEmpty() ? reclaimableIds : invalidIds;
        if (reclaimedIds.addAll(idsToReclaim)) {
            idsToReclaim.forEach(this::revokeAllocations);
            denials.keySet().retainAll(reclaimedIds);
            usage.clearExplicitClaims();
            records.streamEntries()
                    .filter(entry -> !entry.getValue().explicitClaims().isEmpty())
                    .forEach(entry -> unindexedIds.add(new ResourceId(entry.getKey())));
        }
        return idsToReclaim;
    }

    private boolean isReclaimable(ResourceId id) {
        AllocationRecord record = getRecord(id);
        return !reclaimedIds.contains(id)
                && (!record.allocations().isEmpty()
                        || record.explicitClaims().stream()
                                .anyMatch(claim -> !storage.previousClaims().isHeldBy(id, claim)));
    }

    /** Returns, by key, each cursor's position after the last allocation to a resource that {@code isAccepted}. */
    public Map<String, BigInteger> getNewCursors(Predicate<ResourceId> isAccepted) {
        var lastAllocations = new HashMap<String, AllocationRecord.Allocation>();
        records.streamEntries()
                .filter(entry -> isAccepted.test(new ResourceId(entry.getKey())))
                .flatMap(entry -> entry.getValue().allocations().stream())
                .forEach(allocation -> allocation
                        .scopes()
                        .forEach(scope -> lastAllocations.merge(
                                PoolUsage.toCursorKey(allocation.request().pool(), scope),
                                allocation,
                                (first, second) -> first.sequenceNumber() > second.sequenceNumber() ? first : second)));
        return Maps.transformValues(lastAllocations, allocation -> requireNonNull(allocation.cursor()));
    }
}
