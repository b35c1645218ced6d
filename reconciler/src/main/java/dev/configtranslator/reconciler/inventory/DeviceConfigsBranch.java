package dev.configtranslator.reconciler.inventory;

import java.util.List;
import java.util.Optional;

/** The device-configs branch and its history. Thread-safe. */
public interface DeviceConfigsBranch {
    String getName();

    /** Returns the directory that contains the manifests. */
    String getRootDirectory();

    /** Returns empty if the commit is unknown, as after the history was rewritten. */
    Optional<DeviceConfigsCommit> findCommit(String id);

    /** Returns the commits reachable from {@code newer} but not from {@code older}, newest first. */
    List<DeviceConfigsCommit> getCommitsBetween(DeviceConfigsCommit older, DeviceConfigsCommit newer);

    /** Returns whether {@code older} is {@code newer} or one of its ancestors. */
    boolean isAncestor(DeviceConfigsCommit older, DeviceConfigsCommit newer);
}
