package dev.configtranslator.core.admission;

import com.google.common.collect.Maps;
import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.claim.ClaimIndex;
import dev.configtranslator.core.render.ResourceWorkItem;
import dev.configtranslator.core.render.StoredClaims;
import dev.configtranslator.core.state.ResourceClaims;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The proposed change to a resource's claims.
 *
 * @param previousClaims the current claims, by {@link ClaimIndex} key
 * @param nextClaims the proposed claims, by {@link ClaimIndex} key
 */
public record ClaimDelta(ResourceWorkItem workItem, Map<String, Claim> previousClaims, Map<String, Claim> nextClaims) {
    public static ClaimDelta of(ResourceWorkItem workItem, ResourceClaims nextResourceClaims) {
        StoredClaims storedClaims = workItem.storedClaims();
        // A removal releases the claims of sibling instances too. If each instance waited for the other, a successor
        // could never acquire them.
        boolean isRemoved = workItem.isDeleted() && !storedClaims.ownClaims().isEmpty();
        return new ClaimDelta(
                workItem,
                storedClaims.getHeldClaims(workItem.id()),
                isRemoved ? Map.of() : storedClaims.mergeWithSiblingClaims(workItem.id(), nextResourceClaims));
    }

    /** Returns the new claims. A bandwidth claim whose amount changes is both acquired and released. */
    public Collection<Claim> getAcquiredClaims() {
        return Maps.filterEntries(nextClaims, entry -> !entry.getValue().equals(previousClaims.get(entry.getKey())))
                .values();
    }

    public Collection<Claim> getReleasedClaims() {
        return Maps.filterEntries(previousClaims, entry -> !entry.getValue().equals(nextClaims.get(entry.getKey())))
                .values();
    }

    /** Returns the signed change, in Mbit/s, of the resource's claim on the port of {@code bandwidth}. */
    long getBandwidthDelta(Claim.Bandwidth bandwidth) {
        String key = ClaimIndex.toKey(workItem.id(), bandwidth);
        return getBandwidthAmount(nextClaims.get(key)) - getBandwidthAmount(previousClaims.get(key));
    }

    private static long getBandwidthAmount(@Nullable Claim claim) {
        return claim instanceof Claim.Bandwidth bandwidth ? bandwidth.amount() : 0;
    }
}
