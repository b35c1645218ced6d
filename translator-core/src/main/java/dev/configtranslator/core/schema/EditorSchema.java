package dev.configtranslator.core.schema;

import com.google.common.collect.Maps;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Generates one JSON Schema for complete resources from the spec schema of each kind. Editors use it for completion and
 * validation.
 */
public final class EditorSchema {
    private static final Mapping DEPENDS_ON = DocumentNodes.createMapping(
            "description", "Services that this one needs, each as Kind/name.", "type", List.of("array", "string"));

    private EditorSchema() {}

    public static String generateJson(List<TranslatorSpec> translators) {
        var definitions = new LinkedHashMap<String, DocumentNode>();
        var kindConditions = new ArrayList<Mapping>();
        for (TranslatorSpec translator : translators) {
            if (!translator.rules().schema().isEmpty()) {
                String name = translator.kind() + "-" + definitions.size();
                Mapping specSchema = SpecSchema.parse(translator.rules().schema());
                definitions.put(
                        name,
                        rebaseReferences(
                                specSchema.withEntry(
                                        "properties",
                                        specSchema.getMapping("properties").withEntry("dependsOn", DEPENDS_ON)),
                                "#/$defs/" + name));
                kindConditions.add(DocumentNodes.createMapping(
                        "if",
                                DocumentNodes.createMapping(
                                        "properties",
                                        DocumentNodes.createMapping(
                                                "apiVersion",
                                                DocumentNodes.createMapping("const", getApiVersion(translator)),
                                                "kind",
                                                DocumentNodes.createMapping("const", translator.kind())),
                                        "required",
                                        List.of("apiVersion", "kind")),
                        "then",
                                DocumentNodes.createMapping(
                                        "properties",
                                        DocumentNodes.createMapping(
                                                "spec", DocumentNodes.createMapping("$ref", "#/$defs/" + name)))));
            }
        }
        Mapping stringSchema = DocumentNodes.createMapping("type", "string");
        Mapping root = DocumentNodes.createMapping(
                "$schema",
                "https://json-schema.org/draft/2020-12/schema",
                "type",
                "object",
                "required",
                List.of("apiVersion", "kind", "metadata"),
                "properties",
                DocumentNodes.createMapping(
                        "apiVersion",
                                stringSchema.withEntry(
                                        "examples",
                                        DocumentNodes.of(translators.stream()
                                                .map(EditorSchema::getApiVersion)
                                                .distinct()
                                                .toList())),
                        "kind",
                                stringSchema.withEntry(
                                        "examples",
                                        DocumentNodes.of(translators.stream()
                                                .map(TranslatorSpec::kind)
                                                .distinct()
                                                .toList())),
                        "metadata",
                                DocumentNodes.createMapping(
                                        "type",
                                        "object",
                                        "required",
                                        List.of("name"),
                                        "properties",
                                        DocumentNodes.createMapping("name", stringSchema, "namespace", stringSchema))),
                "allOf",
                kindConditions.isEmpty() ? null : kindConditions,
                "$defs",
                definitions);
        return SpecSchema.toJsonNode(root, false).toPrettyString() + "\n";
    }

    private static String getApiVersion(TranslatorSpec translator) {
        return translator.group() + "/" + translator.version();
    }

    /**
     * Prefixes every {@code $ref} in {@code document} with {@code base}, so that it still resolves when the schema is
     * embedded there.
     */
    private static DocumentNode rebaseReferences(DocumentNode document, String base) {
        return switch (document) {
            case Scalar scalar -> scalar;
            case Sequence list ->
                Sequence.of(list.items().stream()
                        .map(item -> rebaseReferences(item, base))
                        .toList());
            case Mapping mapping ->
                new Mapping(
                        Maps.transformEntries(
                                mapping.entries(),
                                (key, value) -> key.equals("$ref") && value instanceof Scalar ref
                                        ? Scalar.of(base + ref.text().substring(1))
                                        : rebaseReferences(value, base)),
                        0);
        };
    }
}
