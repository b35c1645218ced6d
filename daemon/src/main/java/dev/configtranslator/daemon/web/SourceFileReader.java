package dev.configtranslator.daemon.web;

import dev.configtranslator.application.query.TranslatorStateReader;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceFile;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.document.YamlWriter;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the source text of a service at the commit that the translator last read, from a lazily fetched cache of the
 * services repository.
 */
public record SourceFileReader(
        Mirror servicesMirror, @Nullable String branch) {
    synchronized Optional<String> readSourceText(ResourceId id, TranslatorStateReader translatorState) {
        String path = translatorState.getRecord(id).file();
        return Mirror.runWithCacheRecovery(List.of(servicesMirror), () -> {
            Snapshot tip = servicesMirror.fetchBranch(branch).tip();
            Snapshot snapshot = translatorState
                    .findLastReadCommit(id)
                    .flatMap(servicesMirror::findSnapshot)
                    .orElse(tip);
            return Optional.ofNullable(snapshot.findFile(path))
                    .flatMap(file -> extractResourceText(id, snapshot, file));
        });
    }

    /** If {@code file} contains several resources, returns only resource {@code id}. */
    private static Optional<String> extractResourceText(ResourceId id, Snapshot tree, FileInfo file) {
        List<Resource> resources = ResourceFile.read(tree, file).resources();
        try {
            return resources.size() <= 1
                    ? Optional.of(tree.readText(file))
                    : resources.stream()
                            .filter(resource -> resource.id().equals(id))
                            .findFirst()
                            .map(resource ->
                                    YamlWriter.write(resource.manifest().body()));
        } catch (InputException _) {
            return Optional.empty();
        }
    }
}
