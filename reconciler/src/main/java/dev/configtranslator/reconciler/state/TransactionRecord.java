package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.manifest.TransactionId;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SecretRef;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.ConfigRef;
import dev.configtranslator.reconciler.plan.LeafDiff;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A transaction in the audit log. It can be read without a schema.
 *
 * @param commit the device-configs commit that the reconciler applied
 */
public record TransactionRecord(TransactionId id, Instant timestamp, String commit, List<ConfigChange> configChanges) {
    /**
     * Above this number of differences, the leaves of a new Config are omitted, because they would double the data that
     * an initial sync pushes.
     */
    private static final int MAX_INLINE_DIFFERENCES = 1000;

    /**
     * The changes for one Config. {@code leaves} is empty if they are exactly the values of {@code config}, all
     * new.
     *
     * @param config without secret versions; null for the deletion of retained paths
     */
    public record ConfigChange(@Nullable ConfigRef config, ConfigDiff.Reason reason, List<Leaf> leaves) {}

    /** One changed leaf. A null value means absent. */
    public record Leaf(
            String path,
            @Nullable DocumentNode before,
            @Nullable DocumentNode after) {
        public static Leaf of(LeafDiff difference) {
            return new Leaf(
                    SecretRef.formatReferences(difference.path().toString()),
                    toRedactedDocument(difference.before()),
                    toRedactedDocument(difference.after()));
        }

        private static @Nullable DocumentNode toRedactedDocument(@Nullable LeafValue value) {
            return value == null
                    ? null
                    : value.isSecret()
                            ? Scalar.of(SecretRef.of((LeafValue.Atom) value).toDisplayText())
                            : value.toDoc();
        }
    }

    public static TransactionRecord of(
            TransactionId id, Instant timestamp, String commit, List<ConfigDiff> configDiffs) {
        boolean isLarge = ConfigDiff.countDifferences(configDiffs) > MAX_INLINE_DIFFERENCES;
        return new TransactionRecord(
                id,
                timestamp,
                commit,
                configDiffs.stream()
                        .map(configDiff -> new ConfigChange(
                                configDiff.config() == null
                                        ? null
                                        : configDiff.config().withoutSecrets(),
                                configDiff.reason(),
                                isLarge
                                                && configDiff.reason() == ConfigDiff.Reason.ADDED
                                                && configDiff.differences().stream()
                                                        .allMatch(difference -> difference.before() == null)
                                        ? List.of()
                                        : configDiff.getLeafDiffs().stream()
                                                .map(Leaf::of)
                                                .toList()))
                        .toList());
    }
}
