package dev.configtranslator.core.template;

import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.SecretRef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Substitutes printed values into parsed documents. The structure is already fixed by then, so no value can change it.
 */
record PlaceholderSubstitutor(List<RenderContext.PrintedValue> printedValues) {
    private static final Pattern PATH_ELEMENT = Pattern.compile("[A-Za-z_][A-Za-z0-9_.:-]*");

    /**
     * The position on the route from a document's root to a Config's paths, where values must also be kept from
     * altering the path syntax.
     */
    private enum Position {
        ROOT,
        SPEC,
        CONFIG,
        PATH,
        OTHER;

        Position getChildPosition(String key) {
            return switch (this) {
                case ROOT -> key.equals("spec") ? SPEC : OTHER;
                case SPEC -> key.equals("config") || key.equals("health") ? CONFIG : OTHER;
                case CONFIG -> key.equals("path") ? PATH : OTHER;
                case PATH, OTHER -> OTHER;
            };
        }
    }

    DocumentNode substituteDocument(DocumentNode parsed) {
        boolean isSdcioConfig = parsed instanceof Mapping root
                && root.get("apiVersion") instanceof Scalar apiVersion
                && substituteText(apiVersion.text(), apiVersion.line()).startsWith(Manifest.CONFIG_GROUP + "/");
        return substituteNode(parsed, isSdcioConfig ? Position.ROOT : Position.OTHER);
    }

    private DocumentNode substituteNode(DocumentNode document, Position position) {
        return switch (document) {
            case Scalar scalar ->
                scalar.text().indexOf(PlaceholderMarkers.VALUE) < 0 ? scalar : substituteScalar(scalar, position);
            case Sequence sequence ->
                new Sequence(
                        sequence.items().stream()
                                .map(item -> substituteNode(item, position))
                                .toList(),
                        document.line());
            case Mapping mapping -> {
                Map<String, DocumentNode> entries =
                        LinkedHashMap.newLinkedHashMap(mapping.entries().size());
                mapping.entries().forEach((rawKey, value) -> {
                    String key = substituteText(rawKey, value.line());
                    if (entries.put(key, substituteNode(value, position.getChildPosition(key))) != null) {
                        throw YamlReader.createDuplicateKeyError(key, value.line());
                    }
                });
                yield new Mapping(entries, document.line());
            }
        };
    }

    private DocumentNode substituteScalar(Scalar raw, Position position) {
        try {
            Matcher matcher = PlaceholderMarkers.VALUE_PATTERN.matcher(raw.text());
            RenderContext.PrintedValue soleValue =
                    matcher.matches() ? TemplateValueConverter.getPrintedValue(matcher.group(1), printedValues) : null;
            if (position == Position.PATH && (soleValue == null || !soleValue.structural())) {
                return new Scalar(substitutePath(raw.text()), Scalar.Kind.QUOTED, raw.line());
            }
            if (soleValue != null
                    && (raw.kind() == Scalar.Kind.PLAIN || SecretRef.tryParse(soleValue.value()) != null)) {
                return switch (soleValue.value()) {
                    case Scalar value -> new Scalar(value.text(), value.kind(), raw.line());
                    case Sequence value -> new Sequence(value.items(), raw.line());
                    case Mapping value -> new Mapping(value.entries(), raw.line());
                };
            }
            return new Scalar(
                    TemplateValueConverter.resolvePlaceholders(raw.text(), printedValues),
                    Scalar.Kind.QUOTED,
                    raw.line());
        } catch (InputException e) {
            throw new InputException(raw.line(), e.getMessage(), e.getReason());
        }
    }

    private String substituteText(String raw, int line) {
        return raw.indexOf(PlaceholderMarkers.VALUE) < 0
                ? raw
                : SecretRef.requireNonReservedKey(
                        substituteScalar(new Scalar(raw, Scalar.Kind.QUOTED, line), Position.OTHER)
                                .asText("a key"));
    }

    private String substitutePath(String raw) {
        UnresolvedPath parsed = UnresolvedPath.parse(raw);
        var steps = new ArrayList<UnresolvedPath.Step>();
        for (UnresolvedPath.Step step : parsed.steps()) {
            var keys = new LinkedHashMap<String, String>();
            step.keys()
                    .forEach((name, value) -> keys.put(
                            substitutePathElement(name),
                            TemplateValueConverter.resolvePlaceholders(value, printedValues)));
            steps.add(new UnresolvedPath.Step(substitutePathElement(step.name()), keys));
        }
        return new UnresolvedPath(substitutePathElement(parsed.origin()), steps).toText();
    }

    private String substitutePathElement(String raw) {
        String name = TemplateValueConverter.resolvePlaceholders(raw, printedValues);
        if (raw.indexOf(PlaceholderMarkers.VALUE) >= 0
                && !PATH_ELEMENT.matcher(name).matches()) {
            throw new InputException(MessageFormatter.quoteText(name)
                            + " is not the name of one path element; a whole path is inserted with | toYaml")
                    .withReason(ReasonCode.INVALID_PATH, name);
        }
        return name;
    }
}
