package dev.configtranslator.core.pipeline;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.FileRecord;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The source files that differ from the stored state, grouped by their current role. {@code removedPaths} has the files
 * that were deleted or no longer have a role.
 */
record ChangedFiles(Set<String> resourcePaths, Set<String> translatorPaths, Set<String> removedPaths) {
    /** Compares only {@code candidatePaths}, or every file if it is null. */
    static ChangedFiles find(
            FileTree source,
            @Nullable Collection<String> candidatePaths,
            TranslatorState state,
            RepositoryLayout layout) {
        var paths = new HashSet<String>();
        if (candidatePaths != null) {
            paths.addAll(candidatePaths);
        } else {
            paths.addAll(state.getFiles().getKeys());
            paths.addAll(layout.getInputDirectories());
            layout.getInputDirectories()
                    .forEach(directory -> source.listFiles(directory).forEach(file -> paths.add(file.path())));
        }
        var changedFiles = new ChangedFiles(new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
        for (String path : paths) {
            RepositoryLayout.Role role = layout.getRole(path);
            FileInfo file = role == RepositoryLayout.Role.NONE ? null : source.findFile(path);
            FileRecord fileRecord = state.getFiles().get(path);
            if (file == null && fileRecord != null) {
                changedFiles.removedPaths.add(path);
            } else if (file != null
                    && (fileRecord == null || !fileRecord.hash().equals(FileRecord.computeHash(file, role)))) {
                (role == RepositoryLayout.Role.RESOURCES ? changedFiles.resourcePaths : changedFiles.translatorPaths)
                        .add(path);
            }
        }
        return new ChangedFiles(
                Collections.unmodifiableSet(changedFiles.resourcePaths),
                Collections.unmodifiableSet(changedFiles.translatorPaths),
                Collections.unmodifiableSet(changedFiles.removedPaths));
    }
}
