package dev.configtranslator.core.argocd;

import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultimap;
import dev.configtranslator.model.manifest.ManifestPath;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Publishes zone-scoped manifests. Zones in the same cluster share their objects, so manifests with the same name are
 * published together.
 *
 * @param zonesWithNodes the zones that have at least one Node
 */
record ZoneObjectPublisher(
        RenderedManifestReader manifestReader,
        PublishedObjectIndex objectIndex,
        ZoneClusterMap clusters,
        Supplier<Set<String>> zonesWithNodes,
        Consumer<String> warn) {
    /** Replaces the device name in the keys of zone-scoped manifests. */
    static final String KEY_PREFIX = "@";

    void publishAll() {
        publishManifests(
                manifestReader.owners().stream(KEY_PREFIX)
                        .map(row -> row.getValue().manifestRef().path()),
                objectIndex.streamManifestKeys(KEY_PREFIX + "/").collect(Collectors.toSet()));
    }

    void publishChanged(Stream<ManifestPath> changedPaths) {
        publishManifests(changedPaths, Set.of());
    }

    private void publishManifests(Stream<ManifestPath> manifestPaths, Set<String> publishedKeys) {
        SetMultimap<String, String> zonesByKey = TreeMultimap.create();
        manifestPaths.forEach(manifestPath -> zonesByKey.put(
                KEY_PREFIX + "/" + manifestPath.kind() + "/" + manifestPath.name(), manifestPath.zone()));
        var existingKeys = new TreeMap<String, List<String>>();
        for (String key : Set.copyOf(Sets.union(zonesByKey.keySet(), publishedKeys))) {
            objectIndex.getPublishedObjects(key).forEach(object -> zonesByKey.put(key, object.zone()));
            existingKeys.put(
                    key,
                    zonesByKey.get(key).stream()
                            .map(zone -> KEY_PREFIX + zone + key.substring(KEY_PREFIX.length()))
                            .filter(manifestReader::hasManifest)
                            .toList());
        }
        Maps.filterValues(existingKeys, List::isEmpty).keySet().forEach(objectIndex::withdrawObjects);
        existingKeys
                .values()
                .forEach(keys -> keys.forEach(
                        key -> clusters.registerZone(key.substring(KEY_PREFIX.length(), key.indexOf('/')))));
        existingKeys.forEach((key, keys) -> {
            List<RenderedManifestReader.RenderedManifest> manifests = manifestReader.readManifests(keys);
            if (!manifests.isEmpty()
                    && manifests.size() == keys.size()
                    && manifests.stream().allMatch(rendered -> rendered.isPublishable(warn))) {
                objectIndex.publishObjects(key, getDesiredObjects(key, manifests), warn);
            }
        });
    }

    /**
     * Returns the desired object for each zone. A zone without Nodes may still be the location of devices, so it keeps
     * its SDCIO objects and receives the manifests that apply to all zones.
     */
    private List<PublishedObjectIndex.DesiredObject> getDesiredObjects(
            String key, List<RenderedManifestReader.RenderedManifest> manifests) {
        var manifestsByZone = new TreeMap<String, RenderedManifestReader.RenderedManifest>();
        manifests.forEach(
                rendered -> manifestsByZone.put(rendered.getManifestPath().zone(), rendered));
        RenderedManifestReader.RenderedManifest first = manifests.getFirst();
        if (first.manifestRef().isSpread()) {
            clusters.getZones().forEach(zone -> manifestsByZone.putIfAbsent(zone, first));
        } else if (SdcioManifestConverter.isSdcioObject(first.manifest())) {
            objectIndex.getPublishedObjects(key).stream()
                    .map(PublishedObjectIndex.PublishedObject::zone)
                    .filter(zone -> !manifestsByZone.containsKey(zone)
                            && !zonesWithNodes.get().contains(zone))
                    .forEach(zone -> manifestsByZone.put(zone, first));
        }
        return manifestsByZone.entrySet().stream()
                .map(entry -> new PublishedObjectIndex.DesiredObject(
                        entry.getKey(),
                        entry.getValue().getManifestPath().kind(),
                        SdcioManifestConverter.ZONE_SCOPED.convertManifest(
                                entry.getValue().manifest())))
                .toList();
    }
}
