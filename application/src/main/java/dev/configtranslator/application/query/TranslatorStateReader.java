package dev.configtranslator.application.query;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.FileRecord;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.core.storage.PageCache;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ManifestPath;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the resource state of all translator instances at one device-configs commit. */
public final class TranslatorStateReader {
    private final Map<ResourceId, String> sourceFileCache = new ConcurrentHashMap<>();
    private final Supplier<Map<ResourceId, Problem>> allProblems = Suppliers.memoize(this::readProblems);
    private final TranslatorState sharedState;
    private final List<TranslatorState> instances;

    public TranslatorStateReader(FileTree tip, String root) {
        this(tip, root, new PageCache());
    }

    /** Readers of different commits that share {@code pageCache} load each unchanged page once. */
    public TranslatorStateReader(FileTree tip, String root, PageCache pageCache) {
        instances = TranslatorState.readAll(tip, root, pageCache);
        sharedState = instances.isEmpty()
                ? TranslatorState.read(tip, root, RepositoryLayout.DEFAULT.stateDirectory(), pageCache)
                : instances.getFirst();
    }

    /** Returns the owner of each manifest of {@code deviceName}, by key. */
    Map<ConfigKey, ManifestOwner> getManifestOwners(String deviceName) {
        var owners = new HashMap<ConfigKey, ManifestOwner>();
        sharedState
                .getOwners()
                .scan(deviceName + "/")
                .forEach((key, owner) -> owners.put(new ConfigKey(key.substring(deviceName.length() + 1)), owner));
        return owners;
    }

    /** Returns the record of the instance that renders resource {@code id}. */
    public ResourceRecord getRecord(ResourceId id) {
        return instances.stream()
                .map(instance -> instance.getResourceRecord(id))
                .max(Comparator.comparingInt(record -> record.recentCommits().size()))
                .orElse(ResourceRecord.NONE);
    }

    /** Returns the claims of resource {@code id} and its children, merged over all instances. */
    public ResourceClaims getClaims(ResourceId id) {
        return sharedState.getResourceClaims().stream(id.text() + " ")
                .map(Map.Entry::getValue)
                .reduce(ResourceClaims.EMPTY, ResourceClaims::mergeWith);
    }

    public List<ManifestRef> getManifestRefs(ResourceId id) {
        return instances.stream()
                .flatMap(instance -> instance.getResourceRecord(id).manifestRefs().stream())
                .toList();
    }

    public Optional<ResourceId> findOwner(ManifestPath manifestPath) {
        return Optional.ofNullable(sharedState.getOwners().get(manifestPath.getKey()))
                .map(ManifestOwner::resource);
    }

    public Set<ResourceId> findResourcesByName(String nameQuery) {
        return instances.stream()
                .flatMap(instance -> instance.findResourcesByName(ResourceId.extractName(nameQuery)).stream())
                .filter(id -> id.matchesName(nameQuery))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Stream<ResourceId> streamResourceIds() {
        return instances.stream()
                .flatMap(instance -> instance.getResourceIds().stream())
                .distinct();
    }

    /** Returns the state directory of each instance. */
    public List<String> getInstanceDirectories() {
        return Lists.transform(instances, TranslatorState::getDirectory);
    }

    /** Returns the instances that have manifests for resource {@code id}, or all instances if none has. */
    public List<String> getRenderingInstances(ResourceId id) {
        List<String> renderingInstances = instances.stream()
                .filter(instance ->
                        !instance.getResourceRecord(id).manifestRefs().isEmpty())
                .map(TranslatorState::getDirectory)
                .toList();
        return renderingInstances.isEmpty() ? getInstanceDirectories() : renderingInstances;
    }

    /** Returns whether every instance in {@code directories} last read {@code commit}. */
    public boolean areAtCommit(List<String> directories, String commit) {
        return streamLastReadCommits(directories).allMatch(commit::equals);
    }

    /** Returns the source commit from which resource {@code id} was last read. */
    public Optional<String> findLastReadCommit(ResourceId id) {
        return streamLastReadCommits(getRenderingInstances(id)).findFirst();
    }

    private Stream<String> streamLastReadCommits(List<String> directories) {
        return instances.stream()
                .filter(instance -> directories.contains(instance.getDirectory()))
                .map(TranslatorState::getLastAppliedCommit);
    }

    /** Returns the resource's source file and the files of the templates, Nodes and services that it read. */
    public Set<String> getInputFiles(ResourceId id) {
        var paths = new HashSet<>(Set.of(getSourceFile(id)));
        getRecord(id)
                .getAllDependencies()
                .forEach(dependency -> paths.add(dependency.resolveSourcePath(this::getSourceFile)));
        Optional.ofNullable(getProblems().get(id)).ifPresent(problem -> paths.add(problem.file()));
        return paths;
    }

    /** Returns the empty string if no instance has a record of {@code id}. */
    String getSourceFile(ResourceId id) {
        return sourceFileCache.computeIfAbsent(id, _ -> getRecord(id).file());
    }

    /**
     * Returns the translator's problems by resource. An invalid file that contains no known resource is keyed by its
     * path.
     */
    public Map<ResourceId, Problem> getProblems() {
        return allProblems.get();
    }

    private Map<ResourceId, Problem> readProblems() {
        var problems = new HashMap<ResourceId, Problem>();
        for (TranslatorState instance : instances) {
            for (Problem problem : instance.getProblems().scan("").values()) {
                FileRecord file = problem.kind() == Problem.Kind.INVALID_FILE
                        ? instance.getFiles().get(problem.subject())
                        : null;
                List<ResourceId> staleResources = file == null
                        ? List.of()
                        : file.resources().stream()
                                .filter(id -> instance.getResourceRecord(id).stale())
                                .toList();
                if (problem.kind() != Problem.Kind.INVALID_FILE) {
                    problems.put(new ResourceId(problem.subject()), problem);
                } else if (staleResources.isEmpty()) {
                    problems.put(new ResourceId("File/" + problem.subject()), problem);
                }
                staleResources.forEach(id -> problems.put(id, problem));
            }
        }
        return problems;
    }
}
