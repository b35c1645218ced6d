package dev.configtranslator.reconciler.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.DeviceFingerprint;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A device as declared by one commit of the device-configs repository.
 *
 * @param directories the directories that contain its manifests, in any zone
 * @param schemaSpecs a JSON array of the specs of the matching Schemas; null if its zone has no Schema
 * @param endpoint null if {@code error} explains why the device cannot be contacted
 */
public record InventoryEntry(
        String name,
        String zone,
        List<String> directories,
        @Nullable DeviceEndpoint endpoint,
        @Nullable String schemaSpecs,
        @Nullable String error) {
    /** Returns the device's manifests by key. */
    public SortedMap<ConfigKey, FileInfo> listManifests(DeviceConfigsCommit tip) {
        var files = new TreeMap<ConfigKey, FileInfo>();
        for (String directory : directories) {
            for (FileInfo file : tip.listFiles(directory)) {
                if (file.path().endsWith(".yaml")
                        && FileTree.getParentPath(file.path()).equals(directory)) {
                    files.putIfAbsent(ConfigKey.ofManifestPath(file.path()), file);
                }
            }
        }
        return files;
    }

    public DeviceFingerprint toFingerprint() {
        return endpoint == null ? DeviceFingerprint.ofName(name) : endpoint.toFingerprint(name);
    }

    /** Returns a hash that changes when any of the device's manifests changes. */
    public String computeFingerprint(DeviceConfigsCommit tip) {
        return Hashing.sha256()
                .hashString(directories.stream().map(tip::getDirectoryHash).collect(Collectors.joining()), UTF_8)
                .toString();
    }
}
