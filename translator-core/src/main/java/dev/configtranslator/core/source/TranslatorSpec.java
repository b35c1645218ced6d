package dev.configtranslator.core.source;

import com.google.common.collect.Sets;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.NameValidator;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.List;
import java.util.Set;

/**
 * A parsed translator.yaml.
 *
 * @param file its path
 * @param templateNames its main templates, as written in {@code spec.files}
 * @param definition its spec, with the spec schema inlined as JSON text
 */
public record TranslatorSpec(
        String file,
        String group,
        String version,
        String kind,
        List<String> templateNames,
        TranslatorRules rules,
        Mapping definition) {
    private static final Set<String> FIELDS = Sets.union(Set.of("for", "files", "tests"), TranslatorRules.SECTIONS);

    public static boolean isSpecFile(String path) {
        String name = FileTree.getFileName(path);
        return name.equals("translator.yaml") || name.equals("translator.yml");
    }

    /** Returns the {@code spec} mapping of {@code file}. */
    public static Mapping readDefinition(FileTree source, FileInfo file) {
        List<DocumentNode> documents = YamlReader.read(source.readText(file));
        if (documents.size() != 1) {
            throw new InputException(
                    "must contain one document, with spec.for and spec.files, but contains " + documents.size());
        }
        return documents
                .getFirst()
                .asMapping("the document")
                .getRequired("spec")
                .asMapping("spec");
    }

    public static TranslatorSpec of(String file, Mapping spec) {
        spec.rejectUnknownKeys("spec", FIELDS);
        Mapping servedType = spec.getRequired("for").asMapping("for");
        servedType.rejectUnknownKeys("for", Set.of("group", "version", "kind"));
        spec.getRequired("files");
        if (spec.get("tests") != null) {
            NameValidator.getValidName(spec, "tests");
        }
        return new TranslatorSpec(
                file,
                servedType.getText("group"),
                servedType.getText("version"),
                servedType.getText("kind"),
                DocumentNodes.getTextList(spec, "files"),
                TranslatorRules.of(spec),
                spec);
    }

    /** Parses only {@code spec.for}, the only field of a sibling instance's translator that is used. */
    public static TranslatorSpec ofSibling(String file, Mapping spec) {
        return of(file, DocumentNodes.createMapping("for", spec.getRequired("for"), "files", List.of()));
    }

    public TranslatorId getId() {
        return new TranslatorId(FileTree.getParentPath(file));
    }

    /** Returns the directory of the translator's golden test cases. */
    public String getTestsDirectory() {
        return FileTree.joinPath(getId().directory(), definition.getText("tests", "tests"));
    }

    /** Returns the served kind with its API version, as {@code Kind (group/version)}. */
    public String getServedType() {
        return kind + " (" + group + "/" + version + ")";
    }

    public static String getType(Manifest resource) {
        return resource.kind() + " (" + resource.group() + "/" + resource.version() + ")";
    }
}
