package dev.configtranslator.daemon.loop;

import dev.configtranslator.model.format.StoredEnum;
import java.util.Set;

/** Coordinates the replicas that share one device-configs branch. The default methods implement a single replica. */
public interface ReplicaCoordinator {
    ReplicaCoordinator STANDALONE = new ReplicaCoordinator() {};

    /** A notification to the other replicas. */
    enum Notification implements StoredEnum {
        /** The services repository may have changed. */
        SERVICES_CHANGED("services"),
        /** A translation has been pushed. */
        OUTPUT_PUSHED("output"),
        /** A run continued after its zone's Lease became invalid, so a device may have received a late transaction. */
        LEASE_LOST("status");
        private final String storedName;

        Notification(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
    }

    /** Returns the shard assignment of job {@code jobName}, whose only shard is {@code instance}. */
    default ShardAssignment registerTranslatorJob(String jobName, String instance) {
        return ShardAssignment.ALL_SHARDS;
    }

    /**
     * Returns the shard assignment of job {@code jobName}, whose shards are {@code zones}. An empty set means all
     * zones.
     */
    default ShardAssignment registerZoneJob(String jobName, Set<String> zones) {
        return ShardAssignment.ALL_SHARDS;
    }

    default void notifyPeers(Notification notification) {}

    /** Must be called before the daemon starts. */
    default void setListener(Notification notification, Runnable action) {}
}
