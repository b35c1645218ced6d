package dev.configtranslator.core.template;

import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.document.Scalar;
import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.attributes.AttributeResolver;
import io.pebbletemplates.pebble.extension.AbstractExtension;
import io.pebbletemplates.pebble.extension.Extension;
import io.pebbletemplates.pebble.extension.ExtensionCustomizer;
import io.pebbletemplates.pebble.extension.Filter;
import io.pebbletemplates.pebble.extension.Function;
import io.pebbletemplates.pebble.extension.NodeVisitorFactory;
import io.pebbletemplates.pebble.extension.core.RangeFunction;
import io.pebbletemplates.pebble.operator.BinaryOperator;
import io.pebbletemplates.pebble.operator.UnaryOperator;
import io.pebbletemplates.pebble.template.EvaluationContext;
import io.pebbletemplates.pebble.template.PebbleTemplate;
import io.pebbletemplates.pebble.tokenParser.TokenParser;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Configures Pebble so that a template's output depends only on its inputs, and its cost is bounded. */
final class Sandbox {
    private static final Set<String> ALLOWED_TAGS =
            Set.of("if", "for", "set", "include", "embed", "macro", "import", "from", "extends", "block");

    private Sandbox() {}

    static PebbleEngine.Builder createEngineBuilder(NodeVisitorFactory instrumenter) {
        return new PebbleEngine.Builder()
                .autoEscaping(false)
                .strictVariables(true)
                .newLineTrimming(false)
                .defaultLocale(Locale.ROOT)
                .maxRenderedSize(InputLimits.MAX_FILE_BYTES)
                .methodAccessValidator((_, _) -> false)
                .registerExtensionCustomizer(RestrictedExtension::new)
                .extension(new CustomExtension(instrumenter));
    }

    private static <T> List<T> nullToEmpty(@Nullable List<T> items) {
        return items == null ? List.of() : items;
    }

    private static final class RestrictedExtension extends ExtensionCustomizer {
        RestrictedExtension(Extension builtIn) {
            super(builtIn);
        }

        @Override
        public Map<String, Filter> getFilters() {
            return TemplateFilters.adaptBuiltInFilters(Objects.requireNonNullElse(super.getFilters(), Map.of()));
        }

        @Override
        public Map<String, Function> getFunctions() {
            var functions = new HashMap<>(Objects.requireNonNullElse(super.getFunctions(), Map.<String, Function>of()));
            functions.remove("i18n");
            functions.computeIfPresent("range", (_, _) -> new BoundedRangeFunction());
            return functions;
        }

        @Override
        public List<TokenParser> getTokenParsers() {
            return nullToEmpty(super.getTokenParsers()).stream()
                    .filter(parser -> ALLOWED_TAGS.contains(parser.getTag()))
                    .toList();
        }

        @Override
        public List<BinaryOperator> getBinaryOperators() {
            return nullToEmpty(super.getBinaryOperators()).stream()
                    .map(TemplateOperators::adaptOperator)
                    .toList();
        }

        @Override
        public List<UnaryOperator> getUnaryOperators() {
            return nullToEmpty(super.getUnaryOperators()).stream()
                    .map(TemplateOperators::adaptOperator)
                    .toList();
        }
    }

    private static final class CustomExtension extends AbstractExtension {
        private final NodeVisitorFactory instrumenter;

        CustomExtension(NodeVisitorFactory instrumenter) {
            this.instrumenter = instrumenter;
        }

        @Override
        public Map<String, Filter> getFilters() {
            return TemplateFilters.createCustomFilters();
        }

        @Override
        public List<NodeVisitorFactory> getNodeVisitors() {
            return List.of(instrumenter);
        }

        @Override
        public List<AttributeResolver> getAttributeResolver() {
            return List.of(new DataAttributeResolver());
        }
    }

    private static final class BoundedRangeFunction extends RangeFunction {
        @Override
        public Object execute(Map<String, Object> arguments, PebbleTemplate self, EvaluationContext context, int line) {
            return RenderContext.runAtLine(self, line, () -> {
                arguments.replaceAll((_, value) -> value instanceof String text
                                && Scalar.parsePlain(text, 0).isInteger()
                        ? Long.valueOf(text)
                        : value);
                if (arguments.get("start") instanceof Number from && arguments.get("end") instanceof Number to) {
                    double step = arguments.get("increment") instanceof Number increment ? increment.doubleValue() : 1;
                    RenderContext.getCurrent()
                            .countItems((long) Math.abs((to.doubleValue() - from.doubleValue()) / step));
                }
                return super.execute(arguments, self, context, line);
            });
        }
    }
}
