package dev.configtranslator.reconciler.plan;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.yang.LeafValue;
import org.jspecify.annotations.Nullable;

/**
 * One leaf or entry that a transaction changes. A null value means absent.
 *
 * @param unmanaged whether {@code before} is unmanaged configuration
 */
public record LeafDiff(
        DataPath path, @Nullable LeafValue before, @Nullable LeafValue after, boolean unmanaged) {}
