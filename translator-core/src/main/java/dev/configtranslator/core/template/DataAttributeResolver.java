package dev.configtranslator.core.template;

import com.google.common.primitives.Ints;
import dev.configtranslator.model.error.MessageFormatter;
import io.pebbletemplates.pebble.attributes.AttributeResolver;
import io.pebbletemplates.pebble.attributes.ResolvedAttribute;
import io.pebbletemplates.pebble.error.AttributeNotFoundException;
import io.pebbletemplates.pebble.error.PebbleException;
import io.pebbletemplates.pebble.node.ArgumentsNode;
import io.pebbletemplates.pebble.node.ForNode;
import io.pebbletemplates.pebble.template.EvaluationContextImpl;
import io.pebbletemplates.pebble.template.MacroAttributeProvider;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves {@code a.b} and {@code a[b]} without reflection, so a template can access only data. */
final class DataAttributeResolver implements AttributeResolver {
    @Override
    public @Nullable ResolvedAttribute resolve(
            Object instance,
            Object attribute,
            Object @Nullable [] arguments,
            @Nullable ArgumentsNode argumentNodes,
            EvaluationContextImpl context,
            String template,
            int line) {
        if (instance instanceof MacroAttributeProvider) {
            return null;
        }
        String name = String.valueOf(attribute);
        if (argumentNodes != null) {
            throw new PebbleException(
                    null,
                    "templates cannot call methods such as " + MessageFormatter.toSingleLine(name) + "(); use a filter",
                    line,
                    template);
        }
        Object value = switch (instance) {
            case Map<?, ?> map -> map.containsKey(attribute) ? map.get(attribute) : map.get(name);
            case List<?> items -> findItem(items, name);
            case Map.Entry<?, ?> entry ->
                name.equals("key") ? entry.getKey() : name.equals("value") ? entry.getValue() : null;
            case ForNode.LoopVariables loop -> findLoopVariable(loop, name);
            default -> null;
        };
        if (value == null) {
            throw new AttributeNotFoundException(null, formatMissingFieldMessage(instance, name), name, line, template);
        }
        return new ResolvedAttribute(value);
    }

    private static @Nullable Object findItem(List<?> items, String indexText) {
        Integer index = Ints.tryParse(indexText);
        return index == null || index < 0 || index >= items.size() ? null : items.get(index);
    }

    private static @Nullable Object findLoopVariable(ForNode.LoopVariables loop, String name) {
        return switch (name) {
            case "index", "index0" -> (long) loop.getIndex();
            case "revindex", "revindex0" -> loop.getRevindex().longValue();
            case "length" -> loop.getLength().longValue();
            case "first" -> loop.isFirst();
            case "last" -> loop.isLast();
            default -> null;
        };
    }

    private static String formatMissingFieldMessage(Object instance, String name) {
        String fieldDescription = "the field " + MessageFormatter.quoteText(name);
        if (!(instance instanceof Map<?, ?> map)) {
            return fieldDescription + " is missing"
                    + (instance instanceof String text
                            ? ": expected a mapping, but got " + MessageFormatter.quoteText(text)
                            : "");
        }
        return map.isEmpty()
                ? fieldDescription + " is missing"
                : map.containsKey(name)
                        ? fieldDescription + " has no value"
                        : fieldDescription + " is missing; available fields: "
                                + MessageFormatter.toSingleLine(
                                        MessageFormatter.formatTruncatedList(map.keySet().stream()
                                                .map(String::valueOf)
                                                .toList()));
    }
}
