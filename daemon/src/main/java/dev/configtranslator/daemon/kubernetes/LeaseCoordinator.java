package dev.configtranslator.daemon.kubernetes;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ticker;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import dev.configtranslator.daemon.loop.Job;
import dev.configtranslator.daemon.loop.JobRunner;
import dev.configtranslator.daemon.loop.ReplicaCoordinator;
import dev.configtranslator.daemon.loop.ShardAssignment;
import dev.configtranslator.daemon.run.Daemon;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.manifest.DnsNames;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;

/** Maintains this replica's membership among the replicas of one device-configs branch, and its shard Leases. */
public final class LeaseCoordinator implements ReplicaCoordinator, Job {
    public static final Duration MIN_LEASE_DURATION = Duration.ofSeconds(3);
    private static final int POLLS_PER_LEASE_DURATION = 8;

    private final LeaseClient leaseClient;
    private final Replica replica;
    private final KubernetesConnection connection;
    private final Daemon daemon;
    private final Map<Notification, LeaseNotifier> notifiers;
    private final List<ShardedJob> shardedJobs = new ArrayList<>();
    private final JobRunner leaseRunner;
    private long membershipRenewalNanos;

    private record ShardedJob(
            String jobName,
            LeaseClient.Role role,
            LeaseShardAssignment assignment,
            String peerGroup,
            ReplicaFailureBackoff backoff) {}

    /**
     * {@code branchKey} is any string that identifies the device-configs branch and directory; {@code hostName} is the
     * human-readable prefix of the replica name.
     */
    public LeaseCoordinator(
            KubernetesConnection connection,
            String branchKey,
            String hostName,
            Duration leaseDuration,
            Daemon daemon,
            Ticker ticker) {
        leaseClient = new LeaseClient(
                connection, DnsNames.computeDigest(branchKey), leaseDuration, ticker, daemon.getClock());
        replica = new Replica(
                hostName + "-" + DnsNames.computeDigest(UUID.randomUUID().toString()),
                leaseDuration,
                ticker,
                daemon.getLog(),
                this::triggerLeaseUpdate);
        this.connection = connection;
        this.daemon = daemon;
        notifiers = Maps.toMap(
                List.of(Notification.values()),
                notification -> new LeaseNotifier(leaseClient, notification.getStoredName(), replica));
        leaseRunner = daemon.addJob("leases", this, leaseDuration.dividedBy(POLLS_PER_LEASE_DURATION));
    }

    private void triggerLeaseUpdate() {
        leaseRunner.triggerRun();
    }

    @Override
    public void notifyPeers(Notification notification) {
        requireNonNull(notifiers.get(notification)).notifyPeers();
    }

    @Override
    public void setListener(Notification notification, Runnable action) {
        requireNonNull(notifiers.get(notification)).setListener(action);
    }

    /** Uses one Lease for the translator instance, held by the first replica that acquires it. */
    @Override
    public ShardAssignment registerTranslatorJob(String jobName, String instance) {
        return registerShardedJob(jobName, LeaseClient.Role.TRANSLATOR, Set.of(instance));
    }

    /** Uses one Lease per zone, distributed over the replicas that are configured with the same {@code zones}. */
    @Override
    public ShardAssignment registerZoneJob(String jobName, Set<String> zones) {
        return registerShardedJob(jobName, LeaseClient.Role.ZONE, zones);
    }

    private LeaseShardAssignment registerShardedJob(String jobName, LeaseClient.Role role, Set<String> shards) {
        var assignment = new LeaseShardAssignment(
                leaseClient,
                role,
                shard -> shards.isEmpty() || shards.contains(shard),
                replica,
                () -> notifyPeers(Notification.LEASE_LOST),
                daemon.getMeterRegistry());
        shardedJobs.add(new ShardedJob(
                jobName,
                role,
                assignment,
                String.join(",", new TreeSet<>(shards)),
                new ReplicaFailureBackoff(replica.leaseDuration())));
        return assignment;
    }

    @Override
    public boolean usesBackoff() {
        return false;
    }

    @Override
    public Outcome run(boolean triggered) {
        try {
            ListMultimap<LeaseClient.Role, LeaseClient.LeaseEntry> leasesByRole = leaseClient.listLeases();
            List<LeaseClient.LeaseEntry> membershipLeases = leasesByRole.get(LeaseClient.Role.REPLICA);
            for (ShardedJob job : shardedJobs) {
                JobRunner runner = daemon.getRunner(job.jobName);
                // A misconfigured pod must not take shards from healthy replicas.
                boolean healthy = runner.isHealthy();
                boolean inBackoff = job.backoff.updateAndCheckActive(
                        runner.hasSucceeded() && !healthy,
                        Duration.ofNanos(replica.ticker().read()));
                Set<String> peers = job.role == LeaseClient.Role.ZONE
                        ? findPeers(membershipLeases, job.peerGroup)
                        : new HashSet<>();
                if (healthy) {
                    peers.add(replica.name());
                }
                job.assignment.rebalanceLeases(
                        leasesByRole.get(job.role), peers, healthy && inBackoff, runner::triggerRun);
                if (job.role == LeaseClient.Role.ZONE) {
                    if (healthy && !inBackoff) {
                        renewMembershipLease(membershipLeases, job.peerGroup);
                    } else {
                        deleteMembershipLease(membershipLeases);
                    }
                }
            }

            notifiers
                    .values()
                    .forEach(notifier ->
                            notifier.exchangeNotifications(leasesByRole.get(LeaseClient.Role.NOTIFICATION)));
            membershipLeases.stream()
                    .filter(entry -> entry.isFree() && !isHeldByThisReplica(entry))
                    .forEach(leaseClient::deleteLease);
            leaseClient.watchLeases(this::triggerLeaseUpdate);
            return Outcome.DONE;
        } catch (KubernetesClientException e) {
            throw new EnvironmentException("cannot update the Leases: " + connection.describeFailure(e));
        }
    }

    private boolean isHeldByThisReplica(LeaseClient.LeaseEntry entry) {
        return entry.isHeldBy(replica.name());
    }

    /** Returns the other live replicas that are configured with the same zones. */
    private Set<String> findPeers(List<LeaseClient.LeaseEntry> membershipLeases, String peerGroup) {
        return membershipLeases.stream()
                .filter(entry -> !entry.isFree()
                        && !isHeldByThisReplica(entry)
                        && entry.subject().equals(peerGroup))
                .map(entry -> requireNonNull(entry.holder()))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private void deleteMembershipLease(List<LeaseClient.LeaseEntry> membershipLeases) {
        membershipLeases.stream().filter(this::isHeldByThisReplica).forEach(leaseClient::deleteLease);
    }

    private void renewMembershipLease(List<LeaseClient.LeaseEntry> membershipLeases, String peerGroup) {
        Optional<LeaseClient.LeaseEntry> ownLease =
                membershipLeases.stream().filter(this::isHeldByThisReplica).findAny();
        if (ownLease.isEmpty()
                ? leaseClient.createLease(LeaseClient.Role.REPLICA, replica.name(), peerGroup, replica.name())
                : replica.isRenewalDue(membershipRenewalNanos)
                        && leaseClient.updateHolder(ownLease.get(), replica.name())) {
            membershipRenewalNanos = replica.ticker().read();
        }
    }

    /** Releases all Leases, so that peers need not wait for them to expire. */
    @Override
    public void onShutdown() {
        try {
            ListMultimap<LeaseClient.Role, LeaseClient.LeaseEntry> leasesByRole = leaseClient.listLeases();
            shardedJobs.forEach(job -> job.assignment.releaseAllLeases(leasesByRole.get(job.role)));
            notifiers
                    .values()
                    .forEach(notifier ->
                            notifier.exchangeNotifications(leasesByRole.get(LeaseClient.Role.NOTIFICATION)));
            deleteMembershipLease(leasesByRole.get(LeaseClient.Role.REPLICA));
        } catch (KubernetesClientException e) {
            replica.log().warning("cannot release the Leases, so they will expire: " + connection.describeFailure(e));
        }
    }
}
