package dev.configtranslator.core.state;

import com.google.common.collect.Sets;
import dev.configtranslator.core.claim.ClaimIndex;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.storage.PageCache;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.RolloutPolicy;
import dev.configtranslator.model.manifest.StateFormat;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The records of one instance, and the index that it shares with sibling instances. */
public final class TranslatorState {
    private static final String INSTANCE_PREFIX = "instance ";
    private static final String DEPENDENCY_PREFIX = "read ";
    private static final String CONFIRMATION_PREFIX = "confirmation ";

    private final FileEdits edits;
    private final RepositoryLayout layout;
    private final PageCache pageCache;
    private final LsmTable recordTable;
    // A separate table, because every run scans all of it.
    private final LsmTable problemTable;
    private final LsmTable indexTable;

    public TranslatorState(FileEdits edits, RepositoryLayout layout, PageCache pageCache) {
        this.pageCache = pageCache;
        this.edits = edits;
        this.layout = layout;
        recordTable = new LsmTable(edits, layout.stateDirectory() + "/records", pageCache);
        problemTable = new LsmTable(edits, layout.stateDirectory() + "/problems", pageCache);
        indexTable = new LsmTable(edits, getIndexTableDirectory(layout.outputDirectory()), pageCache);
        FileInfo formatFile = edits.getBase().findFile(getIndexFormatPath());
        if (formatFile != null) {
            StateFormat.readStateFile(edits.getBase(), formatFile, document -> document);
        }
    }

    /** Opens the state of one instance for reading. */
    public static TranslatorState read(
            FileTree deviceConfigs, String outputDirectory, String stateDirectory, PageCache pageCache) {
        RepositoryLayout defaults = RepositoryLayout.DEFAULT;
        return new TranslatorState(
                new FileEdits(deviceConfigs, MemoryTree::computeHash),
                new RepositoryLayout(
                        defaults.servicesDirectory(),
                        defaults.nodesDirectory(),
                        defaults.translatorsDirectory(),
                        outputDirectory,
                        stateDirectory),
                pageCache);
    }

    /** Opens, for reading, the state of every instance that writes to {@code outputDirectory}. */
    public static List<TranslatorState> readAll(FileTree deviceConfigs, String outputDirectory, PageCache pageCache) {
        var indexTable = new LsmTable(
                new FileEdits(deviceConfigs, MemoryTree::computeHash),
                getIndexTableDirectory(outputDirectory),
                pageCache);
        return indexTable.scan(INSTANCE_PREFIX).keySet().stream()
                .map(stateDirectory -> read(deviceConfigs, outputDirectory, stateDirectory, pageCache))
                .toList();
    }

    private static String getIndexTableDirectory(String outputDirectory) {
        return RepositoryLayout.getIndexDirectory(outputDirectory) + "/rows";
    }

    public TypedTableView<FileRecord> getFiles() {
        return new TypedTableView<>(
                recordTable, "file ", (_, document) -> FileRecord.of(document), FileRecord::toDocument);
    }

    public TypedTableView<NodeRecord> getNodes() {
        return new TypedTableView<>(
                recordTable, "node ", (_, document) -> NodeRecord.of(document), NodeRecord::toDocument);
    }

    /** Returns each translator's last valid definition, by file path. */
    public TypedTableView<TranslatorSpec> getTranslators() {
        return new TypedTableView<>(recordTable, "translator ", TranslatorSpec::of, TranslatorSpec::definition);
    }

    public TypedTableView<Problem> getProblems() {
        return new TypedTableView<>(problemTable, "", (_, document) -> Problem.of(document), Problem::toDocument);
    }

    /** Returns the owner of each manifest, by {@link ManifestRef#getKey}. */
    public TypedTableView<ManifestOwner> getOwners() {
        return new TypedTableView<>(
                indexTable, "output ", (_, document) -> ManifestOwner.of(document), ManifestOwner::toDocument);
    }

    public @Nullable ManifestOwner findOwner(ManifestRef manifestRef) {
        return getOwners().get(manifestRef.getKey());
    }

    public Collection<ManifestOwner> getOwnersOnDevice(String device) {
        return getOwners().scan(device + "/").values();
    }

    /** Returns the path of {@code manifestRef} in the device-configs repository. */
    public String getManifestPath(ManifestRef manifestRef) {
        return FileTree.joinPath(layout.outputDirectory(), manifestRef.path().toPath());
    }

    /** Returns the file of {@code manifestRef} as it was before this run, or null if there was none. */
    public @Nullable FileInfo findManifestFile(ManifestRef manifestRef) {
        return edits.getBase().findFile(getManifestPath(manifestRef));
    }

    /**
     * Returns whether writing content with {@code hash} to {@code manifestRef} would replace a directory or other
     * content.
     */
    public boolean hasOtherContent(ManifestRef manifestRef, String hash) {
        FileInfo file = findManifestFile(manifestRef);
        return file != null ? !file.hash().equals(hash) : edits.getBase().hasDirectory(getManifestPath(manifestRef));
    }

    /** Returns whether a run has used the confirmation trailer of {@code commit}. */
    public boolean isConfirmationUsed(String commit) {
        return recordTable.get(CONFIRMATION_PREFIX + commit) != null;
    }

    public void markConfirmationUsed(String commit) {
        recordTable.put(CONFIRMATION_PREFIX + commit, "");
    }

    public ClaimIndex getClaimIndex() {
        return new ClaimIndex(indexTable);
    }

    /** Returns the claims of each resource, by {@link ResourceClaims#toRowKey}. */
    public TypedTableView<ResourceClaims> getResourceClaims() {
        return new TypedTableView<>(
                indexTable, "footprint ", (_, document) -> ResourceClaims.of(document), ResourceClaims::toDocument);
    }

    /** Returns the number that each Pool allocated last, keyed by Pool name, a space and the device. */
    public TypedTableView<BigInteger> getCursors() {
        return new TypedTableView<>(
                indexTable,
                "cursor ",
                (_, document) -> new BigInteger(document.getText("last")),
                lastNumber -> DocumentNodes.createMapping("last", lastNumber.toString()));
    }

    /** Returns each Pool's last valid spec, by name. */
    public TypedTableView<Mapping> getPools() {
        return new TypedTableView<>(recordTable, "pool ", (_, document) -> document, document -> document);
    }

    /** Returns the effective document of each referenced resource, by resource ID. */
    public TypedTableView<Mapping> getReferencedDocuments() {
        return new TypedTableView<>(recordTable, "referent ", (_, document) -> document, document -> document);
    }

    public boolean hasDependents(ResourceId id) {
        return recordTable.stream(DEPENDENCY_PREFIX + Dependency.ofResource(id).text() + " > ")
                .findAny()
                .isPresent();
    }

    private TypedTableView<ResourceRecord> getResources() {
        return new TypedTableView<>(
                recordTable, "resource ", (_, document) -> ResourceRecord.of(document), ResourceRecord::toDocument);
    }

    public ResourceRecord getResourceRecord(ResourceId id) {
        return Objects.requireNonNullElse(getResources().get(id.text()), ResourceRecord.NONE);
    }

    public boolean isEmpty() {
        return getResources().stream("").findAny().isEmpty();
    }

    public List<ResourceId> getResourceIds() {
        return getResources().getKeys().stream().map(ResourceId::new).toList();
    }

    /** Returns the resources named {@code name}, with one lookup per kind and namespace. */
    public List<ResourceId> findResourcesByName(String name) {
        var matchingIds = new ArrayList<ResourceId>();
        Function<String, Optional<String>> nextScope =
                fromKey -> recordTable.stream(getResources().prefix(), fromKey)
                        .findFirst()
                        .map(row -> FileTree.getParentPath(row.getKey()) + "/");
        for (Optional<String> scope = nextScope.apply("");
                scope.isPresent();
                scope = nextScope.apply(scope.get() + Character.MAX_VALUE)) {
            if (recordTable.get(getResources().prefix() + scope.get() + name) != null) {
                matchingIds.add(new ResourceId(scope.get() + name));
            }
        }
        return matchingIds;
    }

    /** Returns the pending changes to the device-configs repository, to which {@link #save} adds the tables. */
    public FileEdits getEdits() {
        return edits;
    }

    public String getOutputDirectory() {
        return layout.outputDirectory();
    }

    /** Returns the directory that Argo CD reads, which may not exist. */
    public String getArgoDirectory() {
        return RepositoryLayout.getArgoDirectory(layout.outputDirectory());
    }

    /** Opens the table that records the objects published for Argo CD. The caller must flush it. */
    public LsmTable openArgoTable() {
        return new LsmTable(
                edits,
                FileTree.getParentPath(ArgoSpec.getStoredSpecPath(layout.outputDirectory())) + "/rows",
                pageCache);
    }

    /** Returns the directory of this instance's records. */
    public String getDirectory() {
        return layout.stateDirectory();
    }

    /** Returns the source commit of the last run, or "" if there has been none. */
    public String getLastAppliedCommit() {
        TranslationCheckpoint checkpoint = TranslationCheckpoint.read(edits.getBase(), layout);
        return checkpoint == null ? "" : checkpoint.commit();
    }

    /** Replaces a resource's record; {@link ResourceRecord#NONE} removes it. */
    public void replaceRecord(ResourceId id, ResourceRecord previousRecord, ResourceRecord updatedRecord) {
        for (Dependency removedDependency :
                Sets.difference(previousRecord.getAllDependencies(), updatedRecord.getAllDependencies())) {
            if (removedDependency.isSelective()) {
                recordTable.remove(toDependencyKey(removedDependency, id));
            }
        }
        Sets.difference(updatedRecord.getAllDependencies(), previousRecord.getAllDependencies())
                .forEach(addedDependency -> recordTable.put(toDependencyKey(addedDependency, id), ""));
        if (updatedRecord.equals(ResourceRecord.NONE)) {
            getResources().remove(id.text());
        } else {
            getResources().put(id.text(), updatedRecord);
        }
    }

    /** Returns the resources whose last render, successful or failed, depends on any of {@code changedDependencies}. */
    public Set<ResourceId> findDependents(Set<Dependency> changedDependencies) {
        return findDependents(changedDependencies, "");
    }

    /** Returns only the dependents whose IDs start with {@code idPrefix}. */
    public Set<ResourceId> findDependents(Set<Dependency> changedDependencies, String idPrefix) {
        var dependentIds = new HashSet<ResourceId>();
        var kindPrefixes = new HashSet<String>();
        for (Dependency dependency : changedDependencies) {
            List<String> scopes = recordTable.stream(DEPENDENCY_PREFIX + dependency.text() + " > " + idPrefix)
                    .map(row -> idPrefix + row.getKey())
                    .toList();
            if (dependency.isSelective()) {
                scopes.forEach(id -> dependentIds.add(new ResourceId(id)));
            } else {
                kindPrefixes.addAll(scopes);
            }
        }
        for (String kindPrefix : kindPrefixes) {
            getResources().stream(kindPrefix)
                    .filter(row -> !Collections.disjoint(
                            changedDependencies, row.getValue().getAllDependencies()))
                    .forEach(row -> dependentIds.add(new ResourceId(row.getKey())));
        }
        return dependentIds;
    }

    private static String toDependencyKey(Dependency dependency, ResourceId dependentId) {
        return DEPENDENCY_PREFIX + dependency.text() + " > "
                + (dependency.isSelective() ? dependentId.text() : dependentId.getKindPrefix());
    }

    /**
     * Spills the record and index tables if they have more than {@code maxRows} pending changes. See {@link
     * LsmTable#spillChanges} for {@code expectedSpillCount}.
     */
    public void spillTables(int maxRows, int expectedSpillCount) {
        List.of(recordTable, indexTable).forEach(table -> table.spillChanges(maxRows, expectedSpillCount));
    }

    public void save(TranslationCheckpoint checkpoint) {
        indexTable.put(INSTANCE_PREFIX + layout.stateDirectory(), "");
        if (recordTable.stream(getReferencedDocuments().prefix()).findAny().isPresent()) {
            edits.writeText(
                    RolloutPolicy.getDirectory(layout.outputDirectory()) + "/" + RolloutPolicy.ORDERED_MARKER_FILE,
                    "Some services depend on others.\n");
        }
        recordTable.flush();
        problemTable.flush();
        indexTable.flush();
        edits.writeText(TranslationCheckpoint.getPath(layout), Json.writePretty(checkpoint.toDocument()));
        edits.writeText(
                getIndexFormatPath(),
                Json.writePretty(DocumentNodes.createMapping(StateFormat.VERSION_FIELD, StateFormat.VERSION)));
    }

    private String getIndexFormatPath() {
        return RepositoryLayout.getIndexDirectory(layout.outputDirectory()) + "/format.json";
    }
}
