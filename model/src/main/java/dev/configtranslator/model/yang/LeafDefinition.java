package dev.configtranslator.model.yang;

import java.util.List;
import java.util.Optional;

/**
 * What a YANG module says about one leaf.
 *
 * @param description empty if the leaf has none
 * @param typeNames the name of its type, followed by the names of all base types
 */
public record LeafDefinition(
        String module, String name, Optional<String> description, List<String> typeNames, LeafType type) {}
