package dev.configtranslator.application.command;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.yang.SchemaCache;
import dev.configtranslator.model.yang.YangFiles;
import java.util.Optional;

/**
 * Stores compiled YANG next to the translator state, so that a machine with an empty cache does not have to parse it
 * again.
 */
record CompiledSchemaStore(SchemaCache cache, String directory) {
    CompiledSchemaStore(SchemaCache cache, RepositoryLayout layout) {
        this(cache, layout.stateDirectory() + "/yang");
    }

    void registerAsFallback(Snapshot output) {
        cache.setFallbackSource(name -> Optional.ofNullable(output.findFile(directory + "/" + name))
                .flatMap(file -> Optional.ofNullable(output.readBytes(file, InputLimits.MAX_FILE_BYTES))));
    }

    /**
     * Adds the cache entries used for {@code yangFiles} to {@code edits}, and deletes the entries of other YANG files
     * and of other cache versions.
     */
    void storeUsedEntries(YangFiles yangFiles, FileEdits edits) {
        String prefix = cache.getEntryPrefix(yangFiles);
        for (FileInfo file : edits.getBase().listFiles(directory)) {
            if (!FileTree.getFileName(file.path()).startsWith(prefix)) {
                edits.deleteFile(file.path());
            }
        }
        for (String name : cache.getUsedEntryNames(yangFiles)) {
            if (edits.getBase().findFile(directory + "/" + name) == null) {
                cache.findEntry(name)
                        .filter(bytes -> bytes.length <= InputLimits.MAX_FILE_BYTES)
                        .ifPresent(bytes -> edits.putHash(directory + "/" + name, edits.storeContent(bytes)));
            }
        }
    }
}
