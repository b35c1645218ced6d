package dev.configtranslator.core.template;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.NameValidator;
import dev.configtranslator.model.net.IpPrefix;
import dev.configtranslator.model.yang.SecretRef;
import io.pebbletemplates.pebble.extension.Filter;
import io.pebbletemplates.pebble.extension.core.DefaultFilter;
import io.pebbletemplates.pebble.template.EvaluationContext;
import io.pebbletemplates.pebble.template.PebbleTemplate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The filters available to templates: the built-in Pebble filters that depend only on their input, and the custom
 * filters.
 */
final class TemplateFilters {
    // These filters read the time zone, or mark text as safe to print without a placeholder.
    private static final Set<String> DISABLED_FILTERS = Set.of("date", "nl2br", "escape");

    private static final Pattern EXCESSIVE_FORMAT_WIDTH = Pattern.compile("%[^a-zA-Z%]{0,9}[0-9]{5}");
    private static final int MAX_INDENT = 1000;

    private TemplateFilters() {}

    static Map<String, Filter> adaptBuiltInFilters(Map<String, Filter> builtInFilters) {
        var filters = new HashMap<String, Filter>();
        builtInFilters.forEach((name, filter) -> {
            if (!DISABLED_FILTERS.contains(name)) {
                filters.put(
                        name,
                        switch (name) {
                            case "default" -> new JinjaDefaultFilter();
                            case "raw" -> new CustomFilter(List.of(), (input, _) -> input);
                            default -> new BoundedFilter(name, filter);
                        });
            }
        });
        return filters;
    }

    static Map<String, Filter> createCustomFilters() {
        return Map.of(
                "node",
                new CustomFilter(List.of(), (input, _) -> {
                    Mapping node = lookUpNode(input);
                    return TemplateValueConverter.toTemplateValue(node.getMapping("spec")
                            .withEntry("spec", node.getMapping("spec"))
                            .withEntry("metadata", node.getMapping("metadata")));
                }),
                "nodeLoopback",
                new CustomFilter(List.of(), (input, _) -> getNodeField(input, "loopbackIP")),
                "nodeZone",
                new CustomFilter(List.of(), (input, _) -> getNodeField(input, "zone")),
                "toYaml",
                new CustomFilter(
                        List.of(),
                        (input, _) -> new SafeOutput(RenderContext.getCurrent()
                                .createPlaceholder(TemplateValueConverter.toDocument(input, 0), true))),
                "secret",
                new CustomFilter(
                        List.of(),
                        (input, _) -> createSecretPlaceholder(
                                TemplateValueConverter.toScalar(input).text())),
                "indent",
                new CustomFilter(List.of("width"), TemplateFilters::indentText),
                "lookup",
                new CustomFilter(
                        List.of("kind"),
                        (input, arguments) -> TemplateValueConverter.toTemplateValue(RenderContext.getCurrent()
                                .getLookups()
                                .getResource(
                                        requireArgument(arguments, "kind", "lookup(\"L3VPN\")"),
                                        TemplateValueConverter.toScalar(input).text()))),
                "interface",
                new CustomFilter(
                        List.of(),
                        (input, _) -> RenderContext.getCurrent()
                                .getLookups()
                                .canonicalizeInterfaceName(
                                        TemplateValueConverter.toScalar(input).text())),
                "host",
                new CustomFilter(
                        List.of("number"),
                        (input, arguments) -> parsePrefix(input)
                                .getHostAddress(Long.parseLong(requireArgument(arguments, "number", "host(1)")))),
                "netmask",
                new CustomFilter(List.of(), (input, _) -> parsePrefix(input).getNetmask()));
    }

    private static String requireArgument(Map<String, Object> arguments, String name, String example) {
        if (arguments.get(name) == null) {
            throw new InputException("the filter requires the argument " + name + ", as in " + example);
        }
        return TemplateValueConverter.toScalar(arguments.get(name)).text();
    }

    private static IpPrefix parsePrefix(Object value) {
        return IpPrefix.parse(TemplateValueConverter.toScalar(value).text());
    }

    private static SafeOutput createSecretPlaceholder(String name) {
        if (!NameValidator.isSafe(name)) {
            throw new InputException(MessageFormatter.quoteText(name)
                            + " is not a valid secret name; use only letters, digits, '.', '_' and '-'")
                    .withReason(ReasonCode.INVALID_NAME, name);
        }
        return new SafeOutput(RenderContext.getCurrent().createPlaceholder(new SecretRef(name, "").toDoc(), true));
    }

    private static Mapping lookUpNode(Object name) {
        return RenderContext.getCurrent()
                .getLookups()
                .getNode(TemplateValueConverter.toScalar(name).text());
    }

    private static String getNodeField(Object name, String field) {
        if (lookUpNode(name).getMapping("spec").get(field) instanceof Scalar value) {
            return value.text();
        }
        throw new InputException("Node " + TemplateValueConverter.toScalar(name).text() + " has no spec." + field)
                .withReason(
                        ReasonCode.MISSING_NODE_FIELD,
                        TemplateValueConverter.toScalar(name).text(),
                        field);
    }

    /**
     * Supports both conventions: the call may be at the start of the line, as in Helm, or already indented, as in
     * Jinja.
     */
    private static SafeOutput indentText(Object input, Map<String, Object> arguments) {
        if (!(arguments.getOrDefault("width", 4) instanceof Number width)
                || width.longValue() < 0
                || width.longValue() > MAX_INDENT) {
            throw new InputException("the width of indent must be a number from 0 to " + MAX_INDENT);
        }
        String text = input instanceof SafeOutput
                ? input.toString()
                : RenderContext.getCurrent().createPlaceholder(TemplateValueConverter.toScalar(input), false);
        RenderContext.getCurrent().addComputedSize((long) CharMatcher.is('\n').countIn(text) * width.intValue());
        String indented = text.replaceAll("\n(?!\\z)", "\n" + " ".repeat(width.intValue()));
        return new SafeOutput(PlaceholderMarkers.formatMarker(PlaceholderMarkers.COLUMN, width.intValue()) + indented);
    }

    private record CustomFilter(List<String> argumentNames, BiFunction<Object, Map<String, Object>, Object> function)
            implements Filter {
        @Override
        public List<String> getArgumentNames() {
            return argumentNames;
        }

        @Override
        public Object apply(
                @Nullable Object input,
                Map<String, Object> arguments,
                PebbleTemplate self,
                EvaluationContext context,
                int line) {
            return RenderContext.runAtLine(self, line, () -> {
                RenderContext.getCurrent().countValueSize(input);
                return function.apply(input == null ? TemplateValueConverter.toScalar(null) : input, arguments);
            });
        }
    }

    /**
     * Wraps a built-in Pebble filter so that it cannot mutate its input, and its cost counts toward the render limits.
     */
    private record BoundedFilter(String name, Filter delegate) implements Filter {
        @Override
        public @Nullable List<String> getArgumentNames() {
            return delegate.getArgumentNames();
        }

        @Override
        public @Nullable Object apply(
                @Nullable Object input,
                Map<String, Object> arguments,
                PebbleTemplate self,
                EvaluationContext context,
                int line) {
            return RenderContext.<@Nullable Object>runAtLine(self, line, () -> {
                if (input instanceof SafeOutput && name.equals("trim")) {
                    return new SafeOutput(input.toString().strip());
                }
                Object preparedInput = prepareInput(input);
                enforceLimits(preparedInput, arguments);
                Object result = delegate.apply(preparedInput, arguments, self, context, line);
                if (result instanceof Object[] array) {
                    result = Arrays.asList(array);
                }
                // first and last return an element of their input, so they allocate nothing.
                RenderContext.getCurrent().countValueSize(name.equals("first") || name.equals("last") ? null : result);
                return result;
            });
        }

        /** Rejects a call with unbounded time or memory cost before it runs. */
        private void enforceLimits(@Nullable Object input, Map<String, Object> arguments) {
            RenderContext.getCurrent().countScanSteps(name.equals("length") || name.equals("first") ? null : input);
            if (name.equals("split")) {
                // Pebble treats the delimiter as a regular expression, which can backtrack without limit and makes
                // split(".") match every character.
                arguments.computeIfPresent(
                        "delimiter",
                        (_, text) -> Pattern.quote(
                                TemplateValueConverter.toScalar(text).text()));
            } else if (name.equals("format")
                    && EXCESSIVE_FORMAT_WIDTH.matcher(String.valueOf(input)).find()) {
                throw new InputException("a width in format may have at most four digits");
            } else if (name.equals("replace")
                    && input != null
                    && arguments.get("replace_pairs") instanceof Map<?, ?> pairs) {
                pairs.forEach((from, to) -> RenderContext.getCurrent()
                        .addComputedSize((long) String.valueOf(to).length()
                                * (from.toString().isEmpty()
                                        ? input.toString().length()
                                        : Iterables.size(
                                                Splitter.on(from.toString()).split(input.toString())))));
            }
        }

        private @Nullable Object prepareInput(@Nullable Object input) {
            if (input instanceof SafeOutput) {
                return TemplateValueConverter.toScalar(input).text();
            }
            if (input instanceof List<?> items && name.equals("join")) {
                List<String> texts = items.stream()
                        .map(item -> TemplateValueConverter.toScalar(item).text())
                        .toList();
                texts.forEach(RenderContext.getCurrent()::countValueSize);
                return texts;
            }
            boolean mutatesInput = name.equals("sort") || name.equals("rsort") || name.equals("reverse");
            return mutatesInput && input instanceof List<?> items ? new ArrayList<>(items) : input;
        }
    }

    /** The {@code default} filter. In a file with a Jinja extension, it keeps an empty value, as Jinja does. */
    private static final class JinjaDefaultFilter extends DefaultFilter {
        @Override
        public @Nullable Object apply(
                @Nullable Object input,
                Map<String, Object> arguments,
                PebbleTemplate self,
                EvaluationContext context,
                int line) {
            return input != null && JinjaLint.isJinjaFile(self.getName())
                    ? input
                    : super.apply(input, arguments, self, context, line);
        }
    }
}
