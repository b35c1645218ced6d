package dev.configtranslator.core.source;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A parsed file of a resource directory.
 *
 * @param tokens the tokens of an ignored file that appears to contain resources; otherwise empty
 */
public record ResourceFile(Status status, List<Resource> resources, List<Finding> findings, Set<String> tokens) {
    private static final Pattern RESOURCE_FILE_NAME = Pattern.compile("(?i).*\\.(ya?ml|json)", Pattern.DOTALL);
    private static final Pattern DOCUMENTATION_FILE_NAME = Pattern.compile("(?i).*\\.(md|rst|adoc)", Pattern.DOTALL);

    private static final CharMatcher TOKEN_SEPARATOR = CharMatcher.whitespace().or(CharMatcher.anyOf("\"':,{}[]"));

    /** Only a READABLE file proves that it does not contain a resource. */
    public enum Status {
        READABLE,
        UNREADABLE,
        EMPTY,
        /** Hidden, or without a YAML or JSON extension. */
        IGNORED
    }

    public static ResourceFile read(FileTree source, FileInfo file) {
        String path = file.path();
        boolean isHidden = path.startsWith(".") || path.contains("/.");
        boolean isIgnored = isHidden
                || (file.link()
                        ? DOCUMENTATION_FILE_NAME.matcher(path).matches()
                        : !RESOURCE_FILE_NAME.matcher(path).matches());
        try {
            String text = source.readText(file);
            if (isIgnored) {
                boolean resemblesResource =
                        !DOCUMENTATION_FILE_NAME.matcher(path).matches()
                                && text.contains("apiVersion")
                                && text.contains("metadata");
                return new ResourceFile(
                        Status.IGNORED,
                        List.of(),
                        List.of(),
                        resemblesResource
                                ? Set.copyOf(Splitter.on(TOKEN_SEPARATOR).splitToList(text))
                                : Set.of());
            }
            List<DocumentNode> documents = parseDocuments(path, text);
            var resources = new ArrayList<Resource>();
            var findings = new ArrayList<Finding>();
            for (DocumentNode document : documents) {
                try {
                    resources.add(Resource.of(document, path));
                } catch (InputException e) {
                    findings.add(Finding.of(e));
                }
            }
            return new ResourceFile(
                    documents.isEmpty() ? Status.EMPTY : Status.READABLE, resources, findings, Set.of());
        } catch (InputException e) {
            return new ResourceFile(
                    isIgnored ? Status.IGNORED : Status.UNREADABLE,
                    List.of(),
                    isIgnored ? List.of() : List.of(Finding.of(e)),
                    Set.of());
        }
    }

    /** Parses {@code text} as JSON if {@code path} ends in .json, otherwise as YAML. */
    public static List<DocumentNode> parseDocuments(String path, String text) {
        return Ascii.toLowerCase(path).endsWith(".json") ? Json.readFile(text) : YamlReader.read(text);
    }
}
