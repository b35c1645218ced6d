package dev.configtranslator.model.yang;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The summaries of a large YANG directory by file path, used to select the few files that one top-level name requires.
 */
record ModuleIndex(TreeMap<String, ModuleSummary> summariesByPath) {
    static ModuleIndex of(YangFiles yangFiles) {
        // Sequential, because all threads of the common pool may be blocked waiting for this schema.
        var summariesByPath = new TreeMap<String, ModuleSummary>();
        yangFiles
                .files()
                .forEach(file -> summariesByPath.put(
                        file.path(),
                        ModuleSummary.scanModule(
                                new String(yangFiles.treeLookup().apply(file).readBytes(file), UTF_8))));
        return new ModuleIndex(summariesByPath);
    }

    SortedMap<String, String> getRevisions() {
        var revisions = new TreeMap<String, String>();
        summariesByPath.values().stream()
                .filter(summary -> summary.name().equals(summary.module()))
                .forEach(summary -> revisions.put(summary.name(), summary.revision()));
        return revisions;
    }

    /** Returns the modules that define each top-level name. */
    Map<String, Set<String>> getModulesByTopLevelName() {
        Map<String, List<ModuleSummary>> summariesByModule =
                summariesByPath.values().stream().collect(Collectors.groupingBy(ModuleSummary::module));
        var modulesByName = new TreeMap<String, Set<String>>();
        for (ModuleSummary summary : summariesByPath.values()) {
            // By identity, because the same grouping name or content has another meaning in another module.
            Set<Set<String>> nodeSets = Sets.newIdentityHashSet();
            collectNodeSets(summary.nodes(), summary, summariesByModule, nodeSets);
            for (String name : Iterables.concat(nodeSets)) {
                if (!name.startsWith(ModuleSummary.USES_PREFIX)) {
                    modulesByName.computeIfAbsent(name, _ -> new HashSet<>()).add(summary.module());
                }
            }
        }
        return modulesByName;
    }

    /**
     * Adds {@code nodes} to {@code nodeSets}, and recursively the nodes of each grouping that they use. A summary has
     * no prefixes, so every grouping of that name counts that is in the module of {@code source}, in a module that it
     * imports, or in their submodules.
     */
    private static void collectNodeSets(
            Set<String> nodes,
            ModuleSummary source,
            Map<String, List<ModuleSummary>> summariesByModule,
            Set<Set<String>> nodeSets) {
        if (!nodeSets.add(nodes)) {
            return;
        }
        for (String node : nodes) {
            if (node.startsWith(ModuleSummary.USES_PREFIX)) {
                String groupingName = node.substring(ModuleSummary.USES_PREFIX.length());
                for (String module : Iterables.concat(List.of(source.module()), source.dependencies())) {
                    for (ModuleSummary candidate : summariesByModule.getOrDefault(module, List.of())) {
                        Set<String> groupingNodes = candidate.groupings().get(groupingName);
                        if (groupingNodes != null) {
                            collectNodeSets(groupingNodes, candidate, summariesByModule, nodeSets);
                        }
                    }
                }
            }
        }
    }

    /**
     * Returns the file paths of {@code definingModules}, of the modules that augment or deviate {@code topLevelName} or
     * derive identities from them, and of all their transitive dependencies.
     */
    Set<String> getRequiredFiles(String topLevelName, Set<String> definingModules) {
        Map<String, List<ModuleSummary>> summariesByName =
                summariesByPath.values().stream().collect(Collectors.groupingBy(ModuleSummary::name));
        var requiredModules = new HashSet<String>();
        definingModules.forEach(module -> addWithDependencies(module, summariesByName, requiredModules));
        summariesByPath.values().stream()
                .filter(summary -> summary.modifiedNodes().contains(topLevelName)
                        && !Collections.disjoint(summary.dependencies(), definingModules))
                .forEach(summary -> addWithDependencies(summary.module(), summariesByName, requiredModules));
        Set<String> identityModules = requiredModules.stream()
                .filter(name ->
                        summariesByName.getOrDefault(name, List.of()).stream().anyMatch(ModuleSummary::hasIdentities))
                .collect(Collectors.toSet());
        summariesByPath.values().stream()
                .filter(summary ->
                        summary.hasIdentities() && !Collections.disjoint(summary.dependencies(), identityModules))
                .forEach(summary -> addWithDependencies(summary.module(), summariesByName, requiredModules));
        return Maps.filterValues(summariesByPath, summary -> requiredModules.contains(summary.name()))
                .keySet();
    }

    private static void addWithDependencies(
            String name, Map<String, List<ModuleSummary>> summariesByName, Set<String> requiredModules) {
        if (requiredModules.add(name)) {
            summariesByName
                    .getOrDefault(name, List.of())
                    .forEach(summary -> summary.dependencies()
                            .forEach(dependency -> addWithDependencies(dependency, summariesByName, requiredModules)));
        }
    }
}
