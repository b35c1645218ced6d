package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.policy.CelPolicyEvaluator;
import dev.configtranslator.core.schema.SpecSchema;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.source.ResourceFile;
import dev.configtranslator.core.source.TranslatorRules;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.template.TemplateEngine;
import dev.configtranslator.core.template.TemplateException;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.Finding;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the changed translators, and reports their invalid files. An invalid translator keeps its last valid
 * definition.
 */
record TranslatorLoader(
        FileTree source, RepositoryLayout layout, TemplateEngine templateEngine, InvalidFiles invalidFiles) {

    /**
     * The effective translators.
     *
     * @param changedSpecPaths the paths of the definitions that were added, changed or removed
     */
    record Result(
            Map<String, TranslatorSpec> specsByPath,
            Set<String> changedSpecPaths,
            Set<Dependency> changedDependencies) {}

    /** {@code invalidPaths} are the files that were invalid in the last run. */
    Result loadTranslators(
            Map<String, TranslatorSpec> previousSpecs,
            ChangedFiles changedFiles,
            Set<String> invalidPaths,
            boolean fullRender) {
        Predicate<String> isOwnFile = path -> layout.getRole(path) == RepositoryLayout.Role.TRANSLATOR;
        var changedDependencies = new HashSet<Dependency>();
        Stream.concat(changedFiles.removedPaths().stream().filter(isOwnFile), changedFiles.translatorPaths().stream())
                .forEach(path -> changedDependencies.add(Dependency.ofFile(path)));
        var specs = new TreeMap<>(previousSpecs);
        var changedSpecPaths = new HashSet<String>();
        if (fullRender
                || !changedDependencies.isEmpty()
                || !Collections.disjoint(changedFiles.removedPaths(), specs.keySet())
                || invalidPaths.stream().anyMatch(isOwnFile)) {
            Set<String> specPaths = new TreeSet<>(specs.keySet());
            changedFiles.translatorPaths().stream()
                    .filter(TranslatorSpec::isSpecFile)
                    .forEach(specPaths::add);
            for (FileInfo file : source.listFiles(layout.translatorsDirectory())) {
                if (TranslatorSpec.isSpecFile(file.path())) {
                    specPaths.add(file.path());
                } else if (TemplateEngine.isTemplateName(file.path())) {
                    compileTemplate(file.path());
                }
            }
            for (String path : specPaths) {
                TranslatorSpec previousSpec = specs.get(path);
                TranslatorSpec spec = loadSpec(path, previousSpec);
                if (!serializeDefinition(previousSpec).equals(serializeDefinition(spec))) {
                    specs.compute(path, (_, _) -> spec);
                    changedSpecPaths.add(path);
                    changedDependencies.add(Dependency.KINDS);
                    Stream.of(previousSpec, spec)
                            .filter(Objects::nonNull)
                            .forEach(version ->
                                    changedDependencies.add(Dependency.ofTranslators(version.getServedType())));
                }
            }
        }
        return new Result(
                Collections.unmodifiableMap(specs), Set.copyOf(changedSpecPaths), Set.copyOf(changedDependencies));
    }

    /** Returns null if the translator was deleted, and {@code previousSpec} if it is invalid. */
    private @Nullable TranslatorSpec loadSpec(String path, @Nullable TranslatorSpec previousSpec) {
        RepositoryLayout.Role role = layout.getRole(path);
        FileInfo file = role == RepositoryLayout.Role.TRANSLATOR || role == RepositoryLayout.Role.SIBLING
                ? source.findFile(path)
                : null;
        return file == null
                ? null
                : readSpec(file, role == RepositoryLayout.Role.TRANSLATOR).orElse(previousSpec);
    }

    private static String serializeDefinition(@Nullable TranslatorSpec spec) {
        return spec == null ? "" : Json.write(spec.definition());
    }

    private Optional<TranslatorSpec> readSpec(FileInfo file, boolean isOwnTranslator) {
        TranslatorSpec spec = null;
        try {
            Mapping definition = TranslatorSpec.readDefinition(source, file);
            if (!isOwnTranslator) {
                return Optional.of(TranslatorSpec.ofSibling(file.path(), definition));
            }
            spec = inlineSchema(definition, file.path())
                    .map(fullDefinition -> validateSpec(TranslatorSpec.of(file.path(), fullDefinition)))
                    .orElse(null);
            for (String name : spec == null ? List.<String>of() : spec.templateNames()) {
                compileTemplate(resolveFile(name, "files", file.path()).path());
            }
        } catch (InputException e) {
            if (isOwnTranslator) {
                invalidFiles.reportFinding(file, Finding.of(e));
            }
        }
        return Optional.ofNullable(spec);
    }

    private FileInfo resolveFile(String name, String section, String specPath) {
        FileInfo file = source.findFile(templateEngine.resolvePath(name, specPath));
        if (file == null) {
            throw new InputException(section + " names " + MessageFormatter.quoteText(name) + ", which does not exist")
                    .withReason(ReasonCode.MISSING_FILE, name);
        }
        return file;
    }

    /**
     * Returns {@code definition} with its spec schema validated and inlined, or empty if the schema file is invalid.
     */
    private Optional<Mapping> inlineSchema(Mapping definition, String specPath) {
        if (!(definition.get("schema") instanceof Scalar name)) {
            return Optional.of(
                    definition.get("schema") == null
                            ? definition
                            : definition.withEntry(
                                    "schema", SpecSchema.validateAndSerialize(definition.getMapping("schema"))));
        }
        FileInfo file = resolveFile(name.text(), "schema", specPath);
        try {
            List<DocumentNode> documents = ResourceFile.parseDocuments(file.path(), source.readText(file));
            if (documents.size() != 1) {
                throw new InputException("must contain one schema, but contains "
                        + MessageFormatter.formatCount(documents.size(), "document"));
            }
            return Optional.of(definition.withEntry(
                    "schema",
                    SpecSchema.validateAndSerialize(documents.getFirst().asMapping("a schema"))));
        } catch (InputException e) {
            invalidFiles.reportFinding(file, Finding.of(e));
            return Optional.empty();
        }
    }

    private TranslatorSpec validateSpec(TranslatorSpec spec) {
        for (TranslatorRules.Expression expression : spec.rules().getExpressions()) {
            try {
                templateEngine.compileExpression(expression.text());
            } catch (TemplateException e) {
                throw new InputException(
                        expression.line(),
                        MessageFormatter.quoteText(expression.text())
                                + " is not an expression, which is written without {{ }}: " + e.getDetail(),
                        e.getStructuredReason().withKeys(expression.text()));
            }
        }
        for (TranslatorRules.AllocationRule rule : spec.rules().schema().isEmpty()
                ? List.<TranslatorRules.AllocationRule>of()
                : spec.rules().allocationRules()) {
            if (!new SpecSchema(List.of(spec.rules().schema())).isFieldAllowed(rule.field())) {
                throw new InputException(
                                spec.definition().getRequired("allocate").line(),
                                "the schema has no field " + rule.field() + " to allocate")
                        .withReason(ReasonCode.UNCLASSIFIED, rule.field());
            }
        }
        if (spec.definition().get("tests") != null && !source.hasDirectory(spec.getTestsDirectory())) {
            throw spec.definition().createInvalidValueError("tests", "a directory next to this file");
        }
        if (!spec.rules().policies().isEmpty()) {
            CelPolicyEvaluator.compilePolicies(spec.rules().policies());
        }
        return spec;
    }

    private void compileTemplate(String path) {
        try {
            templateEngine.compileTemplate(path);
        } catch (TemplateException e) {
            invalidFiles.reportFinding(
                    requireNonNull(source.findFile(path)),
                    new Finding(
                            e.getLocation().line(),
                            e.getDetail(),
                            templateEngine.addLineDigest(e.getStructuredReason(), e.getLocation())));
        }
    }
}
