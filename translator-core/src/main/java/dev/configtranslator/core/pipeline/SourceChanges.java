package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.admission.MassDeleteGuard;
import dev.configtranslator.core.render.TranslatorRegistry;
import dev.configtranslator.core.state.Problem;
import java.util.List;

/**
 * The result of {@link DetectChanges}.
 *
 * @param partition all files and resources that the run must process
 * @param fileProblems the problems of translator and YANG files
 */
record SourceChanges(
        ChangedFiles files,
        Partition partition,
        TranslatorLoader.Result translators,
        TranslatorRegistry registry,
        List<Problem> fileProblems,
        MassDeleteGuard massDeleteGuard) {}
