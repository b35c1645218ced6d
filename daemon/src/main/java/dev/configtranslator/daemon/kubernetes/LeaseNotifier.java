package dev.configtranslator.daemon.kubernetes;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Notifies the other replicas through a Lease whose holder changes with each notification. A notification is retried
 * until its write succeeds.
 */
final class LeaseNotifier {
    private final LeaseClient leaseClient;
    private final String name;
    private final Replica replica;
    private final AtomicLong requestedSequence = new AtomicLong();
    private long deliveredSequence;
    private @Nullable String lastObservedHolder;
    private Runnable listener = () -> {};

    LeaseNotifier(LeaseClient leaseClient, String name, Replica replica) {
        this.leaseClient = leaseClient;
        this.name = name;
        this.replica = replica;
    }

    void notifyPeers() {
        requestedSequence.incrementAndGet();
        replica.leaseUpdateTrigger().run();
    }

    void setListener(Runnable action) {
        listener = action;
    }

    void exchangeNotifications(List<LeaseClient.LeaseEntry> listedLeases) {
        Optional<LeaseClient.LeaseEntry> entry = listedLeases.stream()
                .filter(candidate -> candidate.subject().equals(name))
                .findAny();
        String currentHolder = entry.map(LeaseClient.LeaseEntry::holder).orElse(null);
        if (!Objects.equals(currentHolder, lastObservedHolder)) {
            lastObservedHolder = currentHolder;
            listener.run();
        }
        long sequence = requestedSequence.get();
        String newHolder = replica.name() + "/" + sequence;
        if (sequence > deliveredSequence
                && entry.map(lease -> leaseClient.updateHolder(lease, newHolder))
                        .orElseGet(
                                () -> leaseClient.createLease(LeaseClient.Role.NOTIFICATION, name, name, newHolder))) {
            deliveredSequence = sequence;
            lastObservedHolder = newHolder;
        }
    }
}
