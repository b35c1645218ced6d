package dev.configtranslator.core.pipeline;

import com.google.common.base.Suppliers;
import dev.configtranslator.core.claim.Allocator;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.ProblemHistory;
import dev.configtranslator.core.state.TranslationCheckpoint;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.template.TemplateEngine;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.YangFiles;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The inputs and tables that all stages of a run share. Only {@code state}, {@code allocator} and {@code batchedFiles}
 * change; they are not values because they can have an entry for each resource of the run.
 *
 * @param checkpoint null on the first run
 * @param previousState the state before the run, which is never written
 * @param state {@code previousState} with the changes that {@link WriteOutput} has made so far
 * @param schema empty if there are no YANG files
 */
record TranslationContext(
        SourceSnapshot source,
        TranslationOptions options,
        @Nullable TranslationCheckpoint checkpoint,
        TranslatorState previousState,
        TranslatorState state,
        ProblemHistory problemHistory,
        TemplateEngine templateEngine,
        YangFiles yang,
        Supplier<Optional<Schema>> schema,
        Allocator allocator,
        BatchedFiles batchedFiles) {

    /** Throws {@link SettingException} if the input settings are invalid. */
    static TranslationContext open(SourceSnapshot source, FileEdits edits, TranslationOptions options) {
        RepositoryLayout layout = options.layout();
        TranslationCheckpoint checkpoint = TranslationCheckpoint.read(edits.getBase(), layout);
        new InputSettings(layout, source).validate(checkpoint);
        var previousState = new TranslatorState(edits, layout, options.pageCache());
        var state = new TranslatorState(edits, layout, options.pageCache());
        YangFiles yang = options.resolveYangFiles(source.tree());
        Supplier<LsmTable> tableFactory = () -> LsmTable.createTemporary(edits, options.pageCache());
        return new TranslationContext(
                source,
                options,
                checkpoint,
                previousState,
                state,
                new ProblemHistory(
                        source.commit().id(),
                        Collections.unmodifiableMap(previousState.getProblems().scan(""))),
                new TemplateEngine(source.tree(), layout.translatorsDirectory()),
                yang,
                Suppliers.memoize(() -> yang.files().isEmpty()
                        ? Optional.empty()
                        : Optional.of(options.schemaLoader().apply(yang))),
                new Allocator(new Allocator.Storage(
                        previousState.getClaimIndex(),
                        state.getClaimIndex(),
                        previousState.getCursors(),
                        tableFactory,
                        options.batchLimits().maxRowsInMemory())),
                new BatchedFiles(state, tableFactory.get()));
    }

    Map<String, String> getInputSettings() {
        return new InputSettings(options.layout(), source).toMap();
    }

    /** Returns the number of services that had a Config before the run. */
    int getPreviousServiceCount() {
        return checkpoint == null ? 0 : checkpoint.serviceCount();
    }
}
