package dev.configtranslator.core.schema;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.net.IpPrefix;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Coerces a spec to the types of its schema, applies defaults, and reports fields that the schema does not declare. */
final class SpecTypeCoercer {
    static final Pattern DECIMAL = Pattern.compile("-?(0|[1-9][0-9]{0,30})(\\.[0-9]{1,30})?");

    private final List<Finding> findings = new ArrayList<>();
    private final boolean applyDefaults;
    private final UnaryOperator<String> interfaceCanonicalizer;
    private int defaultCount;

    SpecTypeCoercer(boolean applyDefaults, UnaryOperator<String> interfaceCanonicalizer) {
        this.interfaceCanonicalizer = interfaceCanonicalizer;
        this.applyDefaults = applyDefaults;
    }

    List<Finding> getFindings() {
        return findings;
    }

    DocumentNode coerceNode(DocumentNode document, SchemaTypeInfo typeInfo, String path) {
        if (typeInfo.isUnconstrained()) {
            return document;
        }
        return switch (document) {
            case Scalar scalar -> scalar.isNull() ? scalar : coerceScalar(scalar, typeInfo, path);
            case Sequence list ->
                new Sequence(
                        IntStream.range(0, list.items().size())
                                .mapToObj(i ->
                                        coerceNode(list.items().get(i), typeInfo.getItemInfo(i), path + "[" + i + "]"))
                                .toList(),
                        list.line());
            case Mapping mapping -> coerceMapping(mapping, typeInfo, path);
        };
    }

    private Mapping coerceMapping(Mapping mapping, SchemaTypeInfo typeInfo, String path) {
        Set<String> declaredFields = typeInfo.getFieldNames();
        var entries = new LinkedHashMap<String, DocumentNode>();
        mapping.entries().forEach((name, value) -> {
            if (!declaredFields.contains(name) && !typeInfo.allowsUnknownFields()) {
                reportUnknownField(name, value.line(), declaredFields, path);
            } else if (!value.isNull() || !declaredFields.contains(name)) {
                entries.put(name, coerceNode(value, typeInfo.getFieldInfo(name), path + "." + name));
            }
        });
        for (String name : declaredFields) {
            DocumentNode defaultValue = !applyDefaults || entries.containsKey(name)
                    ? null
                    : typeInfo.getFieldInfo(name).findUnconditionalKeyword("default");
            if (defaultValue != null) {
                if (++defaultCount > InputLimits.MAX_VALUE_COUNT
                        || CharMatcher.is('.').countIn(path) > InputLimits.MAX_NESTING_DEPTH) {
                    throw new InputException(mapping.line(), "the schema's defaults are infinitely recursive");
                }
                entries.put(
                        name,
                        coerceNode(
                                withLine(defaultValue, mapping.line()),
                                typeInfo.getFieldInfo(name),
                                path + "." + name));
            }
        }
        return new Mapping(entries, mapping.line());
    }

    private void reportUnknownField(String name, int line, Set<String> declaredFields, String path) {
        if (findings.size() < SpecSchema.MAX_FINDINGS) {
            String suggestion = MessageFormatter.formatSuggestion(name, declaredFields);
            findings.add(new Finding(
                    line,
                    path + " has no field " + MessageFormatter.quoteText(name)
                            + (suggestion.isEmpty() ? "; it has " + String.join(", ", declaredFields) : suggestion),
                    Reason.of(ReasonCode.UNKNOWN_FIELD, name, path)));
        }
    }

    /**
     * Sets every line number in {@code document} to {@code line}. A default's own line numbers refer to the schema
     * file, not to the resource.
     */
    private static DocumentNode withLine(DocumentNode document, int line) {
        return switch (document) {
            case Scalar scalar -> new Scalar(scalar.text(), scalar.kind(), line);
            case Sequence list ->
                new Sequence(
                        list.items().stream().map(item -> withLine(item, line)).toList(), line);
            case Mapping mapping ->
                new Mapping(
                        new LinkedHashMap<>(Maps.transformValues(mapping.entries(), value -> withLine(value, line))),
                        line);
        };
    }

    private Scalar coerceScalar(Scalar scalar, SchemaTypeInfo typeInfo, String path) {
        Set<String> types = typeInfo.getTypes();
        String text = scalar.text();
        if ((types.contains("integer") && Scalar.parsePlain(text, 0).isInteger())
                || (types.contains("number") && DECIMAL.matcher(text).matches())) {
            return new Scalar(text, Scalar.Kind.NUMBER, scalar.line());
        }
        if (types.contains("boolean")
                && (Ascii.equalsIgnoreCase(text, "true") || Ascii.equalsIgnoreCase(text, "false"))) {
            return Scalar.parsePlain(Ascii.toLowerCase(text), scalar.line());
        }
        if (!types.contains("string")) {
            return scalar;
        }
        try {
            String canonicalText =
                    switch (typeInfo.findUnconditionalKeyword("format") instanceof Scalar format ? format.text() : "") {
                        case "interface" -> interfaceCanonicalizer.apply(text);
                        case "prefix" -> IpPrefix.parse(text).toString();
                        default -> text;
                    };
            return new Scalar(canonicalText, Scalar.Kind.QUOTED, scalar.line());
        } catch (InputException e) {
            findings.add(new Finding(
                    scalar.line(), path + ": " + e.getMessage(), e.getReason().withKeys(path)));
            return scalar;
        }
    }
}
