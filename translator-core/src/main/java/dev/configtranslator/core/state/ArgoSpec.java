package dev.configtranslator.core.state;

import com.google.common.collect.Maps;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.DnsNames;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.StateFormat;
import dev.configtranslator.model.yang.SecretRef;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The spec of the ArgoCD resource.
 *
 * @param name the name of the root Application, and the name prefix of all other Applications
 * @param namespace the namespace in which Argo CD runs
 * @param clusters the destination cluster of each zone
 * @param move by device name, the {@link TargetLocation} to which that device is permitted to move
 */
public record ArgoSpec(
        String name,
        String repoUrl,
        String revision,
        String namespace,
        String project,
        Map<String, String> clusters,
        Map<String, String> move) {
    public static final String KIND = "ArgoCD";
    public static final ResourceId ID = ResourceId.of(KIND, Manifest.DOMAIN, "default", "default");
    private static final Pattern URL_WITH_CREDENTIALS = Pattern.compile("(?i:https?)://[^/]*@|[^/]*://[^/@]*:[^/@]*@");

    public static void validateResource(Manifest resource) {
        if (!ResourceId.of(resource).equals(ID)) {
            throw new InputException(
                    resource.getMetadata().line(),
                    "only one " + KIND
                            + " resource is allowed; set metadata.name to default and omit metadata.namespace");
        }
        of(resource.getSpec());
    }

    static ArgoSpec of(Mapping spec) {
        spec.rejectUnknownKeys(
                "an ArgoCD's spec",
                Set.of("name", "repoURL", "targetRevision", "namespace", "project", "clusters", "move"));
        Mapping clusters = spec.getMapping("clusters");
        Mapping move = spec.getMapping("move");
        return new ArgoSpec(
                readDnsLabel(spec, "name", "network"),
                readUrl(spec, "repoURL"),
                readNonBlankText(spec, "targetRevision"),
                readDnsLabel(spec, "namespace", "argocd"),
                readDnsLabel(spec, "project", "default"),
                Maps.toMap(clusters.entries().keySet(), zone -> readUrl(clusters, zone)),
                Maps.toMap(move.entries().keySet(), device -> readNonBlankText(move, device)));
    }

    private static String readDnsLabel(Mapping spec, String key, String defaultValue) {
        if (!DnsNames.isLabel(spec.getText(key, defaultValue))) {
            throw spec.createInvalidValueError(key, "at most 63 lower-case letters, digits and '-'");
        }
        return spec.getText(key, defaultValue);
    }

    private static String readNonBlankText(Mapping parent, String key) {
        String text = parent.getText(key).strip();
        if (text.isEmpty()) {
            throw new InputException(parent.getRequired(key).line(), key + " is empty");
        }
        return text;
    }

    private static String readUrl(Mapping parent, String key) {
        if (URL_WITH_CREDENTIALS.matcher(readNonBlankText(parent, key)).lookingAt()) {
            throw new InputException(
                    parent.getRequired(key).line(),
                    key + " contains credentials; provide them to Argo CD as a Secret instead");
        }
        return readNonBlankText(parent, key);
    }

    /**
     * Stores the active {@code spec} where every translator instance can read it. A null {@code spec} deletes the
     * stored one.
     */
    public static void storeSpec(FileEdits edits, String outputDirectory, @Nullable Mapping spec) {
        if (spec == null) {
            edits.deleteFile(getStoredSpecPath(outputDirectory));
        } else {
            edits.writeText(
                    getStoredSpecPath(outputDirectory),
                    Json.writePretty(
                            DocumentNodes.createMapping(StateFormat.VERSION_FIELD, StateFormat.VERSION, "spec", spec)));
        }
    }

    public static String getStoredSpecPath(String outputDirectory) {
        return RepositoryLayout.getIndexDirectory(outputDirectory) + "/argocd/spec.json";
    }

    public static Optional<ArgoSpec> readStoredSpec(FileTree tree, String outputDirectory) {
        return Optional.ofNullable(tree.findFile(getStoredSpecPath(outputDirectory)))
                .map(file -> StateFormat.readStateFile(tree, file, document -> of(document.getMapping("spec"))));
    }

    /** Returns whether {@code node} refers to a secret, which SDCIO cannot resolve. */
    public static boolean hasSecretReference(DocumentNode node) {
        return switch (node) {
            case Scalar _ -> false;
            case Sequence list -> list.items().stream().anyMatch(ArgoSpec::hasSecretReference);
            case Mapping mapping ->
                SecretRef.tryParse(mapping) != null
                        || mapping.entries().values().stream().anyMatch(ArgoSpec::hasSecretReference);
        };
    }
}
