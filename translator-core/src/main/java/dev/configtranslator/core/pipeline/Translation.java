package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.admission.AdmissionResult;
import dev.configtranslator.core.admission.AdmitResources;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.file.FileEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the stages of one translation. Afterwards {@code edits} contains the complete next commit. */
public final class Translation {
    private Translation() {}

    public static TranslationResult run(SourceSnapshot source, FileEdits edits, TranslationOptions options) {
        TranslationContext context = TranslationContext.open(source, edits, options);

        SourceChanges changes = new DetectChanges(context).run();

        // A large run passes its independent files through stages 2 to 5 in batches, with the same result.
        var batchTranslator = new BatchTranslator(context, changes);
        Partition remainder = batchTranslator.translateIndependentFiles();

        Declarations declarations = new LoadResources(context, changes).run(remainder);

        var renderResources = new RenderResources(context, changes);
        Renders renders = renderResources.run(declarations, batchTranslator);

        var admitResources = new AdmitResources(
                context.state(), changes.registry(), context.problemHistory(), changes.massDeleteGuard());
        AdmissionResult admission = admitResources.run(renders.candidates(), Map.of());

        // A rejection can invalidate other renders, so stages 3 and 4 repeat until no decision changes.
        while (true) {
            Optional<Renders> revisedRenders = renderResources.runAfterRejections(renders, admission, batchTranslator);
            if (revisedRenders.isEmpty()) {
                break;
            }
            renders = revisedRenders.get();
            admission = admitResources.run(renders.candidates(), admission.heldRemovals());
        }

        var writeOutput = new WriteOutput(context, changes);
        OutputSummary output = context.batchedFiles().addToSummary(writeOutput.run(renders, admission));

        List<String> publishNotes = new PublishOutput(context).run();

        writeOutput.saveState(admission.problems(), output);
        List<String> notes = Stream.of(
                        declarations.notes(), publishNotes, createNotes(context, changes, admission, output))
                .flatMap(List::stream)
                .map(MessageFormatter::toSingleLine)
                .toList();
        return new TranslationResult(
                source.commit().id(),
                output.changes(),
                output.renderCount(),
                admission.problems(),
                admission.getHeldCount(),
                notes);
    }

    private static List<String> createNotes(
            TranslationContext context, SourceChanges changes, AdmissionResult admission, OutputSummary output) {
        var notes = new ArrayList<String>();
        if (context.yang().files().isEmpty() && output.renderCount() > 0) {
            notes.add("there is no yang/ directory and no --yang, so Configs were not checked against YANG");
        }
        long confirmedCount = changes.massDeleteGuard().confirmedCount();
        if (admission.getHeldCount() > 0 && confirmedCount > 0) {
            notes.add("the confirmation of " + confirmedCount + " removals does not cover the "
                    + admission.getHeldCount() + " that are blocked");
        }
        return notes;
    }
}
