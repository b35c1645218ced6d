package dev.configtranslator.model.manifest;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.configtranslator.model.file.FileTree;

/** Identifies a Config, or another manifest, among those of one device, in the format {@code kind/name}. */
public record ConfigKey(@JsonValue String text) implements Comparable<ConfigKey> {
    /** The key of the Config that drains a device during a rollout. No manifest directory can have this name. */
    public static final ConfigKey DRAIN = new ConfigKey("@rollout/drain");

    /** Returns the key of the manifest at {@code path}, which must end in {@code kind/device/name.yaml}. */
    public static ConfigKey ofManifestPath(String path) {
        String fileName = FileTree.getFileName(path);
        return new ConfigKey(FileTree.getFileName(FileTree.getParentPath(FileTree.getParentPath(path))) + "/"
                + fileName.substring(0, fileName.length() - ".yaml".length()));
    }

    public String getName() {
        return FileTree.getFileName(text);
    }

    /** Returns whether the manifest was rendered from a Node, not from a service. */
    public boolean isInfra() {
        return text.startsWith(ManifestPath.INFRA + "/");
    }

    @Override
    public int compareTo(ConfigKey other) {
        return text.compareTo(other.text);
    }

    /** Returns the stored form. */
    @Override
    public String toString() {
        return text;
    }
}
