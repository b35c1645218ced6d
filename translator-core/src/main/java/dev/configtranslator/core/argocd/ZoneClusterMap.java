package dev.configtranslator.core.argocd;

import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.model.document.DocumentNodes;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Maps each zone to its cluster. The mapping is persisted, so a zone that is renamed or removed from {@code
 * spec.clusters} keeps a valid destination.
 */
final class ZoneClusterMap {
    private final TypedTableView<String> rows;
    private final Map<String, String> configuredClusters;
    private final Map<String, String> activeClusters = new TreeMap<>();
    private final Set<String> retargetedZones = new HashSet<>();

    ZoneClusterMap(LsmTable table, Map<String, String> configuredClusters, Consumer<String> warn) {
        this.configuredClusters = configuredClusters;
        rows = new TypedTableView<>(
                table,
                "zone ",
                (_, document) -> document.getText("cluster"),
                cluster -> DocumentNodes.createMapping("cluster", cluster));
        rows.scan("").forEach((zone, previousCluster) -> {
            String currentCluster = configuredClusters.getOrDefault(zone, previousCluster);
            activeClusters.put(zone, currentCluster);
            if (!currentCluster.equals(previousCluster)) {
                retargetedZones.add(zone);
                warn.accept("the objects of " + zone + " are now created in the cluster " + currentCluster
                        + "; the existing objects are orphaned in " + previousCluster);
            }
        });
    }

    String getCluster(String zone) {
        return activeClusters.getOrDefault(zone, configuredClusters.getOrDefault(zone, zone));
    }

    boolean isSameCluster(String zone, String otherZone) {
        return getCluster(zone).equals(getCluster(otherZone));
    }

    void registerZone(String zone) {
        activeClusters.put(zone, getCluster(zone));
    }

    /** Returns the zones that have ever had an object. */
    Set<String> getZones() {
        return activeClusters.keySet();
    }

    boolean isRetargeted(String zone) {
        return retargetedZones.contains(zone);
    }

    void saveClusters() {
        activeClusters.forEach(rows::put);
    }
}
