package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.manifest.DeviceId;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** The immutable content of a {@link StatusStore} after one commit. Each part is read only when it is requested. */
public interface StatusSnapshot {
    /** Returns the id of the commit, or empty before the first commit. */
    Optional<String> findId();

    default boolean exists() {
        return findId().isPresent();
    }

    SortedMap<DeviceId, DeviceRecord> readRecords();

    @Nullable
    DeviceRecord findRecord(DeviceId id);

    /** Returns a value that changes with each write of the record, without reading it. Empty if there is no record. */
    Optional<String> findRecordHash(DeviceId id);

    PauseState readPauses();

    RolloutState readRolloutState();

    /** Returns a value that changes with the rollout state, without reading it. Empty if none was ever stored. */
    Optional<String> findRolloutStateHash();

    default boolean hasSameRolloutState(StatusSnapshot other) {
        return findRolloutStateHash().equals(other.findRolloutStateHash());
    }
}
