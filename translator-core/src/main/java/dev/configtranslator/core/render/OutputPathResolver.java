package dev.configtranslator.core.render;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DiscoveryRule;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ManifestPath;
import dev.configtranslator.model.manifest.NameValidator;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resolves the output files of a manifest, and normalizes it to the form that Kubernetes and SDCIO accept. */
record OutputPathResolver(
        ResourceId owner,
        String dependsOn,
        @Nullable TranslatorId translator,
        DependencyTracker dependencyTracker,
        PlatformProfile platform,
        boolean hasArgoCd) {
    private static final Set<String> ZONE_WIDE_KINDS =
            Set.of(ConnectionProfile.KIND, "TargetSyncProfile", "DiscoveryVendorProfile", "Schema");
    private static final Map<String, Set<String>> SDCIO_KINDS = Map.of(
            Manifest.CONFIG_GROUP, Set.of("Config", "ConfigSet", "SensitiveConfig", "Target"),
            Manifest.INVENTORY_GROUP,
                    Sets.union(
                            ZONE_WIDE_KINDS,
                            Set.of(DiscoveryRule.KIND, "Subscription", "Target", "Workspace", "Rollout")));
    private static final String LABEL_PREFIX = "config-translator.";
    private static final String TARGET_ZONE = "targetZone";
    private static final String CONFIG_SET = "ConfigSet";

    /** One file to write. */
    record ResolvedManifest(ManifestRef manifestRef, Mapping body) {}

    static boolean isPassThrough(Manifest resource) {
        return isConfigOrConfigSet(resource)
                || isZoneWide(resource)
                || resource.hasGroupAndKind(Manifest.INVENTORY_GROUP, DiscoveryRule.KIND);
    }

    static boolean isConfigKind(String kind) {
        return kind.equals("Config") || kind.equals(CONFIG_SET);
    }

    /**
     * Returns whether the rendered {@code manifest} is not an SDCIO kind and targets no device or zone, which makes it
     * input for another translator.
     */
    static boolean isChildResource(Manifest manifest) {
        checkType(manifest);
        return !SDCIO_KINDS.containsKey(manifest.group())
                && findTargetDevice(manifest) == null
                && findTranslatorLabel(manifest, TARGET_ZONE) == null;
    }

    static String formatMissingTargetMessage(Manifest manifest) {
        return manifest.kind() + " " + manifest.name() + " has no target device; add the label " + Manifest.DOMAIN
                + "/targetDevice" + (manifest.isConfig() ? "" : " or /" + TARGET_ZONE);
    }

    static boolean isConfigOrConfigSet(Manifest manifest) {
        return manifest.isConfig() || manifest.hasGroupAndKind(Manifest.CONFIG_GROUP, CONFIG_SET);
    }

    /** Converts a ConfigSet to the Config that each of its devices gets. Returns any other manifest unchanged. */
    static Manifest toConfig(Manifest manifest) {
        return manifest.hasGroupAndKind(Manifest.CONFIG_GROUP, CONFIG_SET)
                ? Manifest.of(manifest.body()
                        .withEntry("kind", "Config")
                        .withEntry("spec", manifest.getSpec().withoutEntry("target")))
                : manifest;
    }

    private static boolean isZoneWide(Manifest manifest) {
        return manifest.group().equals(Manifest.INVENTORY_GROUP) && ZONE_WIDE_KINDS.contains(manifest.kind());
    }

    /**
     * Rejects a misspelled SDCIO kind or group, which would turn a Config into a manifest that is never applied and
     * that no guard counts.
     */
    private static void checkType(Manifest manifest) {
        Set<String> kinds = SDCIO_KINDS.get(manifest.group());
        if (kinds != null && !kinds.contains(manifest.kind())) {
            throw new InputException(
                            manifest.body().getRequired("kind").line(),
                            manifest.group() + " has no kind " + manifest.kind()
                                    + MessageFormatter.formatSuggestion(manifest.kind(), kinds))
                    .withReason(ReasonCode.UNKNOWN_KIND, manifest.kind());
        }
        Optional<String> similarGroup = kinds != null
                ? Optional.empty()
                : MessageFormatter.findClosestName(manifest.group(), SDCIO_KINDS.keySet());
        if (similarGroup.isPresent()
                && requireNonNull(SDCIO_KINDS.get(similarGroup.get())).contains(manifest.kind())) {
            throw manifest.body().createInvalidValueError("apiVersion", "in the group " + similarGroup.get());
        }
    }

    List<ResolvedManifest> resolveManifests(Manifest manifest) {
        checkType(manifest);
        if (manifest.hasGroupAndKind(Manifest.CONFIG_GROUP, CONFIG_SET)) {
            return expandConfigSet(manifest);
        }
        String device = findTargetDevice(manifest);
        String zone = findTranslatorLabel(manifest, TARGET_ZONE);
        if (zone != null && device == null && !manifest.isConfig()) {
            return List.of(resolveZoneObject(manifest, zone));
        }
        if (device != null) {
            var type = manifest.isConfig() ? ManifestRef.Type.CONFIG : ManifestRef.Type.OTHER;
            return List.of(resolveDeviceManifest(
                    manifest, device, dependencyTracker.getNodeRecord(device).getZone(), type));
        }
        if (!isZoneWide(manifest)) {
            throw new InputException(manifest.getMetadata().line(), formatMissingTargetMessage(manifest));
        }
        Mapping body = normalizeManifest(manifest, "");
        // Profiles of different kinds often share a name.
        String fileName = manifest.kind() + "." + manifest.name();
        return dependencyTracker.getAllNodes().values().stream()
                .map(NodeRecord::getZone)
                .distinct()
                .map(zoneName -> new ResolvedManifest(
                        new ManifestRef(
                                new ManifestPath(zoneName, ManifestPath.INFRA, "", fileName),
                                ManifestRef.Type.ZONE_WIDE_OBJECT,
                                translator),
                        body))
                .toList();
    }

    /** Throws if no Node is in {@code zone}, because a typo would remove the object from its cluster. */
    private ResolvedManifest resolveZoneObject(Manifest manifest, String zone) {
        Set<String> zones = dependencyTracker.getAllNodes().values().stream()
                .filter(node -> !node.pendingRemoval())
                .map(NodeRecord::getZone)
                .collect(Collectors.toSet());
        if (!zones.contains(zone)) {
            dependencyTracker.add(Dependency.ALWAYS);
            throw new InputException(
                            manifest.getLabels().line(),
                            "no Node is in the zone " + MessageFormatter.quoteText(zone)
                                    + MessageFormatter.formatSuggestion(zone, zones))
                    .withReason(ReasonCode.UNKNOWN_ZONE, zone);
        }
        String kind = Objects.requireNonNullElse(
                findTranslatorLabel(manifest, "kind"), isZoneWide(manifest) ? ManifestPath.INFRA : "service");
        String fileName = manifest.kind() + "."
                + (manifest.namespace().equals("default") ? "" : manifest.namespace() + ".") + manifest.name();
        return new ResolvedManifest(
                new ManifestRef(new ManifestPath(zone, kind, "", fileName), ManifestRef.Type.ZONE_OBJECT, translator),
                normalizeManifest(manifest, ""));
    }

    private List<ResolvedManifest> expandConfigSet(Manifest configSet) {
        Mapping target = configSet.getSpec().getRequired("target").asMapping("target");
        var selector = LabelSelector.of(target.getRequired("targetSelector").asMapping("targetSelector"));
        Manifest config = toConfig(configSet);
        var resolvedManifests = new ArrayList<ResolvedManifest>();
        dependencyTracker.getAllNodes().forEach((device, node) -> {
            if (selector.matches(node.getLabels())) {
                Manifest deviceConfig = Manifest.of(config.body()
                        .withEntry(
                                "metadata",
                                configSet.getMetadata().withEntry("name", configSet.name() + "-" + device)));
                resolvedManifests.add(resolveDeviceManifest(
                        deviceConfig, device, node.getZone(), ManifestRef.Type.CONFIG_SET_MEMBER));
            }
        });
        return resolvedManifests;
    }

    private ResolvedManifest resolveDeviceManifest(
            Manifest manifest, String device, String zone, ManifestRef.Type type) {
        String kind = Objects.requireNonNullElse(findTranslatorLabel(manifest, "kind"), "service");
        return new ResolvedManifest(
                new ManifestRef(new ManifestPath(zone, kind, device, manifest.name()), type, translator),
                normalizeManifest(manifest, device));
    }

    private static @Nullable String findTargetDevice(Manifest manifest) {
        String targetDevice = findTranslatorLabel(manifest, "targetDevice");
        Mapping labels = manifest.getLabels();
        if (labels.get(Manifest.TARGET_NAME_LABEL) == null) {
            return targetDevice;
        }
        String targetName = labels.getText(Manifest.TARGET_NAME_LABEL);
        if (targetDevice != null && !Ascii.equalsIgnoreCase(targetDevice, targetName)) {
            throw labels.createInvalidValueError(
                    Manifest.TARGET_NAME_LABEL, "the device in the targetDevice label, " + targetDevice);
        }
        return targetDevice == null ? targetName : targetDevice;
    }

    private static @Nullable String findTranslatorLabel(Manifest manifest, String name) {
        Mapping labels = manifest.getLabels();
        List<String> values = labels.entries().keySet().stream()
                .filter(key -> key.startsWith(LABEL_PREFIX) && key.endsWith("/" + name))
                .map(key -> NameValidator.getValidDirectoryName(labels, key))
                .distinct()
                .toList();
        if (values.size() > 1) {
            throw new InputException(
                    labels.line(), "the " + name + " labels disagree: " + MessageFormatter.formatTruncatedList(values));
        }
        return values.isEmpty() ? null : values.getFirst();
    }

    private Mapping normalizeManifest(Manifest manifest, String device) {
        Mapping labels = stringifyValues(manifest.getLabels());
        Mapping annotations = stringifyValues(manifest.getAnnotations());
        Mapping body = manifest.body();
        if (manifest.isConfig()) {
            labels = labels.withEntry(
                            Manifest.TARGET_NAME_LABEL,
                            Ascii.equalsIgnoreCase(labels.getText(Manifest.TARGET_NAME_LABEL, ""), device)
                                    ? labels.getText(Manifest.TARGET_NAME_LABEL)
                                    : device)
                    .withEntry(
                            Manifest.TARGET_NAMESPACE_LABEL,
                            labels.getText(Manifest.TARGET_NAMESPACE_LABEL, manifest.namespace()));
            annotations = annotations.withEntry(Manifest.SERVICE_ANNOTATION, owner.text());
            annotations = dependsOn.isEmpty()
                    ? annotations
                    : annotations.withEntry(Manifest.DEPENDS_ON_ANNOTATION, dependsOn);
            body = body.withEntry(
                    "spec", normalizeDeletionPolicy(coerceScalars(manifest.getSpec(), "priority", "revertive")));
        } else if (manifest.hasGroupAndKind(Manifest.INVENTORY_GROUP, ConnectionProfile.KIND)) {
            validateConnectionProfile(manifest);
            body = body.withEntry("spec", coerceScalars(manifest.getSpec(), "port", "insecure", "skipVerify"));
        } else if (manifest.hasGroupAndKind(Manifest.INVENTORY_GROUP, DiscoveryRule.KIND)) {
            if (!DiscoveryRule.of(manifest, device).platform().equals(platform.getId())) {
                throw manifest.getAnnotations()
                        .createInvalidValueError(
                                DiscoveryRule.PLATFORM_ANNOTATION,
                                platform.getId().name());
            }
        }
        Mapping metadata = manifest.getMetadata().withEntry("name", manifest.name());
        metadata = metadata.get("namespace") == null ? metadata : metadata.withEntry("namespace", manifest.namespace());
        metadata = labels.entries().isEmpty() ? metadata : metadata.withEntry("labels", labels);
        metadata = annotations.entries().isEmpty() ? metadata : metadata.withEntry("annotations", annotations);
        return body.withEntry("metadata", metadata);
    }

    /** SDCIO supports NETCONF, so a profile may name it if Argo CD delivers the manifests. */
    private void validateConnectionProfile(Manifest profile) {
        Mapping spec = profile.getSpec();
        boolean isNetconf = spec.getText("protocol", "").equals("netconf");
        if (isNetconf && !hasArgoCd) {
            // The error is resolved by adding an ArgoCD resource, which no other dependency tracks.
            dependencyTracker.add(Dependency.ALWAYS);
        }
        ConnectionProfile.of(
                isNetconf && hasArgoCd
                        ? Manifest.of(profile.body().withEntry("spec", spec.withoutEntry("protocol")))
                        : profile);
    }

    /** Kubernetes accepts only strings as label and annotation values. */
    private static Mapping stringifyValues(Mapping values) {
        var entries = new LinkedHashMap<String, DocumentNode>();
        values.entries().keySet().forEach(key -> entries.put(key, Scalar.of(values.getText(key, ""))));
        return new Mapping(entries, values.line());
    }

    /** Converts the values of {@code keys} to numbers or booleans, because SDCIO rejects them when quoted. */
    private static Mapping coerceScalars(Mapping spec, String... keys) {
        Mapping result = spec;
        for (String key : keys) {
            if (spec.get(key) instanceof Scalar value) {
                Integer number = Ints.tryParse(value.text());
                result = result.withEntry(
                        key, number != null ? Scalar.of(number) : DocumentNodes.of(spec.getBoolean(key, false)));
            }
        }
        return result;
    }

    /** Converts {@code deletionPolicy} to lower case, because SDCIO accepts "Orphan" but treats it as delete. */
    private static Mapping normalizeDeletionPolicy(Mapping spec) {
        Mapping lifecycle = spec.getMapping("lifecycle");
        return lifecycle.get("deletionPolicy") == null
                ? spec
                : spec.withEntry(
                        "lifecycle",
                        lifecycle.withEntry("deletionPolicy", Ascii.toLowerCase(lifecycle.getText("deletionPolicy"))));
    }
}
