package dev.configtranslator.core.argocd;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DiscoveryRule;
import dev.configtranslator.model.manifest.DnsNames;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.path.UnresolvedPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Converts manifests to the form that Kubernetes and SDCIO accept, which is stricter than what the gNMI reconciler
 * accepts.
 *
 * @param location null for zone-scoped objects
 * @param profiles the kind and name of each profile that belongs to {@code device}
 */
record SdcioManifestConverter(String device, @Nullable TargetLocation location, Set<String> profiles) {
    static final SdcioManifestConverter ZONE_SCOPED = new SdcioManifestConverter("", null, Set.of());
    private static final int MAX_FILE_NAME_LENGTH = 240;
    private static final String SYNC_PROFILE = "TargetSyncProfile";
    private static final Map<String, String> PROFILE_KINDS_BY_FIELD = Map.of(
            "connectionProfile",
            ConnectionProfile.KIND,
            "connectionProfiles",
            ConnectionProfile.KIND,
            "syncProfile",
            SYNC_PROFILE);
    private static final Pattern LABEL_VALUE = Pattern.compile("([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?");

    static SdcioManifestConverter of(String device, TargetLocation location, List<Manifest> manifests) {
        return new SdcioManifestConverter(
                device,
                location,
                manifests.stream()
                        .filter(SdcioManifestConverter::isProfile)
                        .map(profile -> profile.kind() + " " + profile.name())
                        .collect(Collectors.toSet()));
    }

    private static boolean isProfile(Manifest manifest) {
        return manifest.group().equals(Manifest.INVENTORY_GROUP)
                && PROFILE_KINDS_BY_FIELD.containsValue(manifest.kind());
    }

    Manifest convertManifest(Manifest manifest) {
        if (!isSdcioObject(manifest)) {
            return manifest;
        }
        String namespace = location == null ? manifest.namespace() : location.namespace();
        Mapping labels = new Mapping(
                new LinkedHashMap<>(
                        Maps.filterEntries(manifest.getLabels().entries(), SdcioManifestConverter::isValidLabel)),
                0);
        Mapping spec = manifest.getSpec();
        String name = DnsNames.toSubdomain(manifest.name());
        if (manifest.isConfig() && location != null) {
            name = DnsNames.toSubdomain(withDeviceSuffix(location.target(), manifest.name()));
            labels = labels.withEntry(Manifest.TARGET_NAME_LABEL, location.target())
                    .withEntry(Manifest.TARGET_NAMESPACE_LABEL, namespace);
            spec = spec.withEntry(
                    "config",
                    Sequence.of(spec.getMappings("config").stream()
                            .map(SdcioManifestConverter::toObjectItem)
                            .toList()));
        } else if (manifest.kind().equals(DiscoveryRule.KIND)) {
            // A DiscoveryRule's name becomes a label value, so it must be a DNS label.
            name = DnsNames.toLabel(withDeviceSuffix(device, manifest.name()));
            spec = convertDiscoveryRule(spec, "").asMapping("spec");
        } else if (isProfile(manifest)) {
            name = getProfileName(manifest.kind(), manifest.name());
        }
        Mapping metadata = manifest.getMetadata().withEntry("name", name).withEntry("namespace", namespace);
        metadata = labels.entries().isEmpty() ? metadata.withoutEntry("labels") : metadata.withEntry("labels", labels);
        return Manifest.of(manifest.body().withEntry("metadata", metadata).withEntry("spec", spec));
    }

    /**
     * Appends {@code device} to {@code name} unless it is already the suffix. Rendered names are unique only per
     * device.
     */
    private static String withDeviceSuffix(String device, String name) {
        return device.isEmpty() || Ascii.toLowerCase(name).endsWith("-" + Ascii.toLowerCase(device))
                ? name
                : name + "-" + device;
    }

    private String getProfileName(String kind, String name) {
        return DnsNames.toSubdomain(profiles.contains(kind + " " + name) ? withDeviceSuffix(device, name) : name);
    }

    private static boolean isValidLabel(Map.Entry<String, DocumentNode> label) {
        String prefix = FileTree.getParentPath(label.getKey());
        String name = FileTree.getFileName(label.getKey());
        return (prefix.isEmpty() || DnsNames.toSubdomain(prefix).equals(prefix))
                && !name.isEmpty()
                && LABEL_VALUE.matcher(name).matches()
                && label.getValue() instanceof Scalar value
                && LABEL_VALUE.matcher(value.text()).matches();
    }

    static boolean isSdcioObject(Manifest manifest) {
        return manifest.group().equals(Manifest.CONFIG_GROUP)
                || manifest.group().equals(Manifest.INVENTORY_GROUP);
    }

    /**
     * Rewrites a config item so that its value is an object. SDCIO types a value reliably only as an object member, and
     * its CRD allows nothing else.
     */
    private static Mapping toObjectItem(Mapping item) {
        DocumentNode value = item.getRequired("value");
        UnresolvedPath path = UnresolvedPath.parse(item.getText("path", ""));
        List<UnresolvedPath.Step> steps = path.steps();
        if (value instanceof Mapping
                || steps.isEmpty()
                || !steps.getLast().keys().isEmpty()) {
            List<DocumentNode> entries = DocumentNodes.toItemList(value);
            return DocumentNodes.createMapping(
                    "path", item.getText("path", "/"), "value", entries.size() == 1 ? entries.getFirst() : value);
        }
        return DocumentNodes.createMapping(
                "path", new UnresolvedPath(path.origin(), steps.subList(0, steps.size() - 1)).toText(),
                "value", DocumentNodes.createMapping(steps.getLast().name(), value));
    }

    /**
     * Updates a DiscoveryRule's profile references to the converted names, and its {@code hostName} to the Target that
     * the Configs refer to.
     */
    private DocumentNode convertDiscoveryRule(DocumentNode document, String key) {
        return switch (document) {
            case Scalar scalar when scalar.isNull() -> scalar;
            case Scalar scalar
            when PROFILE_KINDS_BY_FIELD.containsKey(key) ->
                Scalar.of(getProfileName(requireNonNull(PROFILE_KINDS_BY_FIELD.get(key)), scalar.text()));
            case Scalar scalar -> scalar;
            case Sequence list
            when key.equals("addresses") && location != null && list.items().size() == 1 ->
                Sequence.of(list.items().stream()
                        .map(item -> item.asMapping("an address"))
                        .map(item ->
                                item.get("hostName") == null ? item : item.withEntry("hostName", location.target()))
                        .toList());
            case Sequence list ->
                Sequence.of(list.items().stream()
                        .map(item -> convertDiscoveryRule(item, key))
                        .toList());
            case Mapping mapping ->
                new Mapping(
                        Maps.transformEntries(mapping.entries(), (name, value) -> convertDiscoveryRule(value, name)),
                        0);
        };
    }

    static Manifest withName(Manifest object, String name) {
        return Manifest.of(
                object.body().withEntry("metadata", object.getMetadata().withEntry("name", name)));
    }

    /**
     * Returns a file name that is unique per object in a cluster. It is lower-case, so it cannot be a name that Argo CD
     * reserves.
     */
    static String getFileName(Manifest object) {
        String name = object.kind() + (isSdcioObject(object) || object.group().isEmpty() ? "" : "." + object.group())
                + "_" + object.namespace() + "_" + object.name();
        return (name.length() > MAX_FILE_NAME_LENGTH ? DnsNames.toUniqueLabel(name, name) : Ascii.toLowerCase(name))
                + ".yaml";
    }
}
