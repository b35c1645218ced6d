package dev.configtranslator.model.manifest;

import com.google.common.base.Splitter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The path of a manifest below the output directory: {@code zone/kind/device/name.yaml}. A zone-wide manifest has an
 * empty {@code device} and the path {@code zone/kind/name.yaml}.
 */
public record ManifestPath(String zone, String kind, String device, String name) {
    public static final String INFRA = "infra";

    private static final String EXTENSION = ".yaml";

    /** Returns null if {@code path} does not match the layout. */
    public static @Nullable ManifestPath parse(String path) {
        if (!path.endsWith(EXTENSION)) {
            return null;
        }
        List<String> segments = Splitter.on('/').splitToList(path.substring(0, path.length() - EXTENSION.length()));
        return switch (segments.size()) {
            case 3 -> new ManifestPath(segments.get(0), segments.get(1), "", segments.get(2));
            case 4 -> new ManifestPath(segments.get(0), segments.get(1), segments.get(2), segments.get(3));
            default -> null;
        };
    }

    public String toPath() {
        return zone + "/" + kind + "/" + (device.isEmpty() ? "" : device + "/") + name + EXTENSION;
    }

    /** Returns the manifest's identity. The key of a device's manifest does not change when the device changes zone. */
    public String getKey() {
        return (device.isEmpty() ? "@" + zone : device) + "/" + kind + "/" + name;
    }

    public ManifestPath withZone(String newZone) {
        return new ManifestPath(newZone, kind, device, name);
    }
}
