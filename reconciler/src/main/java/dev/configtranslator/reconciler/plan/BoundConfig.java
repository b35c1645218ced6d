package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigSpec;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One version of a Config, resolved against the schema.
 *
 * @param key identifies the Config among those of its device
 * @param version the content hash, with the secret versions
 * @param errors the schema violations; if there are any, {@code valuesByPath} holds only the valid values
 */
public record BoundConfig(
        ConfigKey key,
        ConfigVersion version,
        ResourceId service,
        Rules rules,
        Map<DataPath, LeafValue> valuesByPath,
        List<String> errors) {
    /**
     * The options that control how a Config is applied.
     *
     * @param exclusiveLists the names of the lists whose entries the Config does not share
     */
    public record Rules(
            int priority,
            boolean orphan,
            boolean revertive,
            boolean overwrite,
            Set<String> exclusiveLists,
            Map<String, String> healthChecks) {
        public static Rules of(ConfigSpec spec) {
            return new Rules(
                    spec.priority(),
                    spec.orphan(),
                    spec.revertive(),
                    spec.overwrite(),
                    spec.exclusiveLists(),
                    spec.healthChecks());
        }
    }

    public boolean isValid() {
        return errors.isEmpty();
    }

    boolean isExclusive(DataPath path) {
        return path.getNode().kind() == SchemaNode.Kind.LIST
                && rules.exclusiveLists().contains(path.getNode().name());
    }

    public String getName() {
        return key.getName();
    }
}
