package dev.configtranslator.core.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.path.NodePath;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Finding;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The spec schemas of one kind, one for each of its translators that defines one. Thread-safe. */
public final class SpecSchema {
    static final int MAX_FINDINGS = 100;
    private static final String META_SCHEMA_ID = SpecificationVersion.DRAFT_2020_12.getDialectId();
    private static final Set<String> SCHEMA_MAP_KEYWORDS =
            Set.of("properties", "patternProperties", "$defs", "definitions", "dependentSchemas");
    private static final Set<String> SUBSCHEMA_KEYWORDS = Set.of(
            "items",
            "prefixItems",
            "additionalProperties",
            "unevaluatedProperties",
            "unevaluatedItems",
            "propertyNames",
            "contains",
            "allOf",
            "anyOf",
            "oneOf",
            "not",
            "if",
            "then",
            "else");
    private static final Set<String> ANNOTATION_KEYWORDS = Set.of(
            "$schema", "$comment", "title", "description", "default", "examples", "deprecated", "markdownDescription");
    // With these keywords, a reference could resolve to a subschema that SchemaTypeInfo does not search for defaults
    // and types.
    private static final Set<String> UNSUPPORTED_KEYWORDS =
            Set.of("$id", "$anchor", "$dynamicRef", "$dynamicAnchor", "$vocabulary");
    private static final Set<String> FORMATS = Set.copyOf(
            Splitter.on(' ')
                    .splitToList(
                            "interface prefix ipv4 ipv6 hostname idn-hostname email idn-email date time date-time duration uri uri-reference uri-template iri iri-reference uuid regex json-pointer relative-json-pointer"));
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDialect(
            Dialects.getDraft202012(),
            registry -> registry.schemaRegistryConfig(SchemaRegistryConfig.builder()
                    .locale(Locale.ROOT)
                    .formatAssertionsEnabled(true)
                    .regularExpressionFactory(regex -> {
                        // RE2 runs in linear time for every pattern and value.
                        var pattern = Pattern.compile(regex);
                        return text -> pattern.matcher(text).find();
                    })
                    .build()));

    private final SchemaTypeInfo typeInfo;
    private final List<Schema> validators;

    /** A spec with coerced types and defaults applied. {@code spec} is valid only if {@code findings} is empty. */
    public record ValidationResult(Mapping spec, List<Finding> findings) {}

    /** Compiles {@code schemaTexts}, each of which must be a result of {@link #validateAndSerialize}. */
    public SpecSchema(List<String> schemaTexts) {
        List<Mapping> schemas = schemaTexts.stream().map(SpecSchema::parse).toList();
        typeInfo = SchemaTypeInfo.of(schemas);
        validators = schemas.stream()
                .map(schema -> REGISTRY.getSchema(toJsonNode(schema, false)))
                .toList();
        validators.forEach(Schema::initializeValidators);
    }

    static Mapping parse(String text) {
        return Json.read(text).asMapping("a schema");
    }

    /**
     * Returns {@code schema} as JSON text, which preserves its decimals as numbers. Throws {@link InputException} if
     * the schema is invalid.
     */
    public static String validateAndSerialize(Mapping schema) {
        checkKeywords(schema.withoutEntry("$id"));
        try {
            List<Error> errors = REGISTRY.getSchema(SchemaLocation.of(META_SCHEMA_ID))
                    .validate(
                            toJsonNode(schema, true),
                            context -> context.executionConfig(config -> config.formatAssertionsEnabled(false)));
            if (!errors.isEmpty()) {
                Finding firstFinding = toFinding(errors.getFirst(), schema, "schema");
                throw new InputException(
                        firstFinding.line(), firstFinding.message(), requireNonNull(firstFinding.reason()));
            }
            SchemaTypeInfo.checkReferences(schema, schema);
            String text = toJsonNode(schema.withoutEntry("$schema").withoutEntry("$id"), true)
                    .toString();
            new SpecSchema(List.of(text)).validateSpec(Mapping.EMPTY, UnaryOperator.identity());
            return text;
        } catch (SchemaException e) {
            throw new InputException(
                    schema.line(), "the schema cannot be used: " + MessageFormatter.describeRootCause(e));
        }
    }

    /** Rejects unknown keywords. JSON Schema ignores them, so a misspelled keyword would silently validate nothing. */
    private static void checkKeywords(DocumentNode document) {
        if (document instanceof Sequence list) {
            list.items().forEach(SpecSchema::checkKeywords);
        } else if (document instanceof Mapping schema) {
            Set<String> knownKeywords = Sets.difference(
                    Sets.union(
                            Dialects.getDraft202012().getKeywords().keySet(),
                            Sets.union(ANNOTATION_KEYWORDS, SCHEMA_MAP_KEYWORDS)),
                    UNSUPPORTED_KEYWORDS);
            new Mapping(Maps.filterKeys(schema.entries(), key -> !key.startsWith("x-")), schema.line())
                    .rejectUnknownKeys("a schema", knownKeywords);
            if (!FORMATS.contains(schema.getText("format", "prefix"))) {
                throw schema.createInvalidValueError(
                        "format",
                        MessageFormatter.findClosestName(schema.getText("format"), FORMATS)
                                .orElse("a standard format, interface or prefix"));
            }
            Iterables.concat(
                            schema.getMapping("patternProperties").entries().keySet(),
                            List.of(schema.getText("pattern", "")))
                    .forEach(pattern -> checkPattern(pattern, schema.line()));
            schema.entries().forEach((key, value) -> {
                if (SCHEMA_MAP_KEYWORDS.contains(key)) {
                    value.asMapping(key).entries().values().forEach(SpecSchema::checkKeywords);
                } else if (SUBSCHEMA_KEYWORDS.contains(key)) {
                    checkKeywords(value);
                }
            });
        }
    }

    private static void checkPattern(String pattern, int line) {
        try {
            Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw new InputException(
                    line,
                    "the pattern " + MessageFormatter.quoteText(pattern) + " cannot be used: " + e.getDescription());
        }
    }

    /** Returns {@code spec} with coerced types, without applying defaults or validating it. */
    public Mapping coerceTypes(Mapping spec, UnaryOperator<String> interfaceCanonicalizer) {
        return (Mapping) new SpecTypeCoercer(false, interfaceCanonicalizer).coerceNode(spec, typeInfo, "spec");
    }

    /** Returns true if the schema allows a field at the dotted {@code fieldPath}. */
    public boolean isFieldAllowed(String fieldPath) {
        SchemaTypeInfo current = typeInfo;
        for (String name : Splitter.on('.').split(fieldPath)) {
            if (!current.allowsUnknownFields() && !current.getFieldNames().contains(name)) {
                return false;
            }
            current = current.getFieldInfo(name);
        }
        return true;
    }

    /** {@code interfaceCanonicalizer} converts each value of the format {@code interface}. */
    public ValidationResult validateSpec(Mapping spec, UnaryOperator<String> interfaceCanonicalizer) {
        var coercer = new SpecTypeCoercer(true, interfaceCanonicalizer);
        var coercedSpec = (Mapping) coercer.coerceNode(spec, typeInfo, "spec");
        if (!coercer.getFindings().isEmpty()) {
            // Skip validation, which would also report a misspelled field as missing.
            return new ValidationResult(coercedSpec, coercer.getFindings());
        }
        JsonNode instance = toJsonNode(coercedSpec, false);
        return new ValidationResult(
                coercedSpec,
                validators.stream()
                        .flatMap(validator -> validator.validate(instance).stream())
                        .limit(MAX_FINDINGS)
                        .map(error -> toFinding(error, coercedSpec, "spec"))
                        .toList());
    }

    private static Finding toFinding(Error error, DocumentNode root, String rootName) {
        DocumentNode current = root;
        var path = new StringBuilder(rootName);
        NodePath location = error.getInstanceLocation();
        for (int i = 0; i < location.getNameCount(); i++) {
            if (current instanceof Sequence list && location.getElement(i) instanceof Integer index) {
                current = list.items().get(index);
                path.append('[').append(index).append(']');
            } else if (current instanceof Mapping mapping) {
                current = mapping.entries().getOrDefault(location.getName(i), current);
                path.append('.').append(location.getName(i));
            }
        }
        Reason reason = "required".equals(error.getKeyword())
                ? Reason.of(ReasonCode.MISSING_FIELD, path + "." + error.getProperty())
                : Reason.of(ReasonCode.SCHEMA_VIOLATION, current.getScalarText(), path)
                        .withKeys(getConstraint(error));
        String actualSuffix = ", but is " + current.describeValue();
        return new Finding(
                current.line(),
                path
                        + switch (error.getKeyword()) {
                            case "required" -> "." + error.getProperty() + " is missing";
                            case "type" -> " must be of type " + formatAllowedValues(error) + actualSuffix;
                            case "enum", "const" -> " must be " + formatAllowedValues(error) + actualSuffix;
                            case "minimum" -> " must be at least " + formatAllowedValues(error) + actualSuffix;
                            case "maximum" -> " must be at most " + formatAllowedValues(error) + actualSuffix;
                            case "pattern" -> " must match " + formatAllowedValues(error) + actualSuffix;
                            case null, default ->
                                ": " + error.getMessage()
                                        + (current instanceof Scalar ? "; it is " + current.describeValue() : "");
                        },
                reason);
    }

    /** The bound or set of values that the instance violates; empty for other keywords. */
    private static Object[] getConstraint(Error error) {
        return switch (error.getKeyword()) {
            case "type", "enum", "const", "minimum", "maximum", "pattern" ->
                DocumentNodes.toItemList(Json.read(error.getSchemaNode().toString())).stream()
                        .map(DocumentNode::getScalarText)
                        .toArray();
            case null, default -> new Object[0];
        };
    }

    private static String formatAllowedValues(Error error) {
        return DocumentNodes.toItemList(Json.read(error.getSchemaNode().toString())).stream()
                .map(value -> value instanceof Scalar scalar ? scalar.text() : Json.write(value))
                .collect(Collectors.joining(" or "));
    }

    /**
     * Converts {@code document} to Jackson nodes. If {@code bareDecimals} is true, an unquoted decimal such as 0.5
     * becomes a number, as a schema's keywords require.
     */
    static JsonNode toJsonNode(DocumentNode document, boolean bareDecimals) {
        JsonNodeFactory nodeFactory = JsonNodeFactory.instance;
        return switch (document) {
            case Scalar scalar when scalar.isNull() -> nodeFactory.nullNode();
            case Scalar scalar when scalar.isInteger() -> nodeFactory.numberNode(Long.parseLong(scalar.text()));
            case Scalar scalar when !scalar.isText() -> nodeFactory.booleanNode(Boolean.parseBoolean(scalar.text()));
            case Scalar scalar ->
                (scalar.kind() == Scalar.Kind.NUMBER || (bareDecimals && scalar.kind() == Scalar.Kind.PLAIN))
                                && SpecTypeCoercer.DECIMAL
                                        .matcher(scalar.text())
                                        .matches()
                        ? nodeFactory.numberNode(new BigDecimal(scalar.text()))
                        : nodeFactory.stringNode(scalar.text());
            case Sequence list ->
                nodeFactory
                        .arrayNode()
                        .addAll(list.items().stream()
                                .map(item -> toJsonNode(item, bareDecimals))
                                .toList());
            case Mapping mapping ->
                nodeFactory
                        .objectNode()
                        .setAll(Maps.transformValues(mapping.entries(), value -> toJsonNode(value, bareDecimals)));
        };
    }
}
