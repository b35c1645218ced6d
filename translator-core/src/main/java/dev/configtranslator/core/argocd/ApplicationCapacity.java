package dev.configtranslator.core.argocd;

import com.google.common.collect.Lists;
import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.file.FileTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Tracks the object and byte count of each Application. New objects are assigned to an Application with free capacity,
 * because a published object can never be moved.
 */
final class ApplicationCapacity {
    /** At about 3,000 objects, an Application's status exceeds the etcd size limit. */
    static final int MAX_OBJECTS = 1000;
    /** Argo CD's default limit on the combined manifest size of one Application. */
    private static final int ARGO_BYTE_LIMIT = 10_000_000;
    /** The remainder of {@link #ARGO_BYTE_LIMIT} is reserved for the growth of existing objects. */
    static final int MAX_BYTES = ARGO_BYTE_LIMIT / 5;

    private final TypedTableView<List<ApplicationSize>> rows;
    private final Map<String, List<ApplicationSize>> loadedSeries = new TreeMap<>();
    private final Map<String, Integer> firstFreeIndexBySeries = new HashMap<>();

    private record ApplicationSize(int objectCount, int byteCount) {}

    ApplicationCapacity(LsmTable table) {
        rows = new TypedTableView<>(
                table,
                "applications ",
                (_, document) -> document.getList("loads").stream()
                        .map(size -> size.asMapping("a load"))
                        .map(size -> new ApplicationSize(
                                size.getInt("objects", 0, Integer.MAX_VALUE),
                                size.getInt("bytes", 0, Integer.MAX_VALUE)))
                        .toList(),
                sizes -> DocumentNodes.createMapping(
                        "loads",
                        Lists.transform(
                                sizes,
                                size -> DocumentNodes.createMapping(
                                        "objects", size.objectCount, "bytes", size.byteCount))));
    }

    private List<ApplicationSize> getSizes(String seriesKey) {
        return loadedSeries.computeIfAbsent(
                seriesKey, key -> new ArrayList<>(Objects.requireNonNullElse(rows.get(key), List.of())));
    }

    Application allocateApplication(String zone, String kind, int byteCount) {
        String seriesKey = new Application(zone, kind, 1).getSeriesKey();
        List<ApplicationSize> sizes = getSizes(seriesKey);
        int index = firstFreeIndexBySeries.getOrDefault(seriesKey, 0);
        while (index < sizes.size() && !hasCapacity(sizes.get(index), byteCount)) {
            index++;
        }
        firstFreeIndexBySeries.put(seriesKey, index);
        if (index == sizes.size()) {
            sizes.add(new ApplicationSize(0, 0));
        }
        return new Application(zone, kind, index + 1);
    }

    private static boolean hasCapacity(ApplicationSize size, int byteCount) {
        return size.objectCount == 0 || (size.objectCount < MAX_OBJECTS && size.byteCount + byteCount <= MAX_BYTES);
    }

    void addUsage(Application application, int objectCount, int byteCount) {
        List<ApplicationSize> sizes = getSizes(application.getSeriesKey());
        ApplicationSize size = sizes.get(application.number() - 1);
        sizes.set(
                application.number() - 1,
                new ApplicationSize(size.objectCount + objectCount, size.byteCount + byteCount));
    }

    /** Stores the sizes and returns the new Applications, or all Applications if {@code includeExisting} is true. */
    List<Application> saveSizes(boolean includeExisting, Consumer<String> warn) {
        if (includeExisting) {
            rows.getKeys().forEach(this::getSizes);
        }
        var applicationsToWrite = new ArrayList<Application>();
        loadedSeries.forEach((seriesKey, sizes) -> {
            int storedCount = includeExisting
                    ? 0
                    : Objects.requireNonNullElse(rows.get(seriesKey), List.of()).size();
            for (int i = 0; i < sizes.size(); i++) {
                var application =
                        new Application(FileTree.getParentPath(seriesKey), FileTree.getFileName(seriesKey), i + 1);
                if (i >= storedCount) {
                    applicationsToWrite.add(application);
                }
                if (sizes.get(i).byteCount > ARGO_BYTE_LIMIT) {
                    warn.accept(
                            "the objects of " + application.getDirectory() + " have grown to " + sizes.get(i).byteCount
                                    + " bytes, so it stops syncing until you raise reposerver.max.combined.directory.manifests.size");
                }
            }
            rows.put(seriesKey, sizes);
        });
        return applicationsToWrite;
    }
}
