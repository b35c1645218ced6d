package dev.configtranslator.core.template;

import dev.configtranslator.model.document.DocumentNode;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The documents that one template rendered.
 *
 * @param locations maps a line number in {@code documents} to the template line that produced it
 */
public record TemplateOutput(List<DocumentNode> documents, IntFunction<TemplateLocation> locations) {}
