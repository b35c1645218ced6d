package dev.configtranslator.core.claim;

import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.net.IpPrefix;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tracks which pool values are taken during a run, and searches for free ones on behalf of the {@link Allocator}. */
final class PoolUsage {
    private static final BigInteger BEFORE_FIRST = BigInteger.ONE.negate();

    private final Allocator.Storage storage;
    private final Predicate<ClaimIndex.ClaimEntry> isTaken;
    private final ClaimIndex allocatedClaims;
    private ClaimIndex explicitClaims;
    private final Map<String, BigInteger> cursors = new HashMap<>();
    private final Set<String> exhaustedScopes = new HashSet<>();
    private final Map<String, Set<String>> releasedValuesByPool = new HashMap<>();

    /** {@code isTaken} selects the entries of {@code storage.currentClaims()} that count as taken. */
    PoolUsage(Allocator.Storage storage, Predicate<ClaimIndex.ClaimEntry> isTaken) {
        this.storage = storage;
        this.isTaken = isTaken;
        allocatedClaims = new ClaimIndex(storage.tableFactory().get());
        explicitClaims = new ClaimIndex(storage.tableFactory().get());
    }

    static String toCursorKey(String pool, String scope) {
        return pool + " " + scope;
    }

    void addExplicitClaim(ResourceId holder, Claim claim) {
        explicitClaims.add(holder, claim);
    }

    /** Frees the values of all explicit claims, except those that are added again. */
    void clearExplicitClaims() {
        explicitClaims = new ClaimIndex(storage.tableFactory().get());
        exhaustedScopes.clear();
    }

    void addAllocation(ResourceId holder, AllocationRecord.Allocation allocation) {
        allocation.getClaims().forEach(claim -> allocatedClaims.add(holder, claim));
    }

    void removeAllocation(ResourceId holder, AllocationRecord.Allocation allocation) {
        allocation.getClaims().forEach(claim -> allocatedClaims.remove(holder, claim));
        addReleasedValue(allocation.request().pool(), allocation.value());
    }

    Stream<ClaimIndex.ClaimEntry> findConflictingAllocations(Claim claim) {
        return allocatedClaims.findConflicts(claim);
    }

    void addReleasedValue(String pool, String value) {
        releasedValuesByPool.computeIfAbsent(pool, _ -> new TreeSet<>()).add(value);
    }

    /** Returns the first free number after the cursor, wrapping around once, and moves the cursor to it. */
    Optional<BigInteger> advanceCursor(AllocationRequest request, Pool pool) {
        List<String> scopes = request.getScopes(pool);
        if (exhaustedScopes.contains(request.pool() + scopes)) {
            return Optional.empty();
        }
        BigInteger start = scopes.stream()
                .map(scope -> cursors.computeIfAbsent(
                        toCursorKey(request.pool(), scope),
                        key -> Objects.requireNonNullElse(storage.cursors().get(key), BEFORE_FIRST)))
                .reduce(BEFORE_FIRST, BigInteger::max);
        Optional<BigInteger> freeNumber =
                findFreeNumber(request, pool, start, null).or(() -> findFreeNumber(request, pool, BEFORE_FIRST, start));
        freeNumber.ifPresentOrElse(
                number -> scopes.forEach(scope -> cursors.put(toCursorKey(request.pool(), scope), number)),
                () -> exhaustedScopes.add(request.pool() + scopes));
        return freeNumber;
    }

    private Optional<BigInteger> findFreeNumber(
            AllocationRequest request, Pool pool, BigInteger lowerExclusive, @Nullable BigInteger upperInclusive) {
        BigInteger number = pool.findNextNumber(lowerExclusive);
        while (number != null && (upperInclusive == null || number.compareTo(upperInclusive) <= 0)) {
            Optional<ClaimIndex.ClaimEntry> conflictingEntry =
                    findConflict(request, pool, pool.formatValue(number), _ -> false);
            if (conflictingEntry.isEmpty()) {
                return Optional.of(number);
            }
            // Skip all numbers of a conflicting prefix in one step.
            number = pool.findNextNumber(((Claim.Id) conflictingEntry.get().claim())
                    .findPrefix()
                    .map(IpPrefix::getLastAddress)
                    .orElse(number)
                    .max(number));
        }
        return Optional.empty();
    }

    /** Returns a value that this run releases. If its holder retains it after all, admission rejects the new claim. */
    Optional<String> takeReleasedValue(AllocationRequest request, Pool pool, Predicate<ResourceId> canRelease) {
        Set<String> values = releasedValuesByPool.getOrDefault(request.pool(), new TreeSet<>());
        Optional<String> releasedValue = values.stream()
                .filter(value -> pool.contains(value)
                        && findConflict(request, pool, value, canRelease).isEmpty())
                .findFirst();
        releasedValue.filter(_ -> !pool.perDevice()).ifPresent(values::remove);
        return releasedValue;
    }

    private Optional<ClaimIndex.ClaimEntry> findConflict(
            AllocationRequest request, Pool pool, String value, Predicate<ResourceId> canRelease) {
        return Claim.createIds(request.pool(), value, request.getScopes(pool)).stream()
                .flatMap(claim -> storage
                        .currentClaims()
                        .findConflicts(claim)
                        .filter(entry -> isTaken.test(entry) && !canRelease.test(entry.holder()))
                        .findFirst()
                        .or(() -> explicitClaims.findConflicts(claim).findFirst())
                        .or(() -> allocatedClaims.findConflicts(claim).findFirst())
                        .stream())
                .findFirst();
    }

    void spillTables(int expectedSpillCount) {
        explicitClaims.table().spillChanges(storage.maxRowsInMemory(), expectedSpillCount);
        allocatedClaims.table().spillChanges(storage.maxRowsInMemory(), expectedSpillCount);
    }
}
