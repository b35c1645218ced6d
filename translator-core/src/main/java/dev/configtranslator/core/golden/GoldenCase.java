package dev.configtranslator.core.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.configtranslator.core.pipeline.SourceSnapshot;
import dev.configtranslator.core.pipeline.Translation;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.pipeline.TranslatorDefinitions;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.source.TranslatorSpec;
import dev.configtranslator.core.state.SourceCommit;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.document.YamlWriter;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A golden test: one file of resources, translated as if the repository contained no other resources.
 *
 * @param actual the current output, in the format of the expected file
 * @param difference the first difference from the expected file, or null if there is none
 * @param isOutdated whether the expected file differs, or has errors without a reason code
 */
public record GoldenCase(
        String input, String actual, @Nullable Finding difference, boolean isOutdated) {
    private static final Pattern INPUT_FILE_NAME = Pattern.compile("(?i)(?!\\.)(?!.*\\.expected\\.).*\\.(ya?ml|json)");
    private static final String ERRORS_KEY = "errors";

    /** Lets a case render every connection profile that is valid in a repository with an ArgoCD resource. */
    private static final String ARGO_CD_RESOURCE =
            "{apiVersion: %s/v1alpha1, kind: ArgoCD, metadata: {name: default}, spec: {repoURL: test, targetRevision: test}}"
                    .formatted(Manifest.DOMAIN);

    private static final String UPDATE_HINT = "; if the change is intended, run validate --update-tests";

    /**
     * Runs the cases of all translators. Returns an empty list if any translator is invalid, because every case would
     * only repeat that error.
     */
    public static List<GoldenCase> runAll(FileTree source, TranslationOptions options) {
        TranslatorDefinitions definitions = TranslatorDefinitions.read(source, options.layout());
        var cases = new ArrayList<GoldenCase>();
        for (TranslatorSpec translator :
                definitions.problems().isEmpty() ? definitions.translators() : List.<TranslatorSpec>of()) {
            // Exclude the Node translators unless one of them is under test, so that Nodes serve only as lookup data.
            Set<String> excludedFiles = definitions.translators().stream()
                    .filter(other -> other.kind().equals(ResourceId.NODE_KIND)
                            && !translator.kind().equals(ResourceId.NODE_KIND))
                    .map(TranslatorSpec::file)
                    .collect(Collectors.toSet());
            source.listFiles(translator.getTestsDirectory()).stream()
                    .filter(file -> INPUT_FILE_NAME
                            .matcher(FileTree.getFileName(file.path()))
                            .matches())
                    .forEach(file -> cases.add(runCase(source, file, excludedFiles, options)));
        }
        return cases;
    }

    public String getExpectedPath() {
        return getExpectedPath(input);
    }

    private static String getExpectedPath(String input) {
        return input.substring(0, input.lastIndexOf('.')) + ".expected.yaml";
    }

    /** {@code manifests} has each rendered manifest by its path. */
    private record Output(Mapping manifests, List<GoldenError> errors) {}

    private static GoldenCase runCase(
            FileTree source, FileInfo input, Set<String> excludedFiles, TranslationOptions options) {
        Output output = translateInput(source, input, excludedFiles, options);
        List<Mapping> errorDocuments =
                output.errors().stream().map(GoldenError::toDocument).toList();
        String actual = YamlWriter.write(
                errorDocuments.isEmpty()
                        ? output.manifests()
                        : output.manifests().withEntry(ERRORS_KEY, Sequence.of(errorDocuments)));
        FileInfo expectedFile = source.findFile(getExpectedPath(input.path()));
        try {
            List<DocumentNode> documents =
                    expectedFile == null ? List.of() : YamlReader.read(source.readText(expectedFile));
            if (documents.size() != 1 || !(documents.getFirst() instanceof Mapping expected)) {
                throw new InputException("does not contain the expected output of " + FileTree.getFileName(input.path())
                        + "; run validate --update-tests, and check the result");
            }
            // Compare the errors first, because an error explains a missing manifest.
            Finding difference = findErrorDifference(expected, output.errors());
            difference = difference != null
                    ? difference
                    : findDifference(expected.withoutEntry(ERRORS_KEY), output.manifests(), "");
            return new GoldenCase(
                    input.path(),
                    actual,
                    difference,
                    difference != null || expected.getList(ERRORS_KEY).stream().anyMatch(Scalar.class::isInstance));
        } catch (InputException e) {
            return new GoldenCase(input.path(), actual, Finding.of(e), true);
        }
    }

    private static @Nullable Finding findErrorDifference(Mapping expected, List<GoldenError> actualErrors) {
        List<DocumentNode> expectedErrors = expected.getList(ERRORS_KEY);
        for (int index = 0; index < Math.max(expectedErrors.size(), actualErrors.size()); index++) {
            DocumentNode expectedError = index < expectedErrors.size()
                    ? expectedErrors.get(index)
                    : new Scalar("null", Scalar.Kind.NULL, expected.line());
            GoldenError actualError = index < actualErrors.size() ? actualErrors.get(index) : null;
            if (actualError == null || expectedError.isNull() || !actualError.matches(expectedError)) {
                return describeDifference(
                        expectedError,
                        actualError == null ? Scalar.NULL : actualError.toDocument(),
                        ERRORS_KEY + "[" + index + "]:");
            }
        }
        return null;
    }

    private static Output translateInput(
            FileTree source, FileInfo input, Set<String> excludedFiles, TranslationOptions options) {
        RepositoryLayout layout = options.layout();
        var files = new HashMap<String, byte[]>();
        String path = FileTree.joinPath(layout.servicesDirectory(), FileTree.getFileName(input.path()));
        for (FileInfo file : source.listFiles(layout.translatorsDirectory())) {
            if (!excludedFiles.contains(file.path()) && !file.link()) {
                files.put(file.path(), source.readBytes(file));
            }
        }
        files.put(path, files.getOrDefault(input.path(), new byte[0]));
        // The name sorts last, so an ArgoCD resource of the input takes precedence.
        files.put(FileTree.joinPath(layout.servicesDirectory(), "~argocd.yaml"), ARGO_CD_RESOURCE.getBytes(UTF_8));
        var blobs = new ConcurrentHashMap<String, byte[]>();
        var edits = new FileEdits(new MemoryTree(Map.of()), content -> {
            String hash = MemoryTree.computeHash(content);
            blobs.put(hash, content);
            return hash;
        });
        TranslationResult result = Translation.run(
                new SourceSnapshot(new MemoryTree(files), new SourceCommit("", ""), "", null, Map.of()),
                edits,
                new TranslationOptions(
                        options.platform(),
                        layout,
                        true,
                        options.maxDeletes(),
                        0,
                        options.resolveYangFiles(source),
                        options.schemaLoader()));
        var outputs = new LinkedHashMap<String, DocumentNode>();
        edits.getChanges().forEach((file, hash) -> {
            if (FileTree.containsPath(layout.outputDirectory(), file)) {
                outputs.put(
                        file.substring(layout.outputDirectory().length() + 1),
                        YamlReader.read(new String(requireNonNull(blobs.get(hash.orElseThrow())), UTF_8))
                                .getFirst());
            }
        });
        List<GoldenError> errors = result.problems().stream()
                .filter(problem -> problem.file().equals(path))
                .flatMap(problem -> problem.findings().stream().map(finding -> GoldenError.of(problem, finding)))
                .toList();
        return new Output(new Mapping(outputs, 0), errors);
    }

    /**
     * Returns the first difference, with its line in the expected file. Formatting, comments and key order are ignored.
     */
    private static @Nullable Finding findDifference(DocumentNode expected, DocumentNode actual, String path) {
        if (expected instanceof Mapping expectedMapping && actual instanceof Mapping actualMapping) {
            Set<String> keys = Sets.union(
                    expectedMapping.entries().keySet(), actualMapping.entries().keySet());
            return keys.stream()
                    .map(key -> findDifference(
                            expectedMapping
                                    .entries()
                                    .getOrDefault(key, new Scalar("null", Scalar.Kind.NULL, expectedMapping.line())),
                            actualMapping.entries().getOrDefault(key, Scalar.NULL),
                            path.isEmpty() ? key + ":" : path + (path.endsWith(":") ? " " : ".") + key))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        if (expected instanceof Sequence expectedSequence
                && actual instanceof Sequence actualSequence
                && expectedSequence.items().size() == actualSequence.items().size()) {
            return IntStream.range(0, expectedSequence.items().size())
                    .mapToObj(i -> findDifference(
                            expectedSequence.items().get(i),
                            actualSequence.items().get(i),
                            path + "[" + i + "]"))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        return Json.write(expected).equals(Json.write(actual)) ? null : describeDifference(expected, actual, path);
    }

    private static Finding describeDifference(DocumentNode expected, DocumentNode actual, String path) {
        return new Finding(
                expected.line(),
                MessageFormatter.toSingleLine(path + " expected " + formatTruncated(expected) + ", but got "
                        + formatTruncated(actual) + UPDATE_HINT));
    }

    private static String formatTruncated(DocumentNode node) {
        return node.isNull() ? "nothing" : Ascii.truncate(Json.write(node), 300, "...");
    }
}
