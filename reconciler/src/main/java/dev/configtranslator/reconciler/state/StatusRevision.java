package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.manifest.DeviceId;
import java.time.Instant;
import java.util.List;

/** One commit in the history of a {@link StatusStore}. */
public interface StatusRevision {
    StatusSnapshot getSnapshot();

    /** Returns the snapshot before this commit. For the first commit, it is empty and does not exist. */
    StatusSnapshot getParent();

    Instant getTime();

    StatusOperation getOperation();

    /** Returns the devices whose record this commit deleted. */
    List<DeviceId> findRemovedDevices();

    /** Returns the entry that this commit wrote for the device, or {@link AuditLogEntry#EMPTY}. */
    AuditLogEntry readAuditLogEntry(DeviceId id);
}
