package dev.configtranslator.model.manifest;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.CharMatcher;
import dev.configtranslator.model.file.FileTree;
import java.util.stream.Stream;

/**
 * A resource's ID, in the format {@code Kind.group/namespace/name}. A Node's is {@code Node/name}, because services
 * reference it by name alone.
 */
public record ResourceId(@JsonValue String text) implements Comparable<ResourceId> {
    public static final String NODE_KIND = "Node";

    private static final String CONFIG_PREFIX = "Config." + Manifest.CONFIG_GROUP + "/";
    private static final String CONFIG_SET_PREFIX = "ConfigSet." + Manifest.CONFIG_GROUP + "/";

    public static ResourceId of(Manifest resource) {
        return resource.kind().equals(NODE_KIND)
                ? ofNode(resource.name())
                : of(resource.kind(), resource.group(), resource.namespace(), resource.name());
    }

    public static ResourceId of(String kind, String group, String namespace, String name) {
        return new ResourceId(kind + "." + group + "/" + namespace + "/" + name);
    }

    public static ResourceId ofNode(String name) {
        return new ResourceId(NODE_KIND + "/" + name);
    }

    public static ResourceId ofPool(String name) {
        return of("Pool", Manifest.DOMAIN, "default", name);
    }

    /** Returns the ID of a hand-written Config, which is its own service. */
    public static ResourceId ofConfig(String name) {
        return new ResourceId(CONFIG_PREFIX + "default/" + name);
    }

    public boolean isConfig() {
        return text.startsWith(CONFIG_PREFIX);
    }

    public boolean isConfigSet() {
        return text.startsWith(CONFIG_SET_PREFIX);
    }

    public boolean isPool() {
        return equals(ofPool(getName()));
    }

    public boolean isRolloutPolicy() {
        return equals(of(RolloutPolicy.KIND, Manifest.DOMAIN, "default", RolloutPolicy.NAME));
    }

    public boolean isNode() {
        return text.startsWith(NODE_KIND + "/");
    }

    public String getName() {
        return FileTree.getFileName(text);
    }

    public String getKind() {
        return text.substring(0, CharMatcher.anyOf("./").indexIn(text));
    }

    /**
     * Returns whether {@code query} names this resource, as {@code acme}, {@code team/acme}, {@code L2Tunnel/acme} or
     * the full ID.
     */
    public boolean matchesName(String query) {
        return text.endsWith(extractName(query))
                && Stream.of(
                                text,
                                getName(),
                                text.substring(text.indexOf('/') + 1),
                                toString(),
                                toString().replace(' ', '/'))
                        .anyMatch(query::equals);
    }

    /** Returns the unqualified name in a {@code query} of any format that {@link #matchesName} accepts. */
    public static String extractName(String query) {
        return query.substring(CharMatcher.anyOf("/ ").lastIndexIn(query) + 1);
    }

    /** Returns the prefix shared by the IDs of all resources of this kind. */
    public String getKindPrefix() {
        return text.substring(0, text.indexOf('/') + 1);
    }

    @Override
    public int compareTo(ResourceId other) {
        return text.compareTo(other.text);
    }

    /** Returns the display form: the kind and the name, with the namespace unless it is {@code default}. */
    @Override
    public String toString() {
        String qualifiedName = text.substring(text.indexOf('/') + 1);
        return getKind() + " " + (qualifiedName.startsWith("default/") ? getName() : qualifiedName);
    }
}
