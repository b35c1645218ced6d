package dev.configtranslator.model.yang;

import dev.configtranslator.model.yang.SchemaNode.Trait;
import java.util.Set;

/** The conventions by which a platform's modules express what YANG has no statement for. */
public interface SchemaRules {
    /**
     * Returns a file name fragment that distinguishes the schemas compiled with these rules from those of other rules.
     */
    String getCacheKey();

    /** Returns which of {@link Trait#SECRET} and {@link Trait#DELETES_PARENT} apply to {@code leaf}. */
    Set<Trait> inferTraits(LeafDefinition leaf);
}
