package dev.configtranslator.reconciler.inventory;

import dev.configtranslator.model.yang.Schema;
import org.jspecify.annotations.Nullable;

/** Provides the schema of each device. */
@FunctionalInterface
public interface SchemaProvider {
    /** Returns the schema for {@link InventoryEntry#schemaSpecs}, or the default schema if they are null. */
    Schema getSchema(@Nullable String schemaSpecs);
}
