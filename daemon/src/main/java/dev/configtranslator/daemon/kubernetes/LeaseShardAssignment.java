package dev.configtranslator.daemon.kubernetes;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.configtranslator.daemon.loop.ShardAssignment;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The Leases of one role that this replica holds. The Lease counts of peers differ by at most one. */
final class LeaseShardAssignment implements ShardAssignment {
    private final LeaseClient leaseClient;
    private final LeaseClient.Role role;
    private final Predicate<String> shardFilter;
    private final Replica replica;
    private final Runnable onLeaseLost;
    /** The ticker value read before the last successful renewal request, by shard. */
    private final Map<String, Long> renewalNanosByShard = new ConcurrentHashMap<>();

    private final Set<String> shardsToPublish = ConcurrentHashMap.newKeySet();
    private volatile Set<String> knownShards = Set.of();
    private final AtomicInteger vacantLeaseGauge = new AtomicInteger();
    private Set<String> surplusShards = Set.of();
    private Set<String> obsoleteShards = Set.of();
    private Set<String> activeShards = Set.of();
    private Set<String> shardsWithoutLease = Set.of();
    private boolean takeoverPending;

    /** {@code onLeaseLost} is called at the end of a run during which one of its Leases became invalid. */
    LeaseShardAssignment(
            LeaseClient leaseClient,
            LeaseClient.Role role,
            Predicate<String> shardFilter,
            Replica replica,
            Runnable onLeaseLost,
            MeterRegistry meterRegistry) {
        this.onLeaseLost = onLeaseLost;
        this.leaseClient = leaseClient;
        this.role = role;
        this.shardFilter = shardFilter;
        this.replica = replica;
        Tags tags = Tags.of("role", getRoleLabel());
        meterRegistry.gauge(
                "config_translator.held_leases",
                tags,
                this,
                assignment -> assignment.getHeldShards().size());
        meterRegistry.gauge("config_translator.vacant_leases", tags, vacantLeaseGauge);
    }

    private String getRoleLabel() {
        return role.getStoredName();
    }

    /** A Lease is valid locally for 2/3 of {@code leaseDuration}, so work stops before peers see it expire. */
    private boolean isLeaseValid(String shard) {
        Long renewalNanos = renewalNanosByShard.get(shard);
        return renewalNanos != null
                && replica.ticker().read() - renewalNanos
                        < replica.leaseDuration().toNanos() * 2 / 3;
    }

    private Set<String> getHeldShards() {
        return renewalNanosByShard.keySet().stream().filter(this::isLeaseValid).collect(Collectors.toSet());
    }

    @Override
    public synchronized ShardScope openScope() {
        Set<String> shards = Set.copyOf(Sets.difference(getHeldShards(), surplusShards));
        boolean newlyAcquired = takeoverPending;
        takeoverPending = false;
        activeShards = shards;
        return new ShardScope() {
            @Override
            public boolean holdsShard(String shard) {
                return shards.contains(shard) && isLeaseValid(shard);
            }

            @Override
            public boolean isTakeover() {
                return newlyAcquired;
            }

            @Override
            public void reportShards(Set<String> allShards) {
                boolean shardsChanged = !allShards.equals(knownShards);
                knownShards = allShards;
                // Leases are created for these shards, so that peers discover them too.
                allShards.stream().filter(shardFilter).forEach(shardsToPublish::add);
                // Only the holder deletes a shard's Lease, based on a Git snapshot that was read after it acquired the
                // Lease.
                synchronized (LeaseShardAssignment.this) {
                    obsoleteShards = Set.copyOf(Sets.difference(shards, allShards));
                }
                if (shardsChanged) {
                    replica.leaseUpdateTrigger().run();
                }
            }

            @Override
            public void close() {
                if (!shards.stream().allMatch(this::holdsShard)) {
                    onLeaseLost.run();
                }
                synchronized (LeaseShardAssignment.this) {
                    activeShards = Set.of();
                    if (!surplusShards.isEmpty()) {
                        replica.leaseUpdateTrigger().run();
                    }
                }
            }
        };
    }

    /**
     * Renews, releases and acquires Leases.
     *
     * @param fallbackOnly whether to acquire only Leases that no other replica acquires
     * @param onChange called when the job must run again
     */
    void rebalanceLeases(
            List<LeaseClient.LeaseEntry> listedLeases, Set<String> peers, boolean fallbackOnly, Runnable onChange) {
        Map<String, LeaseClient.LeaseEntry> leasesByShard = new TreeMap<>();
        listedLeases.stream()
                .filter(entry -> shardFilter.test(entry.subject()))
                .forEach(entry -> leasesByShard.put(entry.subject(), entry));
        Map<String, LeaseClient.LeaseEntry> ownedLeases =
                Maps.filterValues(leasesByShard, entry -> entry.isHeldBy(replica.name()));
        for (String shard : Set.copyOf(Sets.difference(renewalNanosByShard.keySet(), ownedLeases.keySet()))) {
            renewalNanosByShard.remove(shard);
            replica.log().warning("lost a Lease", getRoleLabel(), shard);
            onChange.run();
        }
        List<LeaseClient.LeaseEntry> freeLeases = leasesByShard.values().stream()
                .filter(entry -> (fallbackOnly ? entry.isAbandoned() : entry.isFree())
                        && !ownedLeases.containsKey(entry.subject()))
                .toList();
        // Includes shards that this replica does not serve, because all replicas that serve them may be down.
        var vacantShards = new HashSet<>(knownShards);
        listedLeases.stream()
                .filter(entry -> !entry.isFree())
                .map(LeaseClient.LeaseEntry::subject)
                .forEach(vacantShards::remove);
        vacantLeaseGauge.set(vacantShards.size());
        int quota = fallbackOnly
                ? ownedLeases.size() + freeLeases.size()
                : computeQuota(
                        replica.name(),
                        peers,
                        leasesByShard.values().stream()
                                .filter(entry -> !freeLeases.contains(entry))
                                .map(entry -> requireNonNull(entry.holder()))
                                .toList(),
                        freeLeases.size());
        Set<String> excessShards = ownedLeases.keySet().stream().skip(quota).collect(Collectors.toSet());
        synchronized (this) {
            // A run may have skipped a surplus shard that this replica now keeps.
            if (!excessShards.containsAll(Sets.intersection(surplusShards, ownedLeases.keySet()))) {
                onChange.run();
            }
            surplusShards = excessShards;
        }
        ownedLeases.values().forEach(entry -> renewOrReleaseLease(entry, onChange));
        int remainingQuota = quota - ownedLeases.size();
        for (Iterator<LeaseClient.LeaseEntry> iterator = freeLeases.iterator();
                remainingQuota > 0 && iterator.hasNext(); ) {
            remainingQuota -= acquireOrRenewLease(iterator.next(), onChange) ? 1 : 0;
        }
        // Only a new read of Git can distinguish a manually deleted Lease from that of an obsolete shard.
        Set<String> currentShardsWithoutLease = Set.copyOf(Sets.filter(
                knownShards,
                shard -> shardFilter.test(shard)
                        && !leasesByShard.containsKey(shard)
                        && !shardsToPublish.contains(shard)));
        if (!shardsWithoutLease.containsAll(currentShardsWithoutLease)) {
            onChange.run();
        }
        shardsWithoutLease = currentShardsWithoutLease;
        for (String shard : Set.copyOf(shardsToPublish)) {
            if (!leasesByShard.containsKey(shard)) {
                leaseClient.createLease(role, shard, shard, null);
                replica.leaseUpdateTrigger().run();
            }
            shardsToPublish.remove(shard);
        }
    }

    /**
     * Returns the number of Leases that {@code replica} should hold. The remainder goes to the peers that hold the
     * most, which minimizes transfers.
     *
     * @param holders the holder of each Lease that is not free. Leases held by a non-peer are not distributed.
     */
    static int computeQuota(String replica, Set<String> peers, List<String> holders, int freeLeaseCount) {
        if (!peers.contains(replica)) {
            return 0;
        }
        Multiset<String> leaseCounts = HashMultiset.create(holders);
        int leaseCount =
                freeLeaseCount + peers.stream().mapToInt(leaseCounts::count).sum();
        int rank = peers.stream()
                .sorted(Comparator.comparingInt((String peer) -> -leaseCounts.count(peer))
                        .thenComparing(Comparator.naturalOrder()))
                .toList()
                .indexOf(replica);
        return leaseCount / peers.size() + (rank < leaseCount % peers.size() ? 1 : 0);
    }

    private void renewOrReleaseLease(LeaseClient.LeaseEntry entry, Runnable onChange) {
        String shard = entry.subject();
        boolean isObsolete;
        boolean shouldRelease;
        synchronized (this) {
            isObsolete = obsoleteShards.contains(shard);
            shouldRelease = (isObsolete || surplusShards.contains(shard)) && !activeShards.contains(shard);
            if (shouldRelease) {
                renewalNanosByShard.remove(shard);
                obsoleteShards = Set.copyOf(Sets.difference(obsoleteShards, Set.of(shard)));
            }
        }
        if (!shouldRelease) {
            Long renewalNanos = renewalNanosByShard.get(shard);
            if (renewalNanos == null || replica.isRenewalDue(renewalNanos)) {
                acquireOrRenewLease(entry, onChange);
            }
        } else if (isObsolete ? leaseClient.deleteLease(entry) : leaseClient.updateHolder(entry, null)) {
            replica.log().info("released a Lease", getRoleLabel(), shard);
            onChange.run();
        }
    }

    private boolean acquireOrRenewLease(LeaseClient.LeaseEntry entry, Runnable onChange) {
        long requestStartNanos = replica.ticker().read();
        if (!leaseClient.updateHolder(entry, replica.name())) {
            return false;
        }
        boolean newlyAcquired;
        synchronized (this) {
            newlyAcquired = !isLeaseValid(entry.subject());
            takeoverPending |= newlyAcquired;
            renewalNanosByShard.put(entry.subject(), requestStartNanos);
        }
        if (newlyAcquired) {
            replica.log().info("acquired a Lease", getRoleLabel(), entry.subject());
            onChange.run();
        }
        return true;
    }

    void releaseAllLeases(List<LeaseClient.LeaseEntry> listedLeases) {
        renewalNanosByShard.clear();
        listedLeases.stream()
                .filter(entry -> entry.isHeldBy(replica.name()))
                .forEach(entry -> leaseClient.updateHolder(entry, null));
    }
}
