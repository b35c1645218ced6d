package dev.configtranslator.core.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.template.TemplateException;
import dev.configtranslator.core.template.TemplateOutput;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.YamlWriter;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.manifest.ConfigSpec;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.RolloutPolicy;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Validates a RolloutPolicy, and renders its drain template for each Node. */
record DrainConfigRenderer(Renderer renderer, ResourceId policyId, DependencyTracker dependencyTracker) {
    Mapping renderPolicy(Manifest manifest) {
        if (!policyId.isRolloutPolicy()) {
            throw new InputException(
                    manifest.getMetadata().line(),
                    "only one RolloutPolicy is allowed; set metadata.name to " + RolloutPolicy.NAME
                            + " and omit metadata.namespace");
        }
        RolloutPolicy policy = RolloutPolicy.of(manifest.getSpec());
        // Every name must be a Node: a misspelled one would let the devices of a group change in the same wave.
        policy.deviceGroups().forEach(group -> group.forEach(dependencyTracker::getNodeRecord));
        var drainHashesByDevice = new TreeMap<String, String>();
        if (policy.drainTemplate() != null) {
            String template = renderer.templateEngine().resolvePath("/" + policy.drainTemplate(), "");
            dependencyTracker.getAllNodes().forEach((name, node) -> {
                if (!node.pendingRemoval()) {
                    drainHashesByDevice.compute(name, (_, _) -> renderDrainConfig(template, name));
                }
            });
        }
        return DocumentNodes.createMapping("spec", manifest.getSpec(), "drains", drainHashesByDevice);
    }

    /** Returns the hash of the stored Config, or null if {@code template} renders nothing for {@code device}. */
    private @Nullable String renderDrainConfig(String template, String device) {
        TemplateOutput templateOutput = renderer.templateEngine()
                .renderTemplate(template, dependencyTracker.getNode(device), dependencyTracker);
        try {
            List<Manifest> manifests =
                    templateOutput.documents().stream().map(Manifest::of).toList();
            if (manifests.isEmpty()) {
                return null;
            }
            if (manifests.size() > 1 || !manifests.getFirst().isConfig()) {
                throw new InputException(
                        manifests.getLast().body().line(), "a drain template must render one Config, or nothing");
            }
            Manifest config = manifests.getFirst();
            dependencyTracker.add(Dependency.YANG);
            renderer.schema()
                    .get()
                    .flatMap(schema -> ConfigSpec.of(config).bindItems(new SchemaBinder(schema)).getErrors().stream()
                            .findFirst())
                    .ifPresent(error -> {
                        throw new InputException(
                                error.source().line(), error.formatMessage(), error.structuredReason());
                    });
            if (ConfigSpec.of(config).orphan()) {
                throw new InputException(
                        config.getSpec().line(),
                        "a drain Config must be removable, so its deletionPolicy cannot be orphan");
            }
            Mapping metadata = config.getMetadata()
                    .withEntry(
                            "annotations",
                            config.getAnnotations().withEntry(Manifest.SERVICE_ANNOTATION, policyId.text()));
            return renderer.edits()
                    .storeContent(YamlWriter.write(config.body().withEntry("metadata", metadata))
                            .getBytes(UTF_8));
        } catch (InputException e) {
            throw new TemplateException(
                    templateOutput.locations().apply(e.getLine()),
                    "for " + device + ": " + e.getMessage(),
                    e.getReason().withKeys(device));
        }
    }
}
