package dev.configtranslator.core.argocd;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Sets;
import dev.configtranslator.core.state.ArgoSpec;
import dev.configtranslator.core.state.ManifestOwner;
import dev.configtranslator.core.state.ManifestRef;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ManifestPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Publishes one run's manifest changes to the directories that Argo CD reads. */
public final class ArgoPublisher {
    private static final int MAX_ROWS_IN_MEMORY = 50_000;

    private final RenderedManifestReader manifestReader;
    private final TypedTableView<NodeRecord> nodes;
    private final Consumer<String> warn;
    private final ArgoSpec spec;
    private final LsmTable table;
    private final ZoneClusterMap clusters;
    private final AppOfApps apps;
    private final ApplicationCapacity capacity;
    private final PublishedObjectIndex objectIndex;
    private final TargetLocationAssigner locations;
    private final boolean isFullPublish;
    private final ListMultimap<String, String> changedDirectoriesByDevice =
            MultimapBuilder.treeKeys().arrayListValues().build();
    /** The location of each device of this run before the run. */
    private final Map<String, TargetLocation> previousLocations = new HashMap<>();
    /** The devices that had no location, so all their manifests must be published. */
    private final Set<String> previouslyUnassignedDevices = new HashSet<>();
    /**
     * The devices with a changed manifest other than a Config. A DiscoveryRule refers to the device's profiles, so
     * these manifests are published together.
     */
    private final Set<String> devicesWithInfraChanges = new HashSet<>();
    /** The paths of the objects that this run has withdrawn. */
    private final ListMultimap<TargetLocation, String> withdrawnPathsByLocation = ArrayListMultimap.create();

    private ArgoPublisher(TranslatorState state, boolean isFullPublish, Consumer<String> warn) {
        FileEdits edits = state.getEdits();
        String outputDirectory = state.getOutputDirectory();
        this.isFullPublish = isFullPublish;
        this.warn = warn;
        nodes = state.getNodes();
        manifestReader = new RenderedManifestReader(edits, outputDirectory, state.getOwners());
        String specPath = ArgoSpec.getStoredSpecPath(outputDirectory);
        spec = ArgoSpec.readStoredSpec(
                        new MemoryTree(Map.of(
                                specPath, manifestReader.readContent(specPath).orElseThrow())),
                        outputDirectory)
                .orElseThrow();
        table = state.openArgoTable();
        clusters = new ZoneClusterMap(table, spec.clusters(), warn);
        apps = new AppOfApps(spec, clusters, state.getArgoDirectory(), edits);
        capacity = new ApplicationCapacity(table);
        objectIndex = new PublishedObjectIndex(table, apps, capacity);
        locations = new TargetLocationAssigner(table, spec, clusters, warn);
    }

    /**
     * Publishes the pending manifest changes of {@code state}. Without an ArgoCD resource, the published objects stay
     * unchanged, because removing them would delete the configuration from the devices.
     */
    public static void publishChanges(TranslatorState state, boolean full, Consumer<String> noteConsumer) {
        FileEdits edits = state.getEdits();
        Consumer<String> warn = message -> noteConsumer.accept("Argo CD: " + message);
        String specPath = ArgoSpec.getStoredSpecPath(state.getOutputDirectory());
        Optional<String> previousSpecHash =
                Optional.ofNullable(edits.getBase().findFile(specPath)).map(FileInfo::hash);
        if (edits.findHash(specPath).isPresent() && edits.canLoadContent()) {
            new ArgoPublisher(state, full || !previousSpecHash.equals(edits.findHash(specPath)), warn).publishAll();
        } else if (previousSpecHash.isPresent() && edits.findHash(specPath).isEmpty()) {
            warn.accept("the ArgoCD resource was deleted, so " + state.getArgoDirectory() + " is no longer updated");
        }
    }

    private void publishAll() {
        for (String directory : manifestReader.edits().getChangedDirectories()) {
            ManifestPath manifestPath = manifestReader.findManifestPath(directory + "/any.yaml");
            if (manifestPath != null) {
                changedDirectoriesByDevice.put(getDeviceKey(manifestPath), directory);
            }
        }
        var devices = new TreeSet<>(changedDirectoriesByDevice.keySet());
        devices.addAll(locations.getUnassignedDevices());
        if (isFullPublish) {
            devices.addAll(locations.getAssignedDevices());
            manifestReader.owners().stream("")
                    .forEach(row -> devices.add(
                            getDeviceKey(row.getValue().manifestRef().path())));
        }
        devices.remove(ZoneObjectPublisher.KEY_PREFIX);
        int previousZoneCount = clusters.getZones().size();
        assignLocations(devices);
        // Withdraw removed manifests first, so that other manifests can reuse their names and Applications.
        devices.forEach(this::withdrawRemovedManifests);
        for (String device : devices) {
            publishDevice(device);
            table.spillChanges(MAX_ROWS_IN_MEMORY, devices.size());
        }
        var zonePublisher = new ZoneObjectPublisher(
                manifestReader, objectIndex, clusters, Suppliers.memoize(this::getZonesWithNodes), warn);
        if (isFullPublish || clusters.getZones().size() > previousZoneCount) {
            zonePublisher.publishAll();
        } else {
            zonePublisher.publishChanged(streamChangedPaths(ZoneObjectPublisher.KEY_PREFIX));
        }

        objectIndex.releaseWithdrawnCapacity();
        capacity.saveSizes(isFullPublish, warn).forEach(apps::writeApplication);
        if (isFullPublish) {
            apps.writeRootApplication();
            warnOfNameProblems(devices);
        }
        clusters.saveClusters();
        table.flush();
    }

    private void warnOfNameProblems(Set<String> devices) {
        Set<String> zones = Sets.union(clusters.getZones(), getZonesWithNodes());
        Sets.difference(spec.clusters().keySet(), zones)
                .forEach(zone -> warn.accept("spec.clusters refers to unknown zone " + MessageFormatter.quoteText(zone)
                        + MessageFormatter.formatSuggestion(zone, zones)));
        Sets.difference(spec.move().keySet(), devices)
                .forEach(device -> warn.accept("spec.move refers to unknown device "
                        + MessageFormatter.quoteText(device) + MessageFormatter.formatSuggestion(device, devices)));
        ArgoSpec.readStoredSpec(manifestReader.edits().getBase(), manifestReader.outputDirectory())
                .filter(previousSpec -> !previousSpec.name().equals(spec.name())
                        || !previousSpec.namespace().equals(spec.namespace()))
                .ifPresent(previousSpec ->
                        warn.accept("the Applications have new names; before you apply the new root, delete "
                                + previousSpec.name() + " and all " + previousSpec.name() + "-* in "
                                + previousSpec.namespace() + ", without cascading"));
    }

    private static String getDeviceKey(ManifestPath manifestPath) {
        return manifestPath.device().isEmpty() ? ZoneObjectPublisher.KEY_PREFIX : manifestPath.device();
    }

    private Stream<ManifestPath> streamChangedPaths(String device) {
        return changedDirectoriesByDevice.get(device).stream().flatMap(manifestReader::streamChangedPaths);
    }

    private SortedSet<String> getManifestKeys(String device, boolean includeUnchanged) {
        Stream<String> keys = includeUnchanged
                ? Stream.concat(
                        manifestReader.owners().stream(device + "/").map(Map.Entry::getKey),
                        objectIndex.streamManifestKeys(device + "/"))
                : streamChangedPaths(device).map(ManifestPath::getKey);
        return keys.collect(Collectors.toCollection(TreeSet::new));
    }

    private Set<String> getZonesWithNodes() {
        return nodes.stream("").map(node -> node.getValue().getZone()).collect(Collectors.toSet());
    }

    private void assignLocations(Set<String> devices) {
        var requestedIdentities = new TreeMap<String, TargetIdentity>();
        var removedDevices = new HashSet<String>();
        for (String device : devices) {
            TargetIdentity previousIdentity = locations.findIdentity(device);
            locations.findPreviousLocation(device).ifPresent(location -> previousLocations.put(device, location));
            if (previousIdentity == null) {
                previouslyUnassignedDevices.add(device);
            }
            SortedSet<String> keys = getManifestKeys(device, isFullPublish || previousIdentity == null);
            if (isFullPublish || !keys.stream().allMatch(this::isConfig)) {
                devicesWithInfraChanges.add(device);
            }
            Optional<ManifestPath> firstPath = manifestReader
                    .streamManifestRefs(device)
                    .map(ManifestRef::path)
                    .findFirst();
            if (firstPath.isEmpty()) {
                removedDevices.add(device);
            } else {
                var identityKeys = new ArrayList<>(getInfraKeysToPublish(device));
                // Without a DiscoveryRule, only a Config specifies the Target's namespace.
                if (previousIdentity == null || previousIdentity.endpoint().isEmpty()) {
                    keys.stream()
                            .filter(key -> manifestReader.hasManifest(key) && isConfig(key))
                            .findFirst()
                            .ifPresent(identityKeys::add);
                }
                requestedIdentities.put(
                        device,
                        TargetIdentity.of(
                                device,
                                firstPath.get().zone(),
                                Lists.transform(
                                        manifestReader.readManifests(identityKeys),
                                        RenderedManifestReader.RenderedManifest::manifest),
                                previousIdentity));
            }
        }
        locations.assignLocations(
                requestedIdentities,
                removedDevices,
                device -> removedDevices.contains(device)
                        || Optional.ofNullable(nodes.get(device))
                                .map(NodeRecord::pendingRemoval)
                                .orElse(true));
    }

    private boolean isConfig(String key) {
        ManifestOwner owner = manifestReader.owners().get(key);
        return owner != null
                ? owner.manifestRef().isConfig()
                : objectIndex.getPublishedObjects(key).stream()
                        .allMatch(PublishedObjectIndex.PublishedObject::isConfig);
    }

    private List<String> getInfraKeysToPublish(String device) {
        return devicesWithInfraChanges.contains(device)
                ? manifestReader
                        .streamManifestRefs(device)
                        .filter(manifestRef -> !manifestRef.isConfig())
                        .map(ManifestRef::getKey)
                        .toList()
                : List.of();
    }

    private boolean isRelocated(String device) {
        TargetIdentity identity = locations.findIdentity(device);
        return identity != null && !identity.location().equals(previousLocations.get(device));
    }

    private void withdrawRemovedManifests(String device) {
        TargetLocation location = previousLocations.get(device);
        if (location != null) {
            boolean relocated = isRelocated(device);
            getManifestKeys(device, isFullPublish || relocated).stream()
                    .filter(key -> relocated || !manifestReader.hasManifest(key))
                    .forEach(key -> withdrawnPathsByLocation.putAll(location, objectIndex.withdrawObjects(key)));
        }
    }

    private void publishDevice(String device) {
        TargetIdentity identity = locations.findIdentity(device);
        if (identity == null) {
            return;
        }
        TargetLocation location = identity.location();
        SortedSet<String> keys = getManifestKeys(
                device, isFullPublish || previouslyUnassignedDevices.contains(device) || isRelocated(device));
        keys.addAll(getInfraKeysToPublish(device));
        List<RenderedManifestReader.RenderedManifest> manifests = manifestReader.readManifests(keys);
        var converter = SdcioManifestConverter.of(
                device, location, Lists.transform(manifests, RenderedManifestReader.RenderedManifest::manifest));

        var objects = new TreeMap<String, Manifest>();
        manifests.stream()
                .filter(rendered -> rendered.isPublishable(warn))
                .forEach(rendered -> objects.put(
                        rendered.getManifestPath().getKey(), converter.convertManifest(rendered.manifest())));
        Map<String, String> names = getPublishedNames(Maps.filterValues(objects, Manifest::isConfig), location);
        List.copyOf(objects.entrySet()).parallelStream()
                .map(object -> Map.entry(
                        object.getKey(),
                        new PublishedObjectIndex.DesiredObject(
                                location.zone(),
                                FileTree.getFileName(FileTree.getParentPath(object.getKey())),
                                SdcioManifestConverter.withName(
                                        object.getValue(),
                                        names.getOrDefault(
                                                object.getKey(),
                                                object.getValue().name())))))
                .toList()
                .forEach(object -> objectIndex.publishObjects(object.getKey(), List.of(object.getValue()), warn));
    }

    /** Returns, by manifest key, the name under which each Config or its predecessor was published. */
    private Map<String, String> getPublishedNames(Map<String, Manifest> configs, TargetLocation location) {
        var names = new HashMap<String, String>();
        configs.keySet()
                .forEach(key ->
                        objectIndex.getPublishedObjects(key).forEach(published -> names.put(key, published.name())));
        if (names.size() < configs.size()) {
            List<Manifest> removedConfigs = withdrawnPathsByLocation.get(location).parallelStream()
                    .flatMap(path -> manifestReader.readPreviousManifest(path).stream())
                    .filter(Manifest::isConfig)
                    .toList();
            names.putAll(RenamedConfigMatcher.matchPredecessorNames(
                    Maps.filterKeys(configs, key -> !names.containsKey(key)), removedConfigs));
        }
        return names;
    }
}
