package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.Format1TextCodec;
import dev.configtranslator.model.manifest.ReasonCodec;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The status of a Config that is not in sync. {@code version} is the desired version, or empty for a removal. */
public record ConfigStatus(
        SyncStatus syncStatus,
        ResourceId service,
        Optional<ConfigVersion> version,
        String message,
        @Nullable Reason reason) {
    public static ConfigStatus of(SyncStatus syncStatus, BoundConfig config, String message, Reason reason) {
        return new ConfigStatus(
                syncStatus,
                config.service(),
                Optional.of(config.version()),
                MessageFormatter.toSingleLine(message),
                reason);
    }
    /** Returns {@code version} without its secret versions, for comparison with the versions in a commit. */
    public Optional<ConfigVersion> getManifestVersion() {
        return version.map(ConfigVersion::withoutSecrets);
    }

    /** Whether this is the same status as {@code stored}, regardless of wording. */
    public boolean matchesStored(ConfigStatus stored) {
        return syncStatus == stored.syncStatus
                && service.equals(stored.service)
                && version.equals(stored.version)
                && ReasonCodec.matchesStored(reason, stored.reason, stored.message);
    }
    /**
     * Whether the Config with {@code configKey} causes this status. The reason is null only if release 0.1.0 stored it.
     */
    public boolean isRelatedTo(ConfigKey configKey) {
        return reason == null
                ? Format1TextCodec.mentionsConfig(message, configKey.text())
                : reason.relatedKeys().contains(configKey.text());
    }
}
