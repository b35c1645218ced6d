package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.TranslationCheckpoint;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings that select a run's input. They are validated so that a typo is not interpreted as the deletion of all
 * resources.
 */
record InputSettings(RepositoryLayout layout, SourceSnapshot source) {
    Map<String, String> toMap() {
        return Map.of(
                TranslationCheckpoint.BRANCH_SETTING,
                source.branch(),
                "SERVICES_SUBPATH",
                layout.servicesDirectory(),
                "NODES_SUBPATH",
                layout.nodesDirectory(),
                "TRANSLATORS_SUBPATH",
                layout.translatorsDirectory());
    }

    /**
     * Throws {@link SettingException} if no input directory exists on the first run ({@code checkpoint} is null), if
     * the output directory changed, or if a changed setting names a missing directory.
     */
    void validate(@Nullable TranslationCheckpoint checkpoint) {
        if (checkpoint == null) {
            if (!source.tree().hasDirectory(layout.servicesDirectory())
                    && !source.tree().hasDirectory(layout.nodesDirectory())
                    && !source.tree().hasDirectory(layout.translatorsDirectory())) {
                throw new SettingException(
                        "found none of the directories %s/, %s/ and %s/; check the repository and the _SUBPATH settings"
                                .formatted(
                                        layout.servicesDirectory(),
                                        layout.nodesDirectory(),
                                        layout.translatorsDirectory()));
            }
            return;
        }
        if (!checkpoint.outputDirectory().equals(layout.outputDirectory())) {
            throw new SettingException(
                    "OUT_SUBPATH is %s, but the state in %s/ is for %s; restore the previous value, or use another INTERNALDB_SUBPATH"
                            .formatted(
                                    layout.outputDirectory(), layout.stateDirectory(), checkpoint.outputDirectory()));
        }
        new TreeMap<>(toMap()).forEach((name, directory) -> {
            if (!name.equals(TranslationCheckpoint.BRANCH_SETTING)
                    && !directory.equals(checkpoint.inputSettings().get(name))
                    && !source.tree().hasDirectory(directory)) {
                throw new SettingException("%s is %s, which the services repository does not have; the last run read %s"
                        .formatted(
                                name,
                                MessageFormatter.quoteText(directory),
                                checkpoint.inputSettings().get(name)));
            }
        });
    }
}
