package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.source.ResourceFile;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The result of {@link LoadResources}.
 *
 * @param resources sorted by ID
 * @param visitedPaths the paths that were looked up, including those of missing files
 * @param fileProblems by path
 * @param notes informational messages, which are not errors and are not stored
 */
record Declarations(
        Map<ResourceId, LoadedResource> resources,
        Map<String, LoadedFile> files,
        Set<String> visitedPaths,
        Map<String, Problem> fileProblems,
        List<String> notes,
        Staleness staleness) {

    /** {@code wasUpToDate} means that the resource's manifests reflected every change before this run. */
    record LoadedResource(ResourceDeclaration declaration, ResourceRecord previousRecord, boolean wasUpToDate) {}

    /** {@code previousIds} are the resources that the file contained when it was last read. */
    record LoadedFile(FileInfo info, ResourceFile content, Set<ResourceId> previousIds) {
        List<ResourceId> getResourceIds() {
            return content.resources().stream().map(Resource::id).toList();
        }
    }

    LoadedResource getResource(ResourceId id) {
        return requireNonNull(resources.get(id));
    }

    /** Returns whether the run must decide on the loaded resource {@code id}. */
    boolean isStale(ResourceId id) {
        LoadedResource loaded = getResource(id);
        return !(loaded.declaration() instanceof ResourceDeclaration.Present(Resource resource))
                || !loaded.wasUpToDate()
                || staleness.dirtyIds().contains(id)
                || !resource.digest().equals(loaded.previousRecord().digest());
    }

    Declarations withStaleness(Staleness newStaleness) {
        return new Declarations(resources, files, visitedPaths, fileProblems, notes, newStaleness);
    }
}
