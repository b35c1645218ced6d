package dev.configtranslator.core.pipeline;

import com.google.common.collect.Sets;
import dev.configtranslator.core.admission.MassDeleteGuard;
import dev.configtranslator.core.render.Renderer;
import dev.configtranslator.core.render.TranslatorRegistry;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.TranslationCheckpoint;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.yang.Schema;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stage 1: finds the source files that changed since the last run, and the resources that their changes make stale. */
record DetectChanges(TranslationContext context) {

    SourceChanges run() {
        TranslationCheckpoint checkpoint = context.checkpoint();
        TranslatorState state = context.previousState();
        SourceSnapshot source = context.source();
        RepositoryLayout layout = context.options().layout();
        boolean inputsChanged =
                checkpoint != null && !checkpoint.inputSettings().equals(context.getInputSettings());
        boolean fullRender = context.options().fullRender()
                || checkpoint == null
                || inputsChanged
                || checkpoint.rendererVersion() != Renderer.VERSION;
        Set<String> invalidPaths = context.problemHistory().getInvalidPaths();

        ChangedFiles files = ChangedFiles.find(source.tree(), fullRender ? null : source.changedPaths(), state, layout);
        var invalidFiles = new InvalidFiles(context.problemHistory(), Map.of());
        TranslatorLoader.Result translators = new TranslatorLoader(
                        source.tree(), layout, context.templateEngine(), invalidFiles)
                .loadTranslators(state.getTranslators().scan(""), files, invalidPaths, fullRender);

        var changedDependencies = new HashSet<>(translators.changedDependencies());
        changedDependencies.add(Dependency.ALWAYS);
        if (checkpoint == null
                || !checkpoint.yangFingerprint().equals(context.yang().computeContentFingerprint())) {
            changedDependencies.add(Dependency.YANG);
        }
        if (changedDependencies.contains(Dependency.YANG)
                || invalidPaths.stream()
                        .anyMatch(path -> FileTree.containsPath(RepositoryLayout.YANG_DIRECTORY, path))) {
            reportInvalidYangFiles(invalidFiles);
        }

        var dirtyIds = new HashSet<>(fullRender ? state.getResourceIds() : state.findDependents(changedDependencies));
        dirtyIds.addAll(context.problemHistory().getResourcesToRetry());
        var staleness =
                new Staleness(Set.copyOf(changedDependencies), Collections.unmodifiableSet(dirtyIds), fullRender);
        return new SourceChanges(
                files,
                new Partition(
                        Sets.union(files.resourcePaths(), Sets.union(files.removedPaths(), invalidPaths)),
                        staleness.dirtyIds(),
                        staleness),
                translators,
                new TranslatorRegistry(
                        translators.specsByPath().values(),
                        layout,
                        context.options().platform()),
                List.copyOf(invalidFiles.getProblems().values()),
                new MassDeleteGuard(
                        context.options().maxDeletes(),
                        context.getPreviousServiceCount(),
                        countConfirmedDeletes(),
                        inputsChanged));
    }

    private void reportInvalidYangFiles(InvalidFiles invalidFiles) {
        for (Schema.RejectedFile rejectedModule :
                context.schema().get().map(Schema::rejectedFiles).orElse(List.of())) {
            invalidFiles.reportFinding(
                    context.yang().files().stream()
                            .filter(file -> file.path().equals(rejectedModule.file()))
                            .findFirst()
                            .orElseThrow(),
                    new Finding(
                            rejectedModule.line(),
                            rejectedModule.message(),
                            Reason.of(ReasonCode.INVALID_YANG_MODULE)));
        }
    }

    /** A commit's confirmation trailer counts for one run only. */
    private long countConfirmedDeletes() {
        long trailerCount = context.source().confirmations().entrySet().stream()
                .filter(confirmation -> !context.previousState().isConfirmationUsed(confirmation.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
        return Math.max(trailerCount, context.options().allowedDeletes());
    }
}
