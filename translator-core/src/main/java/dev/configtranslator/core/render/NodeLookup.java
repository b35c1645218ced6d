package dev.configtranslator.core.render;

import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.state.NodeRecord;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Looks up the Nodes that are visible to a render. */
public interface NodeLookup {
    @Nullable
    NodeRecord find(String name);

    SortedMap<String, NodeRecord> getAll();

    /**
     * Returns the capacity of {@code port} in Mbit/s. Its Node must exist. Throws {@code InputException} if the
     * capacity is unknown.
     */
    long getBandwidth(Claim.Port port);
}
