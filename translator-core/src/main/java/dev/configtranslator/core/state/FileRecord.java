package dev.configtranslator.core.state;

import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;

/** The hash of a source file at the last run, and the resources that it is known to contain. */
public record FileRecord(String hash, List<ResourceId> resources) {
    /**
     * Returns the hash to record for {@code file}. It includes the symlink flag and {@code role}, because both change
     * how the content is interpreted.
     */
    public static String computeHash(FileInfo file, RepositoryLayout.Role role) {
        return file.hash()
                + (file.link() ? " link" : "")
                + (role == RepositoryLayout.Role.RESOURCES ? "" : " translator");
    }

    Mapping toDocument() {
        return DocumentNodes.createMapping(
                "hash",
                hash,
                "resources",
                resources.isEmpty()
                        ? null
                        : resources.stream().map(ResourceId::text).toList());
    }

    static FileRecord of(Mapping document) {
        return new FileRecord(
                document.getText("hash"),
                DocumentNodes.getTextList(document, "resources").stream()
                        .map(ResourceId::new)
                        .toList());
    }
}
