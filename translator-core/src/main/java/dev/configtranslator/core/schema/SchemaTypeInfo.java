package dev.configtranslator.core.schema;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.re2j.Pattern;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON subschemas that apply to one location in a document. The validator only checks a value; this class provides
 * the value's expected type.
 */
final class SchemaTypeInfo {
    private static final int MAX_SUBSCHEMAS = 1000;

    private final List<Subschema> subschemas;
    private final Set<String> fieldNames = new LinkedHashSet<>();
    private final Set<String> types;
    private final boolean allowsUnknownFields;
    private final int prefixItemCount;
    private final Map<Object, SchemaTypeInfo> children = new ConcurrentHashMap<>();

    private SchemaTypeInfo(List<Subschema> subschemas) {
        this.subschemas = subschemas;
        subschemas.forEach(subschema -> fieldNames.addAll(
                subschema.schema().getMapping("properties").entries().keySet()));
        types = computeTypes();
        allowsUnknownFields = computeAllowsUnknownFields();
        prefixItemCount = subschemas.stream()
                .mapToInt(subschema -> subschema.schema().getList("prefixItems").size())
                .max()
                .orElse(0);
    }

    boolean isUnconstrained() {
        return subschemas.isEmpty();
    }

    Set<String> getTypes() {
        return types;
    }

    /**
     * Returns true if undeclared fields are allowed. Unlike in standard JSON Schema, a schema that declares fields must
     * allow others explicitly.
     */
    boolean allowsUnknownFields() {
        return allowsUnknownFields;
    }

    /**
     * One applicable subschema. {@code unconditional} is false inside an alternative or a condition, whose defaults
     * must not apply.
     */
    record Subschema(Mapping root, Mapping schema, boolean unconditional) {}

    static SchemaTypeInfo of(List<Mapping> roots) {
        var subschemas = new ArrayList<Subschema>();
        roots.forEach(root -> collectSubschemas(root, root, true, subschemas, 0));
        return new SchemaTypeInfo(subschemas);
    }

    private static void collectSubschemas(
            Mapping root, @Nullable DocumentNode document, boolean unconditional, List<Subschema> result, int depth) {
        if (!(document instanceof Mapping schema)) {
            return;
        }
        if (depth > InputLimits.MAX_NESTING_DEPTH || result.size() > MAX_SUBSCHEMAS) {
            throw new InputException(
                    schema.line(),
                    "$ref is circular, or expands to more than " + MAX_SUBSCHEMAS + " schemas for one value");
        }
        result.add(new Subschema(root, schema, unconditional));
        if (schema.get("$ref") != null) {
            collectSubschemas(root, resolveReference(root, schema), unconditional, result, depth + 1);
        }
        schema.getList("allOf")
                .forEach(subschema -> collectSubschemas(root, subschema, unconditional, result, depth + 1));
        Stream.of(
                        schema.getList("anyOf"),
                        schema.getList("oneOf"),
                        schema.getMapping("dependentSchemas").entries().values())
                .flatMap(Collection::stream)
                .forEach(subschema -> collectSubschemas(root, subschema, false, result, depth + 1));
        Stream.of("if", "then", "else", "not")
                .forEach(key -> collectSubschemas(root, schema.get(key), false, result, depth + 1));
    }

    /** Resolves {@code $ref} within {@code root} only, so a schema never causes a network request. */
    private static DocumentNode resolveReference(Mapping root, Mapping schema) {
        String ref = schema.getText("$ref");
        DocumentNode target = ref.equals("#") || ref.startsWith("#/") ? root : null;
        for (String segment : Iterables.skip(Splitter.on('/').split(ref), 1)) {
            target = target instanceof Mapping parent
                    ? parent.get(segment.replace("~1", "/").replace("~0", "~"))
                    : null;
        }
        if (target == null) {
            throw schema.createInvalidValueError(
                    "$ref", "a JSON pointer into the same schema, such as #/$defs/endpoint");
        }
        return target;
    }

    /** Throws if any {@code $ref} in {@code schema} is dangling or circular. */
    static void checkReferences(Mapping root, DocumentNode schema) {
        if (schema instanceof Sequence list) {
            list.items().forEach(item -> checkReferences(root, item));
        } else if (schema instanceof Mapping mapping) {
            if (mapping.get("$ref") instanceof Scalar) {
                collectSubschemas(root, mapping, true, new ArrayList<>(), 0);
            }
            mapping.entries().values().forEach(value -> checkReferences(root, value));
        }
    }

    SchemaTypeInfo getFieldInfo(String name) {
        return fieldNames.contains(name)
                ? children.computeIfAbsent(name, _ -> computeFieldInfo(name))
                : computeFieldInfo(name);
    }

    private SchemaTypeInfo computeFieldInfo(String name) {
        return computeChildInfo(schema -> {
            DocumentNode propertySchema = schema.getMapping("properties").get(name);
            if (propertySchema != null) {
                return List.of(propertySchema);
            }
            var patternSchemas = new ArrayList<DocumentNode>();
            schema.getMapping("patternProperties").entries().forEach((pattern, subschema) -> {
                if (Pattern.compile(pattern).matcher(name).find()) {
                    patternSchemas.add(subschema);
                }
            });
            return patternSchemas.isEmpty()
                    ? Stream.ofNullable(schema.get("additionalProperties")).toList()
                    : patternSchemas;
        });
    }

    SchemaTypeInfo getItemInfo(int index) {
        return children.computeIfAbsent(Math.min(index, prefixItemCount), _ -> computeItemInfo(index));
    }

    private SchemaTypeInfo computeItemInfo(int index) {
        return computeChildInfo(schema -> index < schema.getList("prefixItems").size()
                ? List.of(schema.getList("prefixItems").get(index))
                : Stream.ofNullable(schema.get("items")).toList());
    }

    private SchemaTypeInfo computeChildInfo(Function<Mapping, List<DocumentNode>> childSelector) {
        var childSubschemas = new ArrayList<Subschema>();
        subschemas.forEach(subschema -> childSelector
                .apply(subschema.schema())
                .forEach(child ->
                        collectSubschemas(subschema.root(), child, subschema.unconditional(), childSubschemas, 0)));
        return new SchemaTypeInfo(childSubschemas);
    }

    Set<String> getFieldNames() {
        return fieldNames;
    }

    private boolean computeAllowsUnknownFields() {
        return fieldNames.isEmpty()
                || subschemas.stream()
                        .anyMatch(subschema -> Stream.of(
                                        "additionalProperties", "unevaluatedProperties", "patternProperties")
                                .map(subschema.schema()::get)
                                .anyMatch(value -> value != null
                                        && !(value instanceof Scalar flag
                                                && flag.text().equals("false"))));
    }

    /** Returns the value of {@code keyword} in the first unconditional subschema that has it, or null. */
    @Nullable
    DocumentNode findUnconditionalKeyword(String keyword) {
        for (Subschema subschema : subschemas) {
            if (subschema.unconditional() && subschema.schema().get(keyword) != null) {
                return subschema.schema().get(keyword);
            }
        }
        return null;
    }

    /**
     * Returns the declared types or, if there are none, the types inferred from {@code enum}, {@code const} and {@code
     * format}.
     */
    private Set<String> computeTypes() {
        var declaredTypes = new HashSet<String>();
        var inferredTypes = new HashSet<String>();
        for (Subschema subschema : subschemas) {
            Mapping schema = subschema.schema();
            if (schema.get("type") != null) {
                DocumentNodes.toItemList(schema.getRequired("type"))
                        .forEach(type -> declaredTypes.add(type.asText("type")));
            }
            for (DocumentNode value : Iterables.concat(
                    schema.getList("enum"),
                    Stream.ofNullable(schema.get("const")).toList())) {
                if (value instanceof Scalar scalar && !scalar.isNull()) {
                    inferredTypes.add(
                            scalar.isInteger()
                                    ? "integer"
                                    : scalar.kind() == Scalar.Kind.NUMBER
                                            ? "number"
                                            : scalar.isText() ? "string" : "boolean");
                }
            }
            if (schema.get("format") != null) {
                inferredTypes.add("string");
            }
        }
        return declaredTypes.isEmpty() ? inferredTypes : declaredTypes;
    }
}
