package dev.configtranslator.core.render;

import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.RolloutPolicy;
import dev.configtranslator.model.manifest.StateFormat;
import org.jspecify.annotations.Nullable;

/** Renders the RolloutPolicy, and writes it with its drain Configs for the reconciler. */
final class RolloutPolicyHandler implements ResourceKindHandler {
    @Override
    public boolean supportsResource(Manifest resource, TranslatorRegistry translators) {
        return resource.hasGroupAndKind(Manifest.DOMAIN, RolloutPolicy.KIND);
    }

    @Override
    public ResourceClaims renderResource(ResourceRenderer renderer) {
        Resource policy = renderer.getResource();
        renderer.setDocument(new DrainConfigRenderer(
                        renderer.getTreeRenderer().renderer, policy.id(), renderer.getDependencyTracker())
                .renderPolicy(policy.manifest()));
        return ResourceClaims.EMPTY;
    }

    @Override
    public boolean ownsState(ResourceId id) {
        return id.isRolloutPolicy();
    }

    @Override
    public void writeState(ResourceId id, @Nullable Mapping document, TranslatorState state) {
        FileEdits edits = state.getEdits();
        String policyPath = RolloutPolicy.getFilePath(state.getOutputDirectory());
        String drainDirectory = RolloutPolicy.getDrainDirectory(state.getOutputDirectory());
        edits.deleteFile(policyPath);
        edits.getBase().listFiles(drainDirectory).forEach(file -> edits.deleteFile(file.path()));
        if (document != null) {
            edits.writeText(
                    policyPath,
                    Json.writePretty(DocumentNodes.createMapping(
                            StateFormat.VERSION_FIELD, StateFormat.VERSION, "spec", document.getMapping("spec"))));
            document.getMapping("drains")
                    .entries()
                    .forEach((device, hash) ->
                            edits.putHash(drainDirectory + "/" + device + ".yaml", hash.asText(device)));
        }
    }
}
