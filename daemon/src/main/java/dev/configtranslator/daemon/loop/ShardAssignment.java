package dev.configtranslator.daemon.loop;

import java.util.Set;

/**
 * The shards of a job that are assigned to this replica. This only distributes load: two replicas can safely process
 * one shard concurrently.
 */
public interface ShardAssignment {
    /** The assignment of a standalone process. */
    ShardAssignment ALL_SHARDS = () -> _ -> true;

    /** Starts a run. No shard of the returned scope is released to a peer until the scope is closed. */
    ShardScope openScope();

    /** The shards of one run. */
    interface ShardScope extends AutoCloseable {
        /** Becomes false during the run if peers may consider the Lease of {@code shard} expired. */
        boolean holdsShard(String shard);

        /** Returns whether another replica may have held one of the shards since the last run. */
        default boolean isTakeover() {
            return false;
        }

        /** Reports all existing shards, whichever replica holds them. */
        default void reportShards(Set<String> shards) {}

        @Override
        default void close() {}
    }
}
