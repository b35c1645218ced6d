package dev.configtranslator.reconciler.state;

/**
 * All stored state of one device.
 *
 * @param revision increases with each write, so that a writer can detect a concurrent write
 */
public record DeviceRecord(
        int revision,
        DeviceIdentity identity,
        OwnershipRecord ownership,
        DeviceStatus status,
        DriftRepairHistory repairHistory,
        HealthRecord health) {

    public static DeviceRecord createInitial(DeviceIdentity identity) {
        return new DeviceRecord(
                0, identity, OwnershipRecord.NONE, DeviceStatus.NEW, DriftRepairHistory.NONE, HealthRecord.NONE);
    }

    public DeviceRecord withIdentity(DeviceIdentity newIdentity) {
        return new DeviceRecord(revision, newIdentity, ownership, status, repairHistory, health);
    }

    public DeviceRecord withOwnership(OwnershipRecord newOwnership) {
        return new DeviceRecord(revision, identity, newOwnership, status, repairHistory, health);
    }

    public DeviceRecord withStatus(DeviceStatus newStatus) {
        return new DeviceRecord(revision, identity, ownership, newStatus, repairHistory, health);
    }

    public DeviceRecord withRepairHistory(DriftRepairHistory newRepairHistory) {
        return new DeviceRecord(revision, identity, ownership, status, newRepairHistory, health);
    }

    public DeviceRecord withHealth(HealthRecord newHealth) {
        return new DeviceRecord(revision, identity, ownership, status, repairHistory, newHealth);
    }

    public DeviceRecord withRevisionAfter(DeviceRecord storedRecord) {
        return new DeviceRecord(storedRecord.revision + 1, identity, ownership, status, repairHistory, health);
    }
}
