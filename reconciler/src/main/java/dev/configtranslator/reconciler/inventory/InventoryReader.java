package dev.configtranslator.reconciler.inventory;

import com.github.benmanes.caffeine.cache.Cache;
import dev.configtranslator.device.api.DeviceEndpoint;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DiscoveryRule;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ManifestPath;
import dev.configtranslator.model.manifest.NameValidator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the devices of one commit in all zones, so that the reconciler of one zone can distinguish a moved device from
 * a removed one.
 */
public final class InventoryReader {
    private final Cache<String, Manifest> manifestCache;

    private final DeviceConfigsCommit tip;
    private final String rootDirectory;
    private final Map<String, List<Manifest>> manifestsByZone = new ConcurrentHashMap<>();

    private InventoryReader(DeviceConfigsCommit tip, String rootDirectory, Cache<String, Manifest> manifestCache) {
        this.manifestCache = manifestCache;
        this.tip = tip;
        this.rootDirectory = rootDirectory;
    }

    /** {@code manifestCache} holds parsed manifests by blob hash. */
    public static List<InventoryEntry> readInventory(
            DeviceConfigsCommit tip, String rootDirectory, Cache<String, Manifest> manifestCache) {
        var directories = new TreeMap<String, List<String>>();
        for (String zone : tip.listSubdirectories(rootDirectory)) {
            for (String kind : tip.listSubdirectories(rootDirectory + "/" + zone)) {
                String parent = rootDirectory + "/" + zone + "/" + kind;
                tip.listSubdirectories(parent).stream()
                        .filter(NameValidator::isSafe)
                        .forEach(deviceName -> directories
                                .computeIfAbsent(deviceName, _ -> new ArrayList<>())
                                .add(parent + "/" + deviceName));
            }
        }
        var reader = new InventoryReader(tip, rootDirectory, manifestCache);
        return List.copyOf(directories.entrySet()).parallelStream()
                .map(entry -> reader.readEntry(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Parses a manifest file, which must contain exactly one document. */
    static Manifest parseManifest(FileTree tree, FileInfo file) {
        List<DocumentNode> documents = YamlReader.read(tree.readText(file));
        if (documents.size() != 1) {
            throw new InputException(
                    "a manifest must contain exactly one document, but this file contains " + documents.size());
        }
        return Manifest.of(documents.getFirst());
    }

    private InventoryEntry readEntry(String name, List<String> directories) {
        // The DiscoveryRule is nearly always among the few infra files, so service manifests are parsed only if it is
        // not.
        List<String> sortedDirectories = directories.stream()
                .sorted(Comparator.comparing(directory ->
                        !FileTree.getFileName(FileTree.getParentPath(directory)).equals(ManifestPath.INFRA)))
                .toList();
        String zone = getZone(sortedDirectories.getFirst());
        try {
            for (String directory : sortedDirectories) {
                List<Manifest> manifests =
                        parseManifests(tip.listFiles(directory), directory.equals(sortedDirectories.getFirst()));
                List<Manifest> rules = manifests.stream()
                        .filter(manifest -> manifest.hasGroupAndKind(Manifest.INVENTORY_GROUP, DiscoveryRule.KIND))
                        .toList();
                if (rules.size() > 1) {
                    throw new InputException(directory + " contains " + rules.size() + " DiscoveryRules; keep one");
                }
                if (!rules.isEmpty()) {
                    DiscoveryRule rule = DiscoveryRule.of(rules.getFirst(), name);
                    return new InventoryEntry(
                            name,
                            getZone(directory),
                            sortedDirectories,
                            resolveEndpoint(rule, manifests, getZone(directory)),
                            selectSchemaSpecs(rule, getZone(directory)),
                            null);
                }
            }
            throw new InputException(
                    "no DiscoveryRule defines the device's address; add a translator for Node that renders one");
        } catch (InputException e) {
            return new InventoryEntry(name, zone, sortedDirectories, null, null, e.getMessage());
        }
    }

    private DeviceEndpoint resolveEndpoint(DiscoveryRule rule, List<Manifest> deviceManifests, String zone) {
        ConnectionProfile profile = rule.profile().isEmpty()
                ? ConnectionProfile.DEFAULT
                : findProfile(deviceManifests, rule)
                        .or(() -> findProfile(getZoneManifests(zone), rule))
                        .orElseThrow(() -> new InputException("its DiscoveryRule names the connectionProfile "
                                + MessageFormatter.quoteText(rule.profile()) + ", but neither the device nor zone "
                                + zone
                                + " has a " + ConnectionProfile.KIND + " of that name"));
        return new DeviceEndpoint(rule.address(), rule.hostName(), profile, rule.credentials(), rule.platform());
    }

    private List<Manifest> getZoneManifests(String zone) {
        return manifestsByZone.computeIfAbsent(
                zone,
                _ -> parseManifests(tip.listDirectFiles(rootDirectory + "/" + zone + "/" + ManifestPath.INFRA), true));
    }

    private @Nullable String selectSchemaSpecs(DiscoveryRule rule, String zone) {
        List<Mapping> zoneSpecs = getZoneManifests(zone).stream()
                .filter(manifest -> manifest.hasGroupAndKind(Manifest.INVENTORY_GROUP, "Schema"))
                .map(Manifest::getSpec)
                .toList();
        List<Mapping> matchingSpecs = zoneSpecs.stream()
                .filter(spec -> Stream.of("provider", "version")
                        .allMatch(key -> rule.schema().get(key) == null
                                || rule.schema().getText(key).equals(spec.getText(key, ""))))
                .toList();
        return zoneSpecs.isEmpty() ? null : Json.write(Sequence.of(matchingSpecs));
    }

    private static Optional<ConnectionProfile> findProfile(List<Manifest> manifests, DiscoveryRule rule) {
        return manifests.stream()
                .filter(manifest -> manifest.hasGroupAndKind(Manifest.INVENTORY_GROUP, ConnectionProfile.KIND)
                        && manifest.name().equals(rule.profile()))
                .findFirst()
                .map(ConnectionProfile::of);
    }

    /**
     * With {@code strict}, an invalid infra file is an error: it may be the connection profile, and the default profile
     * would connect to another port.
     */
    private List<Manifest> parseManifests(List<FileInfo> files, boolean strict) {
        var manifests = new ArrayList<Manifest>();
        for (FileInfo file : files) {
            try {
                if (file.path().endsWith(".yaml")) {
                    manifests.add(manifestCache.get(file.hash(), _ -> parseManifest(tip, file)));
                }
            } catch (InputException e) {
                if (strict && file.path().contains("/" + ManifestPath.INFRA + "/")) {
                    throw new InputException(file.path() + ":" + e.getLine() + ": " + e.getMessage());
                }
            }
        }
        return manifests;
    }

    private static String getZone(String deviceDirectory) {
        return FileTree.getFileName(FileTree.getParentPath(FileTree.getParentPath(deviceDirectory)));
    }
}
