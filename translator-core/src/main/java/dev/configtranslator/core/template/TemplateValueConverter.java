package dev.configtranslator.core.template;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.yang.SecretRef;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Converts between documents and the values that templates operate on. */
final class TemplateValueConverter {
    private TemplateValueConverter() {}

    /**
     * Returns a read-only view of {@code document}. Nothing is copied, so the cost depends only on what the template
     * accesses.
     */
    static @Nullable Object toTemplateValue(DocumentNode document) {
        return switch (document) {
            case Mapping mapping -> toTemplateValue(mapping);
            case Sequence sequence ->
                Collections.unmodifiableList(Lists.<DocumentNode, @Nullable Object>transform(
                        sequence.items(), TemplateValueConverter::toTemplateValue));
            case Scalar scalar when scalar.isInteger() -> Long.valueOf(scalar.text());
            case Scalar scalar when scalar.kind() == Scalar.Kind.BOOLEAN -> Boolean.valueOf(scalar.text());
            case Scalar scalar -> scalar.isNull() ? null : scalar.text();
        };
    }

    static Map<String, @Nullable Object> toTemplateValue(Mapping mapping) {
        return Collections.unmodifiableMap(Maps.<String, DocumentNode, @Nullable Object>transformValues(
                mapping.entries(), TemplateValueConverter::toTemplateValue));
    }

    static Scalar toScalar(@Nullable Object value) {
        return switch (SafeOutput.wrapSafeString(value)) {
            case null -> throw new InputException("the value is null; set it, or use | default(...)");
            case String text -> Scalar.of(PlaceholderMarkers.requireNoMarkers(text));
            case SafeOutput safeOutput ->
                Scalar.of(resolvePlaceholders(
                        PlaceholderMarkers.LAYOUT_PATTERN
                                .matcher(safeOutput.toString())
                                .replaceAll(""),
                        RenderContext.getCurrent().getPrintedValues()));
            case Character character -> Scalar.of(PlaceholderMarkers.requireNoMarkers(character.toString()));
            case Number number -> Scalar.parsePlain(number.toString(), 0);
            case Boolean flag -> Scalar.parsePlain(flag.toString(), 0);
            default ->
                throw new InputException(
                        "this is a list or a mapping, not a single value; to insert structure, use | toYaml");
        };
    }

    static DocumentNode toDocument(@Nullable Object value, int depth) {
        if (depth > InputLimits.MAX_NESTING_DEPTH) {
            throw new InputException("nested deeper than the limit of " + InputLimits.MAX_NESTING_DEPTH + " levels");
        }
        RenderContext.getCurrent().countItems(1);
        RenderContext.getCurrent().countValueSize(value instanceof String ? value : null);
        return switch (value) {
            case null -> Scalar.NULL;
            case Collection<?> items ->
                new Sequence(
                        items.stream().map(item -> toDocument(item, depth + 1)).toList(), 0);
            case Map<?, ?> map -> {
                var entries = new LinkedHashMap<String, DocumentNode>();
                map.forEach((key, item) -> entries.put(
                        SecretRef.requireNonReservedKey(toScalar(key).text()), toDocument(item, depth + 1)));
                yield new Mapping(entries, 0);
            }
            default -> toScalar(value);
        };
    }

    /** Returns {@code text} with each placeholder replaced by the text of its value. */
    static String resolvePlaceholders(String text, List<RenderContext.PrintedValue> printedValues) {
        if (text.indexOf(PlaceholderMarkers.VALUE) < 0) {
            return text;
        }
        return PlaceholderMarkers.VALUE_PATTERN
                .matcher(text)
                .replaceAll(marker -> Matcher.quoteReplacement(getPrintedValue(marker.group(1), printedValues)
                        .value()
                        .asText("the output of toYaml or secret inside a path or other text")));
    }

    static RenderContext.PrintedValue getPrintedValue(
            String indexText, List<RenderContext.PrintedValue> printedValues) {
        int index = Integer.parseInt(indexText);
        if (index >= printedValues.size()) {
            throw new InputException("a template cannot contain U+FDD0 to U+FDD3");
        }
        return printedValues.get(index);
    }

    /**
     * Returns the truth value of {@code value} in a condition. The string "false" is false. "no" and "off", which only
     * YAML 1.1 treats as booleans, are rejected.
     */
    static boolean isTruthy(@Nullable Object value) {
        return switch (value) {
            case null -> false;
            case Boolean flag -> flag;
            case Number number -> number.doubleValue() != 0;
            case Collection<?> items -> !items.isEmpty();
            case Map<?, ?> map -> !map.isEmpty();
            default ->
                switch (Ascii.toLowerCase(
                        SafeOutput.wrapSafeString(value) instanceof SafeOutput
                                ? toScalar(value).text()
                                : value.toString())) {
                    case "", "false" -> false;
                    case "no", "off" ->
                        throw new InputException(
                                        MessageFormatter.quoteText(value.toString())
                                                + " is ambiguous in a condition; write true or false in the resource, or test with \"is not empty\"")
                                .withReason(ReasonCode.AMBIGUOUS_CONDITION, value);
                    default -> true;
                };
        };
    }
}
