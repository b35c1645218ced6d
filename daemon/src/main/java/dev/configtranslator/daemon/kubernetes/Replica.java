package dev.configtranslator.daemon.kubernetes;

import com.google.common.base.Ticker;
import dev.configtranslator.daemon.log.EventLog;
import java.time.Duration;

/**
 * The identity and settings of this replica.
 *
 * @param name unique per process start, because a restarted process does not know which Leases its predecessor held
 * @param leaseDuration the duration of its Leases
 * @param ticker measures the age of a Lease, which a change of the system time must not affect
 * @param leaseUpdateTrigger triggers an immediate update of the Leases
 */
record Replica(String name, Duration leaseDuration, Ticker ticker, EventLog log, Runnable leaseUpdateTrigger) {
    /**
     * Returns whether a Lease renewed at {@code renewalNanos}, a value of {@code ticker}, must be renewed again.
     */
    boolean isRenewalDue(long renewalNanos) {
        return ticker.read() - renewalNanos > leaseDuration.toNanos() / 5;
    }
}
