package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.source.ResourceFile;
import dev.configtranslator.core.state.FileRecord;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds one {@link Declarations} value from an earlier one and further files. */
final class ResourceLoader {
    private final TranslationContext context;
    private final Declarations initial;
    private final SortedMap<ResourceId, Declarations.LoadedResource> resources;
    private final Map<String, Declarations.LoadedFile> files;
    private final Set<String> visitedPaths;
    private final InvalidFiles invalidFiles;
    private final Map<ResourceId, List<Resource>> definitionsById = new HashMap<>();

    ResourceLoader(TranslationContext context, Declarations initial) {
        this.context = context;
        this.initial = initial;
        resources = new TreeMap<>(initial.resources());
        files = new HashMap<>(initial.files());
        visitedPaths = new HashSet<>(initial.visitedPaths());
        invalidFiles = new InvalidFiles(context.problemHistory(), initial.fileProblems());
    }

    /** Must be called once. Also reads every other file that is known to define one of the resources. */
    Declarations readFiles(Set<String> paths, Set<ResourceId> requiredIds) {
        var records = new ConcurrentHashMap<ResourceId, ResourceRecord>();
        Set<ResourceId> discoveredIds = Sets.union(requiredIds, loadFiles(paths));
        while (!discoveredIds.isEmpty()) {
            List<ResourceId> newIds = discoveredIds.stream()
                    .filter(id -> !resources.containsKey(id) && !records.containsKey(id))
                    .toList();
            discoveredIds = loadFiles(newIds.parallelStream()
                    .flatMap(id -> {
                        ResourceRecord record = context.previousState().getResourceRecord(id);
                        records.put(id, record);
                        return record.equals(ResourceRecord.NONE)
                                ? context.batchedFiles().findPath(id).stream()
                                : Stream.of(record.file());
                    })
                    .collect(Collectors.toCollection(TreeSet::new)));
        }
        new TreeMap<>(records)
                .forEach((id, record) -> resources.put(
                        id,
                        new Declarations.LoadedResource(
                                resolveDeclaration(id, record),
                                record,
                                !record.stale() && context.problemHistory().findPreviousProblem(id) == null)));
        return new Declarations(
                Collections.unmodifiableSortedMap(resources),
                Collections.unmodifiableMap(files),
                Collections.unmodifiableSet(visitedPaths),
                invalidFiles.getProblems(),
                initial.notes(),
                initial.staleness());
    }

    /** Loads {@code paths}, and returns the IDs of the resources that they contain or previously contained. */
    private Set<ResourceId> loadFiles(Set<String> paths) {
        FileTree source = context.source().tree();
        var ids = new HashSet<ResourceId>();
        var previousIdsByFile = new LinkedHashMap<FileInfo, Set<ResourceId>>();
        for (String path : paths) {
            if (!path.isEmpty() && visitedPaths.add(path)) {
                FileRecord fileRecord = context.previousState().getFiles().get(path);
                Set<ResourceId> previousIds = fileRecord == null ? Set.of() : Set.copyOf(fileRecord.resources());
                ids.addAll(previousIds);
                FileInfo file = context.options().layout().getRole(path) == RepositoryLayout.Role.RESOURCES
                        ? source.findFile(path)
                        : null;
                if (file != null) {
                    previousIdsByFile.put(file, previousIds);
                }
            }
        }
        for (Declarations.LoadedFile file : List.copyOf(previousIdsByFile.entrySet()).parallelStream()
                .map(entry -> new Declarations.LoadedFile(
                        entry.getKey(), ResourceFile.read(source, entry.getKey()), entry.getValue()))
                .toList()) {
            files.put(file.info().path(), file);
            file.content().findings().forEach(finding -> invalidFiles.reportFinding(file.info(), finding));
            for (Resource resource : file.content().resources()) {
                definitionsById
                        .computeIfAbsent(resource.id(), _ -> new ArrayList<>(1))
                        .add(resource);
                ids.add(resource.id());
            }
        }
        return ids;
    }

    private ResourceDeclaration resolveDeclaration(ResourceId id, ResourceRecord record) {
        List<Resource> definitions = definitionsById.getOrDefault(id, new ArrayList<>());
        definitions.sort(Comparator.comparing(Resource::file));
        Declarations.LoadedFile recordedFile = files.get(record.file());
        boolean wasInRecordedFile =
                recordedFile != null && recordedFile.previousIds().contains(id);
        ResourceFile.Status status =
                wasInRecordedFile ? requireNonNull(recordedFile).content().status() : ResourceFile.Status.READABLE;
        if (status == ResourceFile.Status.UNREADABLE) {
            definitions.forEach(definition ->
                    reportDuplicate(definition, record.file(), record.file() + ", which cannot be read now"));
            return new ResourceDeclaration.Unreadable();
        }
        if (definitions.isEmpty() && status == ResourceFile.Status.EMPTY) {
            invalidFiles.reportFinding(
                    requireNonNull(recordedFile).info(),
                    new Finding(
                            1,
                            "the file is empty, but previously contained " + id
                                    + "; to remove the resource, delete the file",
                            Reason.of(ReasonCode.EMPTY_FILE, id)));
            return new ResourceDeclaration.Unreadable();
        }
        if (definitions.isEmpty()) {
            // A document without a kind or name may be this resource's definition.
            boolean mayStillExist = wasInRecordedFile
                    && !requireNonNull(recordedFile).content().findings().isEmpty();
            return mayStillExist ? new ResourceDeclaration.Unreadable() : new ResourceDeclaration.Deleted();
        }
        Resource selected = selectDefinition(definitions, record);
        int selectedIndex = selected == null ? -1 : definitions.indexOf(selected);
        for (int i = 0; i < definitions.size(); i++) {
            if (i != selectedIndex) {
                Resource otherDefinition = selected != null ? selected : definitions.get(i == 0 ? 1 : 0);
                reportDuplicate(
                        definitions.get(i),
                        otherDefinition.file(),
                        otherDefinition.file() + ":" + otherDefinition.getLine());
            }
        }
        return selected == null ? new ResourceDeclaration.Unreadable() : new ResourceDeclaration.Present(selected);
    }

    /**
     * Selects among duplicate {@code definitions} the one that matches the recorded file and digest, or the first for a
     * new resource. Returns null if the choice for a recorded resource is ambiguous.
     */
    private static @Nullable Resource selectDefinition(List<Resource> definitions, ResourceRecord record) {
        if (definitions.size() == 1) {
            return definitions.getFirst();
        }
        List<Resource> inRecordedFile = definitions.stream()
                .filter(definition -> definition.file().equals(record.file()))
                .toList();
        List<Resource> eligible = inRecordedFile.isEmpty() ? definitions : inRecordedFile;
        return eligible.stream()
                .filter(definition -> definition.digest().equals(record.digest()))
                .findFirst()
                .orElse(eligible.size() == 1 || record.equals(ResourceRecord.NONE) ? eligible.getFirst() : null);
    }

    private void reportDuplicate(Resource definition, String otherFile, String otherLocation) {
        invalidFiles.reportFinding(
                requireNonNull(files.get(definition.file())).info(),
                new Finding(
                        definition.getLine(),
                        definition.id() + " is already defined in " + otherLocation + "; rename or remove one of them",
                        Reason.of(ReasonCode.DUPLICATE_RESOURCE, definition.id(), otherFile)));
    }
}
