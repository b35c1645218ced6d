package dev.configtranslator.core.state;

import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.model.manifest.ManifestPath;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A reference to one of a resource's manifests in the device-configs repository.
 *
 * @param translator the translator that rendered it; null for a pass-through manifest
 */
public record ManifestRef(
        ManifestPath path, Type type, @Nullable TranslatorId translator) {

    /**
     * Guards count Configs and zone objects. A spread manifest is generated for each matching Node or zone, so it does
     * not block the removal of a Node.
     */
    public enum Type implements StoredEnum {
        CONFIG("config"),
        CONFIG_SET_MEMBER("spread_config"),
        ZONE_OBJECT("zone_object"),
        OTHER("other"),
        ZONE_WIDE_OBJECT("spread_other");
        private final String storedName;

        Type(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
    }

    public String getKey() {
        return path.getKey();
    }

    public boolean isConfig() {
        return type == Type.CONFIG || type == Type.CONFIG_SET_MEMBER;
    }

    public boolean isSpread() {
        return type == Type.CONFIG_SET_MEMBER || type == Type.ZONE_WIDE_OBJECT;
    }

    public ManifestRef withZone(String zone) {
        return new ManifestRef(path.withZone(zone), type, translator);
    }

    Mapping toDocument() {
        return DocumentNodes.createMapping(
                "path", path.toPath(), "type", type.getStoredName(), "by", Objects.toString(translator, ""));
    }

    static ManifestRef of(Mapping document) {
        ManifestPath path = ManifestPath.parse(document.getText("path"));
        if (path == null) {
            throw document.createInvalidValueError("path", "the path of a manifest");
        }
        String directory = document.getText("by");
        return new ManifestRef(
                path, document.getEnum("type", Type.class), directory.isEmpty() ? null : new TranslatorId(directory));
    }
}
