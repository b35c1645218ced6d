package dev.configtranslator.core.render;

import com.google.common.base.Splitter;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import java.util.List;
import java.util.Set;

/** Resolves {@code spec.dependsOn}, which every kind supports. */
final class DependsOnResolver {
    static final String FIELD = "dependsOn";

    private DependsOnResolver() {}

    /** Looks up each resource in {@code spec.dependsOn}, and returns {@code document} without that field. */
    static Mapping resolveDependencies(Mapping document, DependencyTracker dependencyTracker) {
        if (!(document.get("spec") instanceof Mapping spec) || !spec.entries().containsKey(FIELD)) {
            return document;
        }
        InputException firstError = null;
        for (DocumentNode item :
                spec.get(FIELD) == null ? List.<DocumentNode>of() : DocumentNodes.toItemList(spec.getRequired(FIELD))) {
            try {
                resolveItem(item, document.getText("kind"), dependencyTracker);
            } catch (InputException e) {

                // Continue with the remaining items, so that the run loads all of them in one iteration.
                firstError = firstError != null
                        ? firstError
                        : new InputException(item.line(), FIELD + ": " + e.getMessage(), e.getReason());
            }
        }
        if (firstError != null) {
            throw firstError;
        }
        return document.withEntry("spec", spec.withoutEntry(FIELD));
    }

    private static void resolveItem(DocumentNode item, String defaultKind, DependencyTracker dependencyTracker) {
        if (item instanceof Mapping fields) {
            fields.rejectUnknownKeys("an item", Set.of("kind", "namespace", "name"));
            dependencyTracker.getResource(
                    fields.getText("kind", defaultKind),
                    (fields.get("namespace") == null ? "" : fields.getText("namespace") + "/")
                            + fields.getText("name"));
        } else {
            List<String> parts = Splitter.on('/').limit(2).splitToList(item.asText("an item"));
            dependencyTracker.getResource(parts.size() == 1 ? defaultKind : parts.getFirst(), parts.getLast());
        }
    }
}
