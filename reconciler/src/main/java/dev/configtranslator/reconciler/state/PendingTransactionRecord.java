package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import java.time.Instant;
import java.util.Map;

/**
 * The stored form of a journaled transaction whose outcome is not recorded yet.
 *
 * @param configVersions the version of each Config that it applies, by key
 * @param writes the values that it writes, as RFC 7951 JSON from the root
 * @param observed whether a run has found that it was applied
 */
public record PendingTransactionRecord(
        Instant timestamp, Map<ConfigKey, ConfigVersion> configVersions, String writes, boolean observed) {
    public PendingTransactionRecord withObserved(boolean isObserved) {
        return new PendingTransactionRecord(timestamp, configVersions, writes, isObserved);
    }

    /** A transaction that only deletes cannot leave untracked configuration on the device. */
    public boolean isDeleteOnly() {
        return writes.equals("{}");
    }
}
