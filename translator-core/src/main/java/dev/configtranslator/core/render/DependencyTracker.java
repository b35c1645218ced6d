package dev.configtranslator.core.render;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.core.template.TemplateLookups;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.NameValidator;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** Implements the template lookups of one render, and records each as a {@link Dependency}. */
final class DependencyTracker implements TemplateLookups {
    private final Renderer renderer;
    private final NodeLookup nodes;
    private final ResourceId rootId;
    private final Manifest manifest;
    private final Set<Dependency> previousDependencies;
    private final Set<Dependency> dependencies = new HashSet<>();

    /**
     * {@code manifest} is the resource {@code rootId} or a descendant. {@code previousDependencies} are those of the
     * root's existing manifests.
     */
    DependencyTracker(Renderer renderer, ResourceId rootId, Manifest manifest, Set<Dependency> previousDependencies) {
        this.renderer = renderer;
        this.nodes = renderer.nodes();
        this.rootId = rootId;
        this.manifest = manifest;
        this.previousDependencies = previousDependencies;
    }

    void add(Dependency dependency) {
        dependencies.add(dependency);
    }

    Set<Dependency> getDependencies() {
        return Set.copyOf(dependencies);
    }

    NodeRecord getNodeRecord(String name) {
        NodeRecord node = null;
        if (NameValidator.isSafe(name)) {
            add(Dependency.ofNode(name));
            node = nodes.find(name);
        }
        if (node == null || (node.pendingRemoval() && !previousDependencies.contains(Dependency.ofNode(name)))) {
            throw new InputException(
                            "unknown Node " + MessageFormatter.quoteText(name) + "; correct the name, or add that Node")
                    .withReason(ReasonCode.UNKNOWN_NODE, name);
        }
        return node;
    }

    SortedMap<String, NodeRecord> getAllNodes() {
        add(Dependency.NODES);
        return nodes.getAll();
    }

    @Override
    public Mapping getNode(String name) {
        return getNodeRecord(name).document();
    }

    @Override
    public Mapping getResource(String kind, String name) {
        if (rootId.isNode()) {
            throw new InputException("a Node cannot refer to a service");
        }
        if (kind.equals(ResourceId.NODE_KIND)) {
            return getNode(name);
        }
        List<String> nameParts = Splitter.on('/').splitToList(name);
        if (nameParts.size() > 2 || !nameParts.stream().allMatch(NameValidator::isSafe)) {
            throw new InputException(MessageFormatter.quoteText(name) + " is not a resource's name or namespace/name")
                    .withReason(ReasonCode.INVALID_NAME, name);
        }
        List<String> kindAndGroup = Splitter.on('.').limit(2).splitToList(kind);
        ResourceId id = ResourceId.of(
                kindAndGroup.getFirst(),
                resolveGroup(kindAndGroup),
                nameParts.size() == 2 ? nameParts.getFirst() : manifest.namespace(),
                nameParts.getLast());
        add(Dependency.ofResource(id));
        return renderer.resourceLookup().getDocument(id, previousDependencies.contains(Dependency.ofResource(id)));
    }

    /**
     * Returns the group in {@code kindAndGroup} if it has one, else the group of {@code manifest} if that has the kind,
     * else the only group that has the kind.
     */
    private String resolveGroup(List<String> kindAndGroup) {
        String kind = kindAndGroup.getFirst();
        Map<String, TranslatorSpec> translatorsByGroup =
                renderer.translatorRegistry().getTranslatorsByGroup(kind);
        TranslatorSpec translator =
                translatorsByGroup.get(kindAndGroup.size() == 2 ? kindAndGroup.getLast() : manifest.group());
        if (translator == null) {
            add(Dependency.KINDS);
            if (translatorsByGroup.isEmpty() && OutputPathResolver.isConfigKind(kind)) {
                return Manifest.CONFIG_GROUP;
            }
            if (kindAndGroup.size() == 2 || translatorsByGroup.size() != 1) {
                throw new InputException(
                                translatorsByGroup.isEmpty()
                                        ? "unknown kind " + MessageFormatter.quoteText(kind)
                                                + MessageFormatter.formatSuggestion(
                                                        kind,
                                                        renderer.translatorRegistry()
                                                                .getKinds())
                                        : "write the kind as "
                                                + translatorsByGroup.keySet().stream()
                                                        .map(group -> kind + "." + group)
                                                        .collect(Collectors.joining(" or ")))
                        .withReason(ReasonCode.UNKNOWN_KIND, kind);
            }
            translator = Iterables.getOnlyElement(translatorsByGroup.values());
        }
        add(Dependency.ofTranslators(translator.getServedType()));
        if (renderer.translatorRegistry().findKindDefinition(translator.getServedType()) == null) {
            throw new InputException(kind + " is translated by another instance, so it cannot be referred to");
        }
        return translator.group();
    }

    @Override
    public String canonicalizeInterfaceName(String name) {
        return renderer.platform().canonicalizeInterfaceName(name);
    }

    @Override
    public void recordTemplateRead(String path) {
        add(Dependency.ofFile(path));
    }
}
