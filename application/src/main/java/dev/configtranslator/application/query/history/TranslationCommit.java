package dev.configtranslator.application.query.history;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.application.query.TranslatorStateReader;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.application.store.SourceCommitRecord;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.core.storage.PageCache;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.git.repository.CommitWithParent;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.model.manifest.CommitTrailers;
import dev.configtranslator.model.manifest.ManifestPath;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.reconciler.inventory.FleetSnapshot;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One commit of the device-configs branch: a translation or a manual edit. */
public final class TranslationCommit {
    private final CommitWithParent revision;
    private final String root;
    private final CommitMetadata metadata;
    private final Supplier<TranslatorStateReader> stateBefore;
    private final Supplier<TranslatorStateReader> stateAfter;
    private final Supplier<Map<String, List<SourceCommitRecord>>> sourceCommitsByInstance;

    private TranslationCommit(CommitWithParent revision, String root, PageCache pageCache) {
        this.revision = revision;
        this.root = root;
        metadata = Mirror.readMetadata(revision.commit());
        stateBefore = Suppliers.memoize(() -> new TranslatorStateReader(revision.parent(), root, pageCache));
        stateAfter = Suppliers.memoize(() -> new TranslatorStateReader(revision.commit(), root, pageCache));
        sourceCommitsByInstance = Suppliers.memoize(() -> Maps.toMap(
                getStateAfter().getInstanceDirectories(),
                directory -> SourceCommitRecord.readRecords(revision, directory)));
    }

    /** Streams the commits newest first, fetching them lazily. */
    public static Stream<TranslationCommit> streamAll(GitFleetRepository repository, FleetSnapshot fleet) {
        var pageCache = new PageCache();
        return repository
                .streamCommits(fleet)
                .map(revision -> new TranslationCommit(revision, fleet.branch().getRootDirectory(), pageCache));
    }

    public CommitMetadata getMetadata() {
        return metadata;
    }

    CommitWithParent getRevision() {
        return revision;
    }

    TranslatorStateReader getStateBefore() {
        return stateBefore.get();
    }

    TranslatorStateReader getStateAfter() {
        return stateAfter.get();
    }

    /** Returns the translated source commit, or null for a manual edit. */
    public @Nullable String findSourceCommitId() {
        return metadata.isGeneratedWithTrailer(CommitTrailers.SOURCE_COMMIT)
                ? metadata.findTrailer(CommitTrailers.SOURCE_COMMIT)
                : null;
    }

    /**
     * Returns the source commits that this translation includes, newest first. For a manual edit, returns the commit
     * itself.
     */
    public List<SourceCommitRecord> getSourceCommits() {
        return findSourceCommitId() == null
                ? List.of(SourceCommitRecord.of(metadata, null))
                : sourceCommitsByInstance.get().values().stream()
                        .flatMap(List::stream)
                        .toList();
    }

    /**
     * Returns the state directories of the instances for which this translation includes a commit whose hash starts
     * with {@code hashPrefix}.
     */
    Set<String> findInstancesIncluding(String hashPrefix) {
        return Maps.filterValues(
                        sourceCommitsByInstance.get(),
                        commits -> commits.stream()
                                .anyMatch(sourceCommit -> sourceCommit.id().startsWith(hashPrefix)))
                .keySet();
    }

    /**
     * Returns the source commits that changed an input file of resource {@code id}, or all source commits if none is
     * known to have.
     */
    List<SourceCommitRecord> findCommitsAffecting(ResourceId id) {
        List<SourceCommitRecord> sourceCommits = getSourceCommits();
        if (sourceCommits.size() == 1) {
            return sourceCommits;
        }
        Set<String> inputFiles =
                Sets.union(getStateBefore().getInputFiles(id), getStateAfter().getInputFiles(id));
        List<SourceCommitRecord> matchingCommits = sourceCommits.stream()
                .filter(sourceCommit ->
                        sourceCommit.files() == null || !Collections.disjoint(inputFiles, sourceCommit.files()))
                .toList();
        return matchingCommits.isEmpty() ? sourceCommits : matchingCommits;
    }

    /** Returns how this commit changed the manifests of resource {@code id}. */
    Optional<TranslationResult.Change> findChange(ResourceId id) {
        ResourceRecord previousRecord = getStateBefore().getRecord(id);
        ResourceRecord currentRecord = getStateAfter().getRecord(id);
        if (previousRecord.manifestRefs().isEmpty()
                != currentRecord.manifestRefs().isEmpty()) {
            return Optional.of(
                    previousRecord.manifestRefs().isEmpty()
                            ? TranslationResult.Change.ADDED
                            : TranslationResult.Change.REMOVED);
        }
        return previousRecord.recentCommits().equals(currentRecord.recentCommits())
                        || currentRecord.manifestRefs().isEmpty()
                ? Optional.empty()
                : Optional.of(TranslationResult.Change.CHANGED);
    }

    /** Returns the problems that this translation's source commits introduced. */
    Map<ResourceId, Problem> getNewProblems() {
        return Maps.filterEntries(
                getStateAfter().getProblems(),
                problem -> problem.getValue().firstCommit().equals(findSourceCommitId())
                        && !problem.getValue()
                                .equals(getStateBefore().getProblems().get(problem.getKey())));
    }

    /**
     * Returns the resources whose manifests this commit changed, restricted to one device unless {@code deviceName} is
     * null.
     */
    SortedSet<ResourceId> findChangedResources(@Nullable String deviceName) {
        Set<String> directories = deviceName == null
                ? Set.of(root)
                : Stream.of(revision.commit(), revision.parent())
                        .flatMap(tree -> tree.listSubdirectories(root).stream()
                                .flatMap(zone -> tree.listSubdirectories(root + "/" + zone).stream()
                                        .map(kind -> root + "/" + zone + "/" + kind + "/" + deviceName)))
                        .collect(Collectors.toSet());
        return directories.stream()
                .flatMap(directory -> revision.commit().getPathsChangedSince(revision.parent(), directory).stream())
                .map(path -> ManifestPath.parse(path.substring(root.length() + 1)))
                .filter(Objects::nonNull)
                .map(manifestPath -> getStateAfter()
                        .findOwner(manifestPath)
                        .or(() -> getStateBefore().findOwner(manifestPath))
                        .orElseGet(() -> ResourceId.ofConfig(manifestPath.name())))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
