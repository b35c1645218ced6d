package dev.configtranslator.core.argocd;

import com.google.common.base.Utf8;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.YamlWriter;
import dev.configtranslator.model.manifest.DnsNames;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ManifestPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Records which Application holds each published object. The assignment never changes while the object exists, because
 * the previous Application would prune the object and SDCIO would delete it from the device.
 */
final class PublishedObjectIndex {
    private final AppOfApps apps;
    private final ApplicationCapacity capacity;
    private final TypedTableView<List<PublishedObject>> objectsByManifest;
    private final TypedTableView<String> manifestKeysByFile;
    /**
     * The objects withdrawn in this run, by file name, so that an object of another manifest with that file name is
     * assigned to the same Application.
     */
    private final ListMultimap<String, PublishedObject> withdrawnByFile = ArrayListMultimap.create();

    /** One published object. {@code bytes} is 0 if an earlier zone of the same cluster has already written the file. */
    record PublishedObject(String zone, Application application, String file, String name, int bytes) {
        boolean isConfig() {
            return file.startsWith("config_");
        }
    }

    /** An object to publish in the cluster of {@code zone}. */
    record DesiredObject(String zone, String kind, Manifest object, String text) {
        DesiredObject(String zone, String kind, Manifest object) {
            this(zone, kind, object, YamlWriter.write(object.body()));
        }

        int getByteCount() {
            return Utf8.encodedLength(text);
        }
    }

    PublishedObjectIndex(LsmTable table, AppOfApps apps, ApplicationCapacity capacity) {
        this.apps = apps;
        this.capacity = capacity;
        objectsByManifest = new TypedTableView<>(
                table,
                "manifest ",
                (_, document) -> document.getMappings("copies").stream()
                        .map(published -> new PublishedObject(
                                published.getText("zone"),
                                Application.of(published.getText("in")),
                                published.getText("file"),
                                published.getText("name"),
                                published.getInt("bytes", 0, Integer.MAX_VALUE)))
                        .toList(),
                publishedObjects -> DocumentNodes.createMapping(
                        "copies",
                        Lists.transform(
                                publishedObjects,
                                published -> DocumentNodes.createMapping(
                                        "zone",
                                        published.zone,
                                        "in",
                                        published.application.getDirectory(),
                                        "file",
                                        published.file,
                                        "name",
                                        published.name,
                                        "bytes",
                                        published.bytes))));
        manifestKeysByFile = new TypedTableView<>(
                table,
                "object ",
                (_, document) -> document.getText("of"),
                manifestKey -> DocumentNodes.createMapping("of", manifestKey));
    }

    Stream<String> streamManifestKeys(String prefix) {
        return objectsByManifest.stream(prefix).map(Map.Entry::getKey);
    }

    List<PublishedObject> getPublishedObjects(String manifestKey) {
        return Objects.requireNonNullElse(objectsByManifest.get(manifestKey), List.of());
    }

    /**
     * Deletes the objects of {@code manifestKey} and returns the deleted paths. Their capacity is not released until
     * {@link #releaseWithdrawnCapacity}.
     */
    List<String> withdrawObjects(String manifestKey) {
        List<PublishedObject> writtenObjects = removeObjects(manifestKey).stream()
                .filter(published -> published.bytes > 0)
                .toList();
        writtenObjects.forEach(published -> withdrawnByFile.put(published.file, published));
        return Lists.transform(writtenObjects, this::getPath);
    }

    void releaseWithdrawnCapacity() {
        withdrawnByFile.values().forEach(this::releaseCapacity);
    }

    private void releaseCapacity(PublishedObject published) {
        capacity.addUsage(published.application, published.bytes > 0 ? -1 : 0, -published.bytes);
    }

    private String getPath(PublishedObject published) {
        return apps.getObjectDirectory(published.application) + "/" + published.file;
    }

    private List<PublishedObject> removeObjects(String manifestKey) {
        List<PublishedObject> publishedObjects = getPublishedObjects(manifestKey);
        for (PublishedObject published : publishedObjects) {
            apps.edits().deleteFile(getPath(published));
            manifestKeysByFile.remove(published.file);
        }
        objectsByManifest.remove(manifestKey);
        return publishedObjects;
    }

    /**
     * Replaces the published objects of {@code manifestKey}: either one device's manifest, or the manifests that
     * several zones have under the same name.
     */
    void publishObjects(String manifestKey, List<DesiredObject> desiredObjects, Consumer<String> warn) {
        List<PublishedObject> previousObjects = removeObjects(manifestKey);
        var publishedObjects = new ArrayList<PublishedObject>();
        var writtenByClusterAndFile = new HashMap<String, Map.Entry<Application, String>>();
        for (DesiredObject requested : desiredObjects) {
            DesiredObject desired = requested.object.isConfig() ? withUniqueName(manifestKey, requested) : requested;
            String file = SdcioManifestConverter.getFileName(desired.object);
            apps.clusters().registerZone(desired.zone);
            String cluster = apps.clusters().getCluster(desired.zone);
            Map.Entry<Application, String> duplicate = writtenByClusterAndFile.get(cluster + " " + file);
            if (isOwnedByOtherManifest(file, manifestKey)) {
                warn.accept(manifestKey + " is not published because " + manifestKeysByFile.get(file)
                        + " defines the same object; rename one of them");
            } else if (duplicate != null) {
                publishedObjects.add(
                        new PublishedObject(desired.zone, duplicate.getKey(), file, desired.object.name(), 0));
                if (!duplicate.getValue().equals(desired.text)) {
                    warn.accept(manifestKey + " differs between zones of the cluster " + cluster
                            + ", so the manifest of zone " + desired.zone + " is not published");
                }
            } else {
                Application application = selectApplication(desired, file, previousObjects);
                apps.edits().writeText(apps.getObjectDirectory(application) + "/" + file, desired.text);
                capacity.addUsage(application, 1, desired.getByteCount());
                manifestKeysByFile.put(file, manifestKey);
                publishedObjects.add(new PublishedObject(
                        desired.zone, application, file, desired.object.name(), desired.getByteCount()));
                writtenByClusterAndFile.put(cluster + " " + file, Map.entry(application, desired.text));
            }
        }
        previousObjects.forEach(this::releaseCapacity);
        if (!publishedObjects.isEmpty()) {
            objectsByManifest.put(manifestKey, publishedObjects);
        }
    }

    private boolean isOwnedByOtherManifest(String file, String manifestKey) {
        String ownerKey = manifestKeysByFile.get(file);
        return ownerKey != null && !ownerKey.equals(manifestKey);
    }

    /**
     * Renames {@code config} if another manifest already uses its name. This is safe because no object refers to a
     * Config.
     */
    private DesiredObject withUniqueName(String manifestKey, DesiredObject config) {
        return isOwnedByOtherManifest(SdcioManifestConverter.getFileName(config.object), manifestKey)
                ? new DesiredObject(
                        config.zone,
                        config.kind,
                        SdcioManifestConverter.withName(
                                config.object, DnsNames.toUniqueLabel(config.object.name(), manifestKey)))
                : config;
    }

    private Application selectApplication(DesiredObject desired, String file, List<PublishedObject> previousObjects) {
        ZoneClusterMap clusters = apps.clusters();
        // All Configs of a device are in the Applications of one zone, so they move together if that zone's cluster
        // changes.
        Predicate<Application> isEligible = application -> desired.object.isConfig()
                ? application.zone().equals(desired.zone)
                : clusters.isSameCluster(application.zone(), desired.zone);
        // An object of a kind unknown to the cluster fails its whole Application, so non-SDCIO objects are not assigned
        // to Applications for Configs.
        String kind = !SdcioManifestConverter.isSdcioObject(desired.object)
                ? "other"
                : desired.kind.equals(ManifestPath.INFRA) ? ManifestPath.INFRA : "service";
        return Stream.concat(
                        previousObjects.stream().filter(published -> published.file.equals(file)),
                        withdrawnByFile.get(file).stream())
                .map(PublishedObject::application)
                .filter(isEligible)
                .min(Comparator.comparing(application -> clusters.isRetargeted(application.zone())))
                .orElseGet(() -> capacity.allocateApplication(desired.zone, kind, desired.getByteCount()));
    }
}
