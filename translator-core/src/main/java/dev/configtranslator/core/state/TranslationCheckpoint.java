package dev.configtranslator.core.state;

import com.google.common.collect.Maps;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.StateFormat;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The state.json of one instance, which describes its last run.
 *
 * @param inputSettings the settings that select the input, by variable name
 * @param rendererVersion the version of the rendering rules; a run with a different version renders all resources again
 * @param yangFingerprint the fingerprint of the YANG files that Configs were validated against
 * @param serviceCount the number of services that have a Config, as the mass-delete guard counts them
 */
public record TranslationCheckpoint(
        String commit,
        Map<String, String> inputSettings,
        String outputDirectory,
        int rendererVersion,
        String yangFingerprint,
        int serviceCount) {
    public static final String BRANCH_SETTING = "IN_BRANCH";

    public static @Nullable TranslationCheckpoint read(FileTree deviceConfigs, RepositoryLayout layout) {
        FileInfo file = deviceConfigs.findFile(getPath(layout));
        return file == null ? null : StateFormat.readStateFile(deviceConfigs, file, TranslationCheckpoint::of);
    }

    /** Returns the input branch of the last run. */
    public String getBranch() {
        return inputSettings.getOrDefault(BRANCH_SETTING, "");
    }

    static String getPath(RepositoryLayout layout) {
        return layout.stateDirectory() + "/state.json";
    }

    Mapping toDocument() {
        return DocumentNodes.createMapping(
                StateFormat.VERSION_FIELD,
                StateFormat.VERSION,
                "lastAppliedCommit",
                commit,
                "inputs",
                new TreeMap<>(inputSettings),
                "output",
                outputDirectory,
                "renderer",
                rendererVersion,
                "yang",
                yangFingerprint,
                "services",
                serviceCount);
    }

    private static TranslationCheckpoint of(Mapping document) {
        Mapping inputSettings = document.getMapping("inputs");
        return new TranslationCheckpoint(
                document.getText("lastAppliedCommit"),
                Maps.toMap(inputSettings.entries().keySet(), inputSettings::getText),
                document.getText("output"),
                document.getInt("renderer", 0, Integer.MAX_VALUE),
                document.getText("yang"),
                document.getInt("services", 0, Integer.MAX_VALUE));
    }
}
