package dev.configtranslator.model.yang;

import java.util.Set;

/** Marks the leaves named "password" as secret, and those with a description as deleting their parent. */
public record TestSchemaRules(String platformName) implements SchemaRules {
    @Override
    public String getCacheKey() {
        return platformName;
    }

    @Override
    public Set<SchemaNode.Trait> inferTraits(LeafDefinition leaf) {
        return leaf.name().equals("password")
                ? Set.of(SchemaNode.Trait.SECRET)
                : leaf.description().isPresent() ? Set.of(SchemaNode.Trait.DELETES_PARENT) : Set.of();
    }
}
