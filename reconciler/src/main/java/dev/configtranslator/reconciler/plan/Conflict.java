package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.error.Reason;

/** Why a path cannot be written: another Config or unmanaged configuration owns it. */
record Conflict(String message, Reason reason) {
    ConfigStatus toStatus(BoundConfig config) {
        return ConfigStatus.of(SyncStatus.CONFLICT, config, message, reason);
    }
}
