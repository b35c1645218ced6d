package dev.configtranslator.cli.print;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Lists;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;

/** The resources that a translation changes, and its problems. {@code plan} and {@code immediate} share these keys. */
public record ResourceChangesJson(
        List<String> added,
        List<String> changed,
        List<String> removed,
        @JsonProperty("held") int blockedRemovalCount,
        List<DiagnosticJson> problems) {
    static ResourceChangesJson of(TranslationResult result) {
        return new ResourceChangesJson(
                listResources(result, TranslationResult.Change.ADDED),
                listResources(result, TranslationResult.Change.CHANGED),
                listResources(result, TranslationResult.Change.REMOVED),
                result.heldCount(),
                Lists.transform(Diagnostic.of(result), DiagnosticJson::of));
    }

    private static List<String> listResources(TranslationResult result, TranslationResult.Change change) {
        return Lists.transform(result.getResourcesWithChange(change), ResourceId::toString);
    }
}
