package dev.configtranslator.core.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.InputLimits;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileTree;
import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.cache.PebbleCache;
import io.pebbletemplates.pebble.error.AttributeNotFoundException;
import io.pebbletemplates.pebble.error.PebbleException;
import io.pebbletemplates.pebble.template.PebbleTemplate;
import io.pebbletemplates.pebble.template.PebbleTemplateImpl;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles and renders the templates of one source tree. Thread-safe. */
public final class TemplateEngine {
    private static final int MAX_CACHED_CHARACTERS = 4 << 20;
    private static final Pattern MISSING_VARIABLE = Pattern.compile("Root attribute \\[(.*)] does not exist.*");
    private static final TemplateLookups NO_LOOKUPS = new TemplateLookups() {
        @Override
        public Mapping getNode(String name) {
            throw new IllegalStateException("unexpected lookup of Node " + name + " during compilation");
        }

        @Override
        public Mapping getResource(String kind, String name) {
            throw new IllegalStateException("unexpected lookup of " + kind + " " + name + " during compilation");
        }

        @Override
        public String canonicalizeInterfaceName(String name) {
            throw new IllegalStateException("unexpected lookup of interface " + name + " during compilation");
        }

        @Override
        public void recordTemplateRead(String path) {}
    };

    private final TemplateLoader loader;
    private final Map<String, String> sourcesByPath = new ConcurrentHashMap<>();
    private final Supplier<PebbleEngine> engine = Suppliers.memoize(this::createEngine);
    private final List<TemplateLocation> locations = Collections.synchronizedList(new ArrayList<>());

    // Values are placeholders, so services with the same structure produce the same text, which is parsed only once.
    private final Supplier<Cache<String, List<DocumentNode>>> documentCache =
            Suppliers.memoize(() -> Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(MAX_CACHED_CHARACTERS)
                    .<String, List<DocumentNode>>weigher((text, _) -> text.length())
                    .build());

    public TemplateEngine(FileTree source, String directory) {
        loader = new TemplateLoader(source, directory, this::onTemplateLoaded);
    }

    public static boolean isTemplateName(String path) {
        return path.endsWith(".peb") || JinjaLint.isJinjaFile(path);
    }

    /** Returns the path of the template that {@code file} refers to as {@code name}. */
    public String resolvePath(String name, String file) {
        return loader.resolveRelativePath(name, file);
    }

    public void compileTemplate(String path) {
        RenderContext.runInNewContext(
                NO_LOOKUPS, _ -> withErrorTranslation(path, () -> engine.get().getTemplate(path)));
    }

    public void compileExpression(String expression) {
        compileTemplate(TemplateLoader.toInlineTemplate(expression));
    }

    /** Evaluates {@code expression} with the same rules and limits as in a template. */
    public DocumentNode evaluateExpression(String expression, Mapping variables, TemplateLookups lookups) {
        String template = TemplateLoader.toInlineTemplate(expression);
        return RenderContext.runInNewContext(lookups, context -> {
            withErrorTranslation(template, () -> evaluateTemplate(template, variables));
            return context.getPrintedValues().getLast().value();
        });
    }

    /** Returns the truth value of {@code value}, as the condition of an {@code if} tag evaluates it. */
    public static boolean isTrue(DocumentNode value) {
        return TemplateValueConverter.isTruthy(TemplateValueConverter.toTemplateValue(value));
    }

    public TemplateOutput renderTemplate(String path, Mapping resource, TemplateLookups lookups) {
        return RenderContext.runInNewContext(lookups, context -> {
            String rawOutput = withErrorTranslation(path, () -> evaluateTemplate(path, resource));
            PlaceholderYaml placeholderYaml =
                    PlaceholderYaml.of(rawOutput, context.getPrintedValues(), locations, path);
            try {
                var substitutor = new PlaceholderSubstitutor(context.getPrintedValues());
                List<DocumentNode> documents = documentCache.get().get(placeholderYaml.text(), YamlReader::read);
                return new TemplateOutput(
                        documents.stream().map(substitutor::substituteDocument).toList(), placeholderYaml::getLocation);
            } catch (InputException e) {
                throw new TemplateException(
                        placeholderYaml.getLocation(e.getLine()),
                        PlaceholderMarkers.VALUE_PATTERN.matcher(e.getMessage()).replaceAll("{{ }}"),
                        removePlaceholders(e.getReason()));
            }
        });
    }

    private String evaluateTemplate(String path, Mapping resource) {
        var writer = new StringWriter();
        var variables = new HashMap<String, Object>();
        resource.entries()
                .forEach((name, value) ->
                        variables.compute(name, (_, _) -> TemplateValueConverter.toTemplateValue(value)));
        try {
            engine.get().getTemplate(path).evaluate(writer, variables);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writer.toString();
    }

    private static <T> T withErrorTranslation(String path, Supplier<T> action) {
        try {
            return action.get();
        } catch (PebbleException outer) {
            // An if tag wraps the exception that its condition throws.
            List<Throwable> causalChain = Throwables.getCausalChain(outer);
            for (Throwable cause : causalChain) {
                Throwables.throwIfInstanceOf(cause, UncheckedIOException.class);
                Throwables.throwIfInstanceOf(cause, EnvironmentException.class);
            }
            PebbleException e = Iterables.getLast(Iterables.filter(causalChain, PebbleException.class));
            String message =
                    MISSING_VARIABLE.matcher(e.getPebbleMessage()).replaceFirst("the variable \"$1\" is missing");
            if (message.startsWith("Tried to write more than")) {
                message = "its output is " + InputLimits.createTooLargeError(0).getMessage();
            }
            var location = new TemplateLocation(
                    Strings.isNullOrEmpty(e.getFileName()) ? path : e.getFileName(),
                    Objects.requireNonNullElse(e.getLineNumber(), 0));
            throw new TemplateException(location, MessageFormatter.toSingleLine(message), findReason(e));
        } catch (StackOverflowError _) {
            throw new TemplateException(
                    new TemplateLocation(path, 0), "nested too deeply; check for a recursive include or macro");
        } catch (EnvironmentException | UncheckedIOException e) {
            throw e;
        } catch (RuntimeException e) {

            // Pebble throws plain runtime exceptions for some invalid templates. These must also fail only the current

            // resource.
            throw new TemplateException(
                    new TemplateLocation(path, 0), MessageFormatter.describeRootCause(e), findReason(e));
        }
    }

    private static Reason findReason(RuntimeException failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof InputException input) {
                return input.getReason();
            }
            if (cause instanceof AttributeNotFoundException missing) {
                return Reason.of(ReasonCode.MISSING_VARIABLE, missing.getAttributeName());
            }
        }
        return Reason.UNCLASSIFIED;
    }

    private static Reason removePlaceholders(Reason reason) {
        return new Reason(
                reason.code(),
                reason.relatedKeys().stream()
                        .map(key ->
                                PlaceholderMarkers.VALUE_PATTERN.matcher(key).replaceAll("{{ }}"))
                        .toList());
    }

    /**
     * Adds the digest of the template line at {@code location} to an unclassified {@code reason}. It distinguishes two
     * such errors in one template, and is unchanged when the line moves.
     */
    public Reason addLineDigest(Reason reason, @Nullable TemplateLocation location) {
        if (location == null || location.line() < 1 || !reason.hasCode(ReasonCode.UNCLASSIFIED)) {
            return reason;
        }
        String line = sourcesByPath
                .getOrDefault(location.template(), "")
                .lines()
                .skip(location.line() - 1L)
                .findFirst()
                .orElse("");
        return reason.withKeys(
                Reason.LINE_DIGEST_PREFIX + Hashing.farmHashFingerprint64().hashString(line.strip(), UTF_8));
    }

    private PebbleEngine createEngine() {
        return Sandbox.createEngineBuilder(template -> new Instrumenter(
                        (PebbleTemplateImpl) template,
                        requireNonNull(sourcesByPath.get(template.getName())),
                        this::registerLocation))
                .loader(loader)
                .templateCache(new CompiledTemplateCache())
                .build();
    }

    private int registerLocation(TemplateLocation location) {
        synchronized (locations) {
            locations.add(location);
            return locations.size() - 1;
        }
    }

    private void onTemplateLoaded(String path, String text) {
        sourcesByPath.put(path, text);
        if (JinjaLint.isJinjaFile(path)) {
            JinjaLint.checkTemplate(engine.get(), path, text);
        }
    }

    /**
     * Pebble calls this cache for every use of a template, so it records the template reads. It also caches compilation
     * failures.
     */
    private static final class CompiledTemplateCache implements PebbleCache<Object, PebbleTemplate> {
        private final Map<Object, Supplier<PebbleTemplate>> results = new ConcurrentHashMap<>();

        @Override
        public PebbleTemplate computeIfAbsent(
                Object path, Function<? super Object, ? extends PebbleTemplate> compiler) {
            if (!TemplateLoader.isInline(path.toString())) {
                RenderContext.getCurrent().getLookups().recordTemplateRead(path.toString());
            }
            return results.computeIfAbsent(path, key -> {
                        try {
                            return Suppliers.ofInstance(compiler.apply(key));
                        } catch (PebbleException e) {
                            return () -> {
                                throw e;
                            };
                        }
                    })
                    .get();
        }

        @Override
        public void invalidateAll() {
            results.clear();
        }
    }
}
