package dev.configtranslator.reconciler.plan;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.device.platform.ReferenceKey;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Plans the deletion of owned paths that no Config covers, except those that unmanaged configuration depends on. */
final class DeletionPlanner {
    private final OwnershipClassifier classifier;
    private final Set<DataPath> pathsToKeep = new HashSet<>();
    private final Set<DataPath> pathsToDelete = new LinkedHashSet<>();
    private final Map<DataPath, LeafValue> restoredValues = new LinkedHashMap<>();
    private final Set<String> retainedPaths = new TreeSet<>();

    /** {@code isPostponed} selects the owned, uncovered paths that this transaction must not delete. */
    DeletionPlanner(
            PlatformProfile platform,
            OwnershipClassifier classifier,
            MergedConfig desiredConfig,
            Set<DataPath> opaquePaths,
            Predicate<DataPath> isPostponed) {
        this.classifier = classifier;
        opaquePaths.forEach(this::keepPath);
        desiredConfig.getOwnersByPath().keySet().forEach(this::keepPath);
        for (DataPath path : classifier.getRunningValues().keySet()) {
            if (!classifier.isOwned(path)) {
                keepPath(path);
            } else if (!desiredConfig.getOwnersByPath().containsKey(path)) {
                PreexistingValue originalValue = classifier.findReplacedValue(path);
                if (originalValue != null) {
                    restoreValue(path, originalValue);
                } else {
                    pathsToDelete.add(path);
                }
            }
        }
        keepReferencedEntries(platform);
        pathsToDelete.stream().filter(isPostponed).forEach(this::keepPath);
        // A device rejects a node without its mandatory leaves, and deletes a node together with its DELETES_PARENT
        // leaf.
        pathsToDelete.stream()
                .filter(path -> (path.getNode().hasTrait(SchemaNode.Trait.MANDATORY)
                                || path.getNode().hasTrait(SchemaNode.Trait.DELETES_PARENT))
                        && pathsToKeep.contains(path.getParent()))
                .forEach(this::keepPath);
        pathsToDelete.stream().filter(pathsToKeep::contains).forEach(path -> retainedPaths.add(path.toString()));
        pathsToDelete.removeIf(pathsToKeep::contains);
    }

    /** Retains each whole owned entry that an unmanaged leaf refers to, according to {@code platform}. */
    private void keepReferencedEntries(PlatformProfile platform) {
        var references = new HashSet<ReferenceKey>();
        if (!pathsToDelete.isEmpty()) {
            classifier.getRunningValues().forEach((path, value) -> {
                if (value instanceof LeafValue.Atom name
                        && name.form() == LeafValue.Form.STRING
                        && classifier.isUnmanaged(path)) {
                    platform.inferReferenceKey(path.getNode(), name.text()).ifPresent(references::add);
                }
            });
        }
        Set<DataPath> referencedEntries = pathsToDelete.stream()
                .filter(path -> path.getKeys().stream()
                        .flatMap(key -> platform.inferReferenceKey(path.getNode(), key.text()).stream())
                        .anyMatch(references::contains))
                .collect(Collectors.toSet());
        pathsToDelete.stream().filter(path -> path.isWithin(referencedEntries)).forEach(this::keepPath);
    }

    private void restoreValue(DataPath path, PreexistingValue originalValue) {
        keepPath(path);
        if (!originalValue
                .value()
                .equals(requireNonNull(classifier.getRunningValues().get(path)).toJson())) {
            restoredValues.put(path, LeafValue.of(Json.read(originalValue.value())));
        }
    }

    private void keepPath(DataPath path) {
        DataPath ancestor = path;
        while (!ancestor.isRoot() && pathsToKeep.add(ancestor)) {
            ancestor = ancestor.getParent();
        }
    }

    /**
     * Returns the outermost paths to delete: list entries, presence containers and leaves, never a container that
     * unmanaged configuration may share.
     */
    List<DataPath> getDeletes() {
        return pathsToDelete.stream()
                .filter(path -> !path.getParent().isWithin(pathsToDelete))
                .toList();
    }

    Map<DataPath, LeafValue> getRestoredValues() {
        return restoredValues;
    }

    Set<String> getRetainedPaths() {
        return retainedPaths;
    }
}
