package dev.configtranslator.git.repository;

import java.util.List;
import java.util.Optional;

/** The commits of one repository and their ancestry. */
public interface CommitHistory {
    /** Returns the commit with the hash {@code id}, if it is cached or can be fetched. */
    Optional<Snapshot> findSnapshot(String id);

    /** Returns the commits reachable from {@code tip} but not from {@code older}, newest first. */
    List<CommitMetadata> getCommitsBetween(Snapshot older, Snapshot tip);

    /** Returns whether {@code older} is {@code tip} or one of its ancestors. */
    default boolean isAncestor(Snapshot older, Snapshot tip) {
        return older.getId().equals(tip.getId())
                || getCommitsBetween(older, tip).stream()
                        .anyMatch(commit -> commit.parents().contains(older.getId()));
    }
}
