package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.manifest.DeviceId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of one commit to a {@link StatusStore}.
 *
 * @param rolloutState null to leave it unchanged, as is {@code pauses}
 * @param message describes the commit to people
 */
public record StatusChange(
        List<RecordChange> records,
        @Nullable RolloutState rolloutState,
        @Nullable PauseState pauses,
        StatusOperation operation,
        String message) {
    /**
     * Replaces {@code storedRecord}, which the base snapshot contains, with {@code newRecord}. Null means no record.
     */
    public record RecordChange(
            DeviceId id,
            @Nullable DeviceRecord storedRecord,
            @Nullable DeviceRecord newRecord,
            AuditLogEntry logEntry) {}
}
