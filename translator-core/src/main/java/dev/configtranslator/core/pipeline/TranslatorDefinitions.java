package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ProblemHistory;
import dev.configtranslator.core.template.TemplateEngine;
import dev.configtranslator.model.file.FileTree;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The translators of a source tree and their problems, loaded without rendering any resource. */
public record TranslatorDefinitions(List<TranslatorSpec> translators, List<Problem> problems) {

    public static TranslatorDefinitions read(FileTree source, RepositoryLayout layout) {
        var invalidFiles = new InvalidFiles(new ProblemHistory("", Map.of()), Map.of());
        TranslatorLoader.Result result = new TranslatorLoader(
                        source, layout, new TemplateEngine(source, layout.translatorsDirectory()), invalidFiles)
                .loadTranslators(Map.of(), new ChangedFiles(Set.of(), Set.of(), Set.of()), Set.of(), true);
        return new TranslatorDefinitions(
                List.copyOf(result.specsByPath().values()),
                List.copyOf(invalidFiles.getProblems().values()));
    }
}
