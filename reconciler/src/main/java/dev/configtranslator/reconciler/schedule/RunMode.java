package dev.configtranslator.reconciler.schedule;

/**
 * Selects the devices of a run's first pass. Later passes select only the devices whose desired state has changed
 * since.
 */
public enum RunMode {
    /** A command that reads and repairs every device. */
    ALL,
    /** A command that contacts the devices that have pending changes, or that failed at the current commit. */
    PENDING,
    /** A daemon's periodic run over every device, regardless of backoff. */
    RESYNC,
    /** A daemon's run over the devices that have pending changes. */
    CHANGES;

    /** Whether it is an error that the selected zones have no device. A daemon may start before they have any. */
    public boolean requiresZones() {
        return this == ALL || this == PENDING;
    }

    /** Whether a rollout that an earlier run halted fails this run too. */
    public boolean failsOnEarlierHalt() {
        return this != PENDING;
    }
}
