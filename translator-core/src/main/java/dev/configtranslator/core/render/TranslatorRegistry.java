package dev.configtranslator.core.render;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The effective translators of this instance, and the kinds that sibling instances serve. */
public final class TranslatorRegistry {
    private final String outputDirectory;
    private final PlatformProfile platform;
    private final Map<String, KindDefinition> definitionsByType = new HashMap<>();
    private final Map<String, Map<String, TranslatorSpec>> byKindAndGroup = new HashMap<>();
    private final Set<String> types = new TreeSet<>();
    private final Map<TranslatorId, TranslatorSpec> ownTranslatorsById = new HashMap<>();
    private final Set<TranslatorId> siblingIds = new HashSet<>();

    public TranslatorRegistry(
            Collection<TranslatorSpec> translators, RepositoryLayout layout, PlatformProfile platform) {
        this.platform = platform;
        outputDirectory = layout.outputDirectory();
        var ownTranslatorsByType = new HashMap<String, List<TranslatorSpec>>();
        for (TranslatorSpec translator : translators) {
            types.add(translator.getServedType());
            byKindAndGroup
                    .computeIfAbsent(translator.kind(), _ -> new TreeMap<>())
                    .merge(
                            translator.group(),
                            translator,
                            (first, other) -> ownTranslatorsByType.containsKey(first.getServedType()) ? first : other);

            if (layout.getRole(translator.file()) == RepositoryLayout.Role.TRANSLATOR) {
                ownTranslatorsByType
                        .computeIfAbsent(translator.getServedType(), _ -> new ArrayList<>())
                        .add(translator);
                ownTranslatorsById.put(translator.getId(), translator);
            } else {
                siblingIds.add(translator.getId());
            }
        }
        ownTranslatorsByType.forEach((type, specs) -> definitionsByType.put(type, new KindDefinition(specs)));
    }

    /** Returns null if this instance has no translator for {@code type}. */
    @Nullable
    KindDefinition findKindDefinition(String type) {
        return definitionsByType.get(type);
    }

    /** Returns this instance's first translator for {@code resource}, or null if it has none. */
    public @Nullable TranslatorId findFirstTranslator(Manifest resource) {
        KindDefinition kindDefinition = findKindDefinition(TranslatorSpec.getType(resource));
        return kindDefinition == null
                ? null
                : kindDefinition.getTranslators().getFirst().getId();
    }

    /** Returns one translator for each API group that has {@code kind}, preferring those of this instance. */
    Map<String, TranslatorSpec> getTranslatorsByGroup(String kind) {
        return byKindAndGroup.getOrDefault(kind, Map.of());
    }

    /**
     * Returns a digest of the spec of {@code resource} that ignores key order, value formatting and {@code dependsOn}.
     */
    public String computeSpecDigest(Manifest resource) {
        DocumentNode spec = Objects.requireNonNullElse(resource.body().get("spec"), Mapping.EMPTY);
        KindDefinition kindDefinition = findKindDefinition(TranslatorSpec.getType(resource));
        if (spec instanceof Mapping fields) {
            Mapping specFields =
                    fields.get(DependsOnResolver.FIELD) == null ? fields : fields.withoutEntry(DependsOnResolver.FIELD);
            spec = kindDefinition == null
                    ? specFields
                    : kindDefinition
                            .findSpecSchema()
                            .map(schema -> schema.coerceTypes(specFields, platform::canonicalizeInterfaceName))
                            .orElse(specFields);
        }
        return Resource.computeDigest(
                appendCanonicalForm(spec, new StringBuilder()).toString());
    }

    private static StringBuilder appendCanonicalForm(DocumentNode document, StringBuilder text) {
        switch (document) {
            case Scalar scalar ->
                text.append(scalar.text().length()).append(':').append(scalar.text());
            case Sequence list -> list.items().forEach(item -> appendCanonicalForm(item, text.append('-')));
            case Mapping mapping ->
                new TreeMap<>(mapping.entries())
                        .forEach((key, value) ->
                                appendCanonicalForm(value, text.append(key).append('=')));
        }
        return text.append(';');
    }

    Set<String> getKinds() {
        return byKindAndGroup.keySet();
    }

    /** Returns whether any instance has a translator for {@code type}. */
    boolean hasTranslator(String type) {
        return types.contains(type);
    }

    /** Returns whether {@code id} belongs to a sibling instance; false for null. */
    public boolean isSiblingTranslator(@Nullable TranslatorId id) {
        return siblingIds.contains(id);
    }

    /**
     * Returns whether {@code id} belongs to this instance and serves the kind of {@code resource}, in any API
     * version.
     */
    boolean servesKind(TranslatorId id, ResourceId resource) {
        TranslatorSpec translator = ownTranslatorsById.get(id);
        return translator != null
                && (resource.isNode()
                        ? translator.kind().equals(ResourceId.NODE_KIND)
                        : resource.getKindPrefix().equals(translator.kind() + "." + translator.group() + "/"));
    }

    String formatTranslatorHint(Manifest resource) {
        String suggestion = suggestSimilarKind(resource);
        return !suggestion.isEmpty()
                ? suggestion
                : types.isEmpty()
                        ? "; there are no translators"
                        : "; there are translators for " + MessageFormatter.formatTruncatedList(types);
    }

    /** Returns a "did you mean" clause, or "" if no kind is similar. */
    String suggestSimilarKind(Manifest resource) {
        String kind =
                MessageFormatter.findClosestName(resource.kind(), getKinds()).orElse("");
        List<String> similarTypes =
                types.stream().filter(type -> type.startsWith(kind + " (")).toList();
        return similarTypes.isEmpty() ? "" : "; did you mean " + String.join(" or ", similarTypes) + "?";
    }

    /** Returns whether any instance translates Nodes. If none does, Nodes are only data for other templates. */
    boolean hasNodeTranslator() {
        return types.stream().anyMatch(type -> type.startsWith(ResourceId.NODE_KIND + " ("));
    }

    String getOutputDirectory() {
        return outputDirectory;
    }
}
