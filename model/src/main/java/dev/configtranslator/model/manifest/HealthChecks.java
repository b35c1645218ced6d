package dev.configtranslator.model.manifest;

import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.path.UnresolvedPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * The health checks of a Config: an expected state value for each path. Templates render them as {@code spec.health}.
 * SDCIO has no such field, so a manifest stores them in an annotation.
 */
public final class HealthChecks {
    public static final String ANNOTATION = Manifest.DOMAIN + "/health";
    private static final String FIELD = "health";

    private HealthChecks() {}

    /** Validates only the syntax of the paths. */
    public static Map<String, String> of(Manifest config) {
        return readAnnotation(config, text -> canonicalizePath(text).toText());
    }

    /** Also throws if {@code rules} forbid the path of any check. */
    static Map<String, String> of(Manifest config, StatePathRules rules) {
        return readAnnotation(config, text -> canonicalizeAllowedPath(text, rules));
    }

    private static Map<String, String> readAnnotation(Manifest config, UnaryOperator<String> canonicalizer) {
        DocumentNode annotation = config.getAnnotations().get(ANNOTATION);
        if (annotation == null) {
            return Map.of();
        }
        try {
            Mapping valuesByPath = Json.read(annotation.asText("the value")).asMapping("the value");
            var checks = new TreeMap<String, String>();
            valuesByPath
                    .entries()
                    .keySet()
                    .forEach(path -> checks.put(canonicalizer.apply(path), valuesByPath.getText(path)));
            return Collections.unmodifiableMap(checks);
        } catch (InputException e) {
            throw new InputException(annotation.line(), ANNOTATION + ": " + e.getMessage(), e.getReason());
        }
    }

    /**
     * Returns {@code config} with its {@code spec.health} moved into the annotation. Throws if {@code rules} forbid the
     * path of any check.
     */
    public static Manifest moveToAnnotation(Manifest config, StatePathRules rules) {
        var checks = new TreeMap<>(of(config, rules));
        if (!config.getSpec().entries().containsKey(FIELD)) {
            return config;
        }
        for (Mapping check : config.getSpec().getMappings(FIELD)) {
            check.rejectUnknownKeys("an item of health", Set.of("path", "value"));
            String path = check.getText("path");
            String value = check.getText("value");
            try {
                if (!value.equals(checks.computeIfAbsent(canonicalizeAllowedPath(path, rules), _ -> value))) {
                    throw new InputException("health expects two values at " + MessageFormatter.quoteText(path))
                            .withReason(ReasonCode.INVALID_HEALTH_CHECK, path);
                }
            } catch (InputException e) {
                throw new InputException(check.line(), e.getMessage(), e.getReason());
            }
        }
        Mapping body = config.body().withEntry("spec", config.getSpec().withoutEntry(FIELD));
        Mapping annotations = config.getAnnotations().withEntry(ANNOTATION, Json.write(DocumentNodes.of(checks)));
        return Manifest.of(
                checks.isEmpty()
                        ? body
                        : body.withEntry("metadata", config.getMetadata().withEntry("annotations", annotations)));
    }

    /**
     * Validates a path and qualifies its first element with the module. State is read without a schema, so the module
     * cannot be inferred.
     */
    private static UnresolvedPath canonicalizePath(String text) {
        UnresolvedPath path = UnresolvedPath.parse(text);
        var steps = new ArrayList<>(path.steps());
        String firstElement = steps.isEmpty() ? "" : steps.getFirst().name();
        firstElement = firstElement.contains(":") || path.origin().isEmpty()
                ? firstElement
                : path.origin() + ":" + firstElement;
        if (steps.size() < 2
                || firstElement.indexOf(':') < 1
                || !steps.getLast().keys().isEmpty()) {
            throw new InputException("a health check's path must lead from /Module:node to a leaf, but is "
                            + MessageFormatter.quoteText(text))
                    .withReason(ReasonCode.INVALID_HEALTH_CHECK, text);
        }
        steps.set(0, new UnresolvedPath.Step(firstElement, steps.getFirst().keys()));
        return new UnresolvedPath("", steps);
    }

    private static String canonicalizeAllowedPath(String text, StatePathRules rules) {
        UnresolvedPath path = canonicalizePath(text);
        if (!rules.isStatePath(path)) {
            throw new InputException("a health check reads state, but this is configuration: "
                            + MessageFormatter.quoteText(text))
                    .withReason(ReasonCode.INVALID_HEALTH_CHECK, text);
        }
        if (rules.isSecretPath(path)) {
            throw new InputException("a health check must not read a secret: " + MessageFormatter.quoteText(text))
                    .withReason(ReasonCode.INVALID_HEALTH_CHECK, text);
        }
        return path.toText();
    }
}
