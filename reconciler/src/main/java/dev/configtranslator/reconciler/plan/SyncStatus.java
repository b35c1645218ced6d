package dev.configtranslator.reconciler.plan;

import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.model.format.StoredEnum;

/** The sync status of a Config or a device, ordered from best to worst. */
public enum SyncStatus implements StoredEnum {
    APPLIED("Applied"),
    RELEASED("Released"),
    PAUSED("Paused"),
    PENDING("Pending"),
    DRIFTED("Drifted"),
    BLOCKED("Held"),
    CONFLICT("Conflict"),
    FAILED("Failed"),
    UNREACHABLE("Unreachable");
    private final String storedName;

    SyncStatus(String storedName) {
        this.storedName = storedName;
    }

    @Override
    public String getStoredName() {
        return storedName;
    }

    /** Drift that a Config only reports, and work left to another reconciler, are not failures. */
    public boolean isFailure() {
        return compareTo(DRIFTED) > 0;
    }

    public String getLabel() {
        return storedName;
    }

    /** Returns the status of a device on which an operation failed with {@code failure}. */
    public static SyncStatus of(DeviceException failure) {
        return switch (failure.getKind()) {
            case UNREACHABLE, BUSY -> UNREACHABLE;
            default -> FAILED;
        };
    }
}
