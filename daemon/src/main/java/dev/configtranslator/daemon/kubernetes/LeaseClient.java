package dev.configtranslator.daemon.kubernetes;

import com.google.common.base.Strings;
import com.google.common.base.Ticker;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.model.manifest.DnsNames;
import dev.configtranslator.model.manifest.Manifest;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseList;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the Leases of the replicas that share one device-configs branch. A write succeeds only if the
 * Lease's resourceVersion is unchanged since it was listed. A Lease is expired once this process has observed no change
 * for its duration, so clocks need not be synchronized.
 */
final class LeaseClient {
    private static final String GROUP_LABEL = Manifest.DOMAIN + "/group";
    private static final String ROLE_LABEL = Manifest.DOMAIN + "/role";
    private static final String SUBJECT_ANNOTATION = Manifest.DOMAIN + "/subject";

    private final NonNamespaceOperation<Lease, LeaseList, Resource<Lease>> api;
    private final String group;
    private final Duration leaseDuration;
    private final Ticker ticker;
    private final InstantSource clock;
    private Map<String, ObservedVersion> observedVersions = Map.of();
    private long lastListNanos;
    private long watchStartNanos;
    private @Nullable SharedIndexInformer<Lease> informer;

    /** The purpose of a Lease. */
    enum Role implements StoredEnum {
        TRANSLATOR("translator"),
        ZONE("zone"),
        REPLICA("replica"),
        NOTIFICATION("bell");
        private final String storedName;

        Role(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
    }

    /**
     * One Lease at the time it was listed.
     *
     * @param holder null if the Lease has no holder
     * @param idleTime how long this process has observed the same resourceVersion
     */
    record LeaseEntry(String subject, @Nullable String holder, Duration idleTime, Lease lease) {
        private Duration getLeaseDuration() {
            return Duration.ofSeconds(Objects.requireNonNullElse(lease.getSpec().getLeaseDurationSeconds(), 0));
        }

        boolean isExpired() {
            return idleTime.compareTo(getLeaseDuration()) > 0;
        }

        /**
         * Returns whether the Lease has been free for half its duration, which indicates that no other replica will
         * acquire it.
         */
        boolean isAbandoned() {
            return idleTime.compareTo(
                            getLeaseDuration().dividedBy(2).plus(holder == null ? Duration.ZERO : getLeaseDuration()))
                    > 0;
        }

        boolean isHeldBy(String replicaName) {
            return replicaName.equals(holder);
        }

        boolean isFree() {
            return holder == null || isExpired();
        }
    }

    private record ObservedVersion(String version, long firstObservedNanos) {}

    /** {@code ticker} decides expiry. {@code clock} only supplies the timestamps that are written to a Lease. */
    LeaseClient(
            KubernetesConnection connection, String group, Duration leaseDuration, Ticker ticker, InstantSource clock) {
        api = connection.getClient().leases().inNamespace(connection.getClient().getNamespace());
        this.group = group;
        this.leaseDuration = leaseDuration;
        this.ticker = ticker;
        this.clock = clock;
    }

    ListMultimap<Role, LeaseEntry> listLeases() {
        List<Lease> leases = api.withLabel(GROUP_LABEL, group).list().getItems();
        long nowNanos = ticker.read();
        // If this process could not list the Leases, other replicas may have been unable to renew them, so idle times
        // restart.
        Map<String, ObservedVersion> previousObservations =
                nowNanos - lastListNanos > leaseDuration.toNanos() / 2 ? Map.of() : observedVersions;
        lastListNanos = nowNanos;
        observedVersions = new HashMap<>();
        ListMultimap<Role, LeaseEntry> entries = ArrayListMultimap.create();
        for (Lease lease : leases) {
            String version = lease.getMetadata().getResourceVersion();
            ObservedVersion previousObservation =
                    previousObservations.get(lease.getMetadata().getName());
            ObservedVersion observation =
                    previousObservation != null && previousObservation.version().equals(version)
                            ? previousObservation
                            : new ObservedVersion(version, nowNanos);
            observedVersions.put(lease.getMetadata().getName(), observation);

            var entry = new LeaseEntry(
                    lease.getMetadata().getAnnotations().getOrDefault(SUBJECT_ANNOTATION, ""),
                    getHolder(lease),
                    Duration.ofNanos(nowNanos - observation.firstObservedNanos()),
                    lease);
            StoredEnum.findConstant(Role.class, lease.getMetadata().getLabels().getOrDefault(ROLE_LABEL, ""))
                    .ifPresent(role -> entries.put(role, entry));
        }
        return entries;
    }

    private static @Nullable String getHolder(Lease lease) {
        return Strings.emptyToNull(lease.getSpec().getHolderIdentity());
    }

    /** {@code key} must be unique among the Leases of {@code role}. Returns false if the Lease already exists. */
    boolean createLease(Role role, String key, String subject, @Nullable String holder) {
        String label = role.getStoredName();
        Lease lease = new LeaseBuilder()
                .withNewMetadata()
                .withName("config-translator-" + group + "-" + label + "-" + DnsNames.toLabel(key))
                .withLabels(Map.of(GROUP_LABEL, group, ROLE_LABEL, label))
                .withAnnotations(Map.of(SUBJECT_ANNOTATION, subject))
                .endMetadata()
                .withNewSpec()
                .endSpec()
                .build();
        return tryWrite(() -> api.resource(withHolder(lease, holder)).create());
    }

    /**
     * Acquires or renews the Lease, or releases it if {@code holder} is null. Returns false on a concurrent
     * modification.
     */
    boolean updateHolder(LeaseEntry entry, @Nullable String holder) {
        return tryWrite(() -> api.resource(withHolder(entry.lease(), holder)).update());
    }

    boolean deleteLease(LeaseEntry entry) {
        return tryWrite(() -> api.resource(entry.lease())
                .lockResourceVersion(entry.lease().getMetadata().getResourceVersion())
                .delete());
    }

    private Lease withHolder(Lease lease, @Nullable String holder) {
        ZonedDateTime now = clock.instant().atZone(ZoneOffset.UTC);
        return new LeaseBuilder(lease)
                .editSpec()
                .withHolderIdentity(holder)
                .withLeaseDurationSeconds((int) leaseDuration.toSeconds())
                .withAcquireTime(
                        Objects.equals(getHolder(lease), holder)
                                ? lease.getSpec().getAcquireTime()
                                : now)
                .withRenewTime(now)
                .endSpec()
                .build();
    }

    private static boolean tryWrite(Runnable write) {
        try {
            write.run();
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_CONFLICT || e.getCode() == HttpURLConnection.HTTP_NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }

    /**
     * Calls {@code onChange} for every later change except a renewal. This only avoids waiting for the next listing.
     */
    void watchLeases(Runnable onChange) {
        // A new watch reports every Lease, so a rejected watch must not be restarted immediately.
        if (informer != null
                && (!informer.stopped().toCompletableFuture().isDone()
                        || lastListNanos - watchStartNanos < leaseDuration.toNanos())) {
            return;
        }
        watchStartNanos = lastListNanos;
        informer = api.withLabel(GROUP_LABEL, group).runnableInformer(0).addEventHandler(new ResourceEventHandler<>() {
            @Override
            public void onAdd(Lease lease) {
                onChange.run();
            }

            @Override
            public void onUpdate(Lease oldLease, Lease newLease) {
                if (!Objects.equals(getHolder(oldLease), getHolder(newLease))) {
                    onChange.run();
                }
            }

            @Override
            public void onDelete(Lease lease, boolean finalStateUnknown) {
                onChange.run();
            }
        });
        informer.start();
    }
}
