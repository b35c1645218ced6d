package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ResourceId;

/** Identifies one version of a Config, and the service that it belongs to. */
public record ConfigRef(ConfigKey key, ResourceId service, ConfigVersion version) {
    static ConfigRef of(BoundConfig config) {
        return new ConfigRef(config.key(), config.service(), config.version());
    }

    public ConfigRef withoutSecrets() {
        return new ConfigRef(key, service, version.withoutSecrets());
    }
}
