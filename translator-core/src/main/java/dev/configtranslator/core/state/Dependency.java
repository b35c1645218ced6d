package dev.configtranslator.core.state;

import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** An external input of a resource's render. The resource is rendered again when it changes. */
public record Dependency(String text) implements Comparable<Dependency> {
    public static final Dependency YANG = new Dependency("yang");
    /** The set of kinds that have a translator. */
    public static final Dependency KINDS = new Dependency("kinds");
    /** The set of Nodes, with their zones and labels. */
    public static final Dependency NODES = new Dependency("nodes");

    /** Treated as changed in every run. Used for a failure that may be caused by other resources. */
    public static final Dependency ALWAYS = new Dependency("always");

    private static final String NODE_PREFIX = "node:";
    private static final String RESOURCE_PREFIX = "resource:";

    public static Dependency ofResource(ResourceId id) {
        return new Dependency(RESOURCE_PREFIX + id.text());
    }

    /** Returns the sorted IDs of the resource dependencies in {@code dependencies}. */
    public static List<ResourceId> getResourceIds(Set<Dependency> dependencies) {
        return dependencies.stream()
                .filter(dependency -> dependency.text.startsWith(RESOURCE_PREFIX))
                .sorted()
                .map(dependency -> new ResourceId(dependency.text.substring(RESOURCE_PREFIX.length())))
                .toList();
    }

    public static Dependency ofNode(String name) {
        return new Dependency(NODE_PREFIX + name);
    }

    public static Dependency ofFile(String path) {
        return new Dependency("file:" + path);
    }

    /**
     * Returns the path of the source file for this dependency, or "" if it has none. {@code fileLookup} returns the
     * file of a resource.
     */
    public String resolveSourcePath(Function<ResourceId, String> fileLookup) {
        String suffix = text.substring(text.indexOf(':') + 1);
        return text.startsWith(NODE_PREFIX)
                ? fileLookup.apply(ResourceId.ofNode(suffix))
                : text.startsWith(RESOURCE_PREFIX)
                        ? fileLookup.apply(new ResourceId(suffix))
                        : equals(ofFile(suffix)) ? suffix : "";
    }

    /** The translators of {@code type}, in the format of {@link TranslatorSpec#getServedType}. */
    public static Dependency ofTranslators(String type) {
        return new Dependency("kind:" + type);
    }

    /**
     * Returns whether few resources of a kind have this dependency. The other dependencies are shared by nearly all
     * resources of a kind, so they are indexed by kind.
     */
    boolean isSelective() {
        return text.startsWith(NODE_PREFIX)
                || text.startsWith(RESOURCE_PREFIX)
                || equals(KINDS)
                || equals(NODES)
                || equals(ALWAYS);
    }

    static List<String> toSortedStrings(Set<Dependency> dependencies) {
        return dependencies.stream().map(Dependency::text).sorted().toList();
    }

    static Set<Dependency> readAll(Mapping document, String key) {
        return DocumentNodes.getTextList(document, key).stream()
                .map(Dependency::new)
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public int compareTo(Dependency other) {
        return text.compareTo(other.text);
    }
}
