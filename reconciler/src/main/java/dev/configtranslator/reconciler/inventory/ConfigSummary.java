package dev.configtranslator.reconciler.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigSpec;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.DeviceId;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The properties of one Config version that a rollout needs. Computing them requires no schema.
 *
 * @param contentDigest equal for versions that write the same configuration to a device
 * @param exclusiveEntryDigests digests of the exclusive list entries in which the item paths end
 * @param pathDigests digests of the item paths (only of those with keys, if there are any); empty if there are {@code
 *     exclusiveEntryDigests}
 */
public record ConfigSummary(
        ResourceId service,
        List<ResourceId> dependencies,
        long contentDigest,
        List<Long> exclusiveEntryDigests,
        List<Long> pathDigests) {
    static ConfigSummary ofInvalidManifest(ConfigKey key, ConfigVersion version) {
        return new ConfigSummary(
                ResourceId.ofConfig(key.getName()), List.of(), computeDigest(version.blobHash()), List.of(), List.of());
    }

    static ResourceId getServiceId(Manifest config, ConfigKey key) {
        String annotatedId = config.getAnnotations().getText(Manifest.SERVICE_ANNOTATION, "");
        return annotatedId.contains("/") ? new ResourceId(annotatedId) : ResourceId.ofConfig(key.getName());
    }

    static ConfigSummary of(Manifest config, ConfigKey key, ConfigSpec spec) {
        Mapping specDocument = config.getSpec();
        List<Long> entryDigests = digestExclusiveEntries(spec);
        return new ConfigSummary(
                getServiceId(config, key),
                Splitter.on(',')
                        .trimResults()
                        .omitEmptyStrings()
                        .splitToStream(config.getAnnotations().getText(Manifest.DEPENDS_ON_ANNOTATION, ""))
                        .map(ResourceId::new)
                        .toList(),
                computeDigest(Json.write(DocumentNodes.createMapping(
                        "priority", specDocument.get("priority"), "config", specDocument.get("config")))),
                entryDigests,
                entryDigests.isEmpty() ? digestPaths(spec) : List.of());
    }

    private static List<Long> digestPaths(ConfigSpec spec) {
        Map<Boolean, List<Long>> digestsByHasKeys = spec.items().stream()
                .map(ConfigSpec.Item::path)
                .collect(Collectors.partitioningBy(
                        path -> path.steps().stream()
                                .anyMatch(step -> !step.keys().isEmpty()),
                        Collectors.mapping(path -> computeDigest(path.toString()), Collectors.toList())));
        return requireNonNull(
                digestsByHasKeys.get(!requireNonNull(digestsByHasKeys.get(true)).isEmpty()));
    }

    private static List<Long> digestExclusiveEntries(ConfigSpec spec) {
        return spec.items().stream()
                .map(item -> item.path().steps())
                .filter(steps -> !steps.isEmpty()
                        && !steps.getLast().keys().isEmpty()
                        && spec.exclusiveLists().contains(steps.getLast().name()))
                .map(steps -> computeDigest(steps.stream()
                        .map(step -> new TreeMap<>(step.keys()).toString())
                        .collect(Collectors.joining("", steps.getLast().name(), ""))
                        .replace("{}", "")))
                .toList();
    }

    private static long computeDigest(String text) {
        return Hashing.sha256().hashString(text, UTF_8).asLong();
    }

    /**
     * Returns whether the Configs of {@code service} are independent of each other, as are those of a ConfigSet and
     * hand-written Configs that share a name.
     */
    public static boolean hasIndependentConfigs(ResourceId service) {
        return service.isConfigSet() || service.isConfig();
    }

    public String getUnitName(DeviceId deviceId) {
        return hasIndependentConfigs(service) ? service.text() + "@" + deviceId : service.text();
    }
}
