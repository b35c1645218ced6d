package dev.configtranslator.core.argocd;

import dev.configtranslator.core.state.ArgoSpec;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.YamlWriter;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.DnsNames;
import java.util.List;
import java.util.Map;

/**
 * Writes the Argo CD Application hierarchy: the root Application contains one Application per zone, and each of those
 * contains the Applications that hold the zone's objects.
 */
record AppOfApps(ArgoSpec spec, ZoneClusterMap clusters, String rootDirectory, FileEdits edits) {
    private static final String IN_CLUSTER_SERVER = "https://kubernetes.default.svc";

    String getObjectDirectory(Application application) {
        return rootDirectory + "/objects/" + application.getDirectory();
    }

    void writeRootApplication() {
        writeApplicationManifest(
                rootDirectory + "/root.yaml",
                spec.name(),
                rootDirectory + "/zones",
                IN_CLUSTER_SERVER,
                spec.namespace());
    }

    void writeApplication(Application application) {
        String zone = application.zone();
        String zoneDirectory = rootDirectory + "/applications/" + zone;
        String directoryName = FileTree.getFileName(application.getDirectory());
        // The zone is the last part of each name, so "service-1" of zone "a" cannot collide with a zone named
        // "a-service-1".
        writeApplicationManifest(
                rootDirectory + "/zones/" + getZoneFileName(zone),
                spec.name() + "-zone-" + zone,
                zoneDirectory,
                IN_CLUSTER_SERVER,
                spec.namespace());
        writeApplicationManifest(
                zoneDirectory + "/" + directoryName + ".yaml",
                spec.name() + "-" + directoryName + "-" + zone,
                getObjectDirectory(application),
                clusters.getCluster(zone),
                "default");
    }

    private static String getZoneFileName(String zone) {
        return "zone-" + DnsNames.toLabel(zone) + ".yaml";
    }

    /** Writes one Application without a finalizer, so deleting the Application deletes none of its objects. */
    private void writeApplicationManifest(
            String file, String name, String sourceDirectory, String cluster, String namespace) {
        Mapping metadata = DocumentNodes.createMapping(
                "name", DnsNames.toLabel(name),
                "namespace", spec.namespace(),
                "annotations", Map.of("argocd.argoproj.io/manifest-generate-paths", "."));
        Mapping syncPolicy = DocumentNodes.createMapping(
                "automated", DocumentNodes.createMapping("prune", true, "selfHeal", true, "allowEmpty", true),
                "syncOptions", List.of("ServerSideApply=true", "PruneLast=true"),
                "retry",
                        DocumentNodes.createMapping(
                                "limit",
                                10,
                                "backoff",
                                DocumentNodes.createMapping("duration", "10s", "factor", 2, "maxDuration", "3m")));
        Mapping applicationSpec = DocumentNodes.createMapping(
                "project", spec.project(),
                "source",
                        DocumentNodes.createMapping(
                                "repoURL", spec.repoUrl(), "targetRevision", spec.revision(), "path", sourceDirectory),
                "destination",
                        DocumentNodes.createMapping(
                                cluster.startsWith("https://") ? "server" : "name", cluster, "namespace", namespace),
                "syncPolicy", syncPolicy);
        edits.writeText(
                file,
                YamlWriter.write(DocumentNodes.createMapping(
                        "apiVersion",
                        "argoproj.io/v1alpha1",
                        "kind",
                        "Application",
                        "metadata",
                        metadata,
                        "spec",
                        applicationSpec)));
        edits.writeText(
                sourceDirectory + "/.keep",
                "Git drops an empty folder, and Argo CD prunes nothing for a missing one.\n");
    }
}
