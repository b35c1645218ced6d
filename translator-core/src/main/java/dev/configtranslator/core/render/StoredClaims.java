package dev.configtranslator.core.render;

import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.claim.ClaimIndex;
import dev.configtranslator.core.source.Resource;
import dev.configtranslator.core.source.ResourceDeclaration;
import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.core.state.ResourceRecord;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A resource's {@link ResourceClaims} rows in the shared index.
 *
 * @param rowKeys the keys of the rows that this instance may change, whose union is {@code ownClaims}
 * @param siblingClaims the claims that other instances store for the resource
 * @param translator the translator under which this instance stores a new row; null if it has no translator
 *     for the resource
 */
public record StoredClaims(
        List<String> rowKeys,
        ResourceClaims ownClaims,
        ResourceClaims siblingClaims,
        @Nullable TranslatorId translator,
        ClaimIndex index) {
    static StoredClaims of(
            ResourceId id,
            ResourceRecord record,
            ResourceDeclaration declaration,
            TranslatorState state,
            TranslatorRegistry translatorRegistry) {
        TranslatorId translator = declaration instanceof ResourceDeclaration.Present(Resource resource)
                ? translatorRegistry.findFirstTranslator(resource.manifest())
                : null;
        var rowKeys = new ArrayList<String>();
        ResourceClaims ownClaims = ResourceClaims.EMPTY;
        ResourceClaims siblingClaims = ResourceClaims.EMPTY;
        String keyPrefix = ResourceClaims.toRowKeyPrefix(id);
        for (var row : state.getResourceClaims().scan(keyPrefix).entrySet()) {
            var rowTranslator = new TranslatorId(row.getKey().substring(keyPrefix.length()));
            // The row of a translator that has moved passes to the instance that now translates the resource.
            if (!translatorRegistry.isSiblingTranslator(rowTranslator)
                    && (translator != null || rowTranslator.equals(record.claimsTranslator()))) {
                rowKeys.add(row.getKey());
                ownClaims = ownClaims.mergeWith(row.getValue());
            } else {
                siblingClaims = siblingClaims.mergeWith(row.getValue());
            }
        }
        return new StoredClaims(rowKeys, ownClaims, siblingClaims, translator, state.getClaimIndex());
    }

    /**
     * Returns the claims that {@code id} holds, by index key. A sibling's row can outlive its claims, which are
     * released by the first instance that removes the resource.
     */
    public Map<String, Claim> getHeldClaims(ResourceId id) {
        Map<String, Claim> claims = mergeWithSiblingClaims(id, ownClaims);
        if (!siblingClaims.isEmpty()) {
            claims.values().removeIf(claim -> !index.isHeldBy(id, claim));
        }
        return claims;
    }

    /** Returns the union of {@code resourceClaims} and {@code siblingClaims}, by index key. */
    public Map<String, Claim> mergeWithSiblingClaims(ResourceId id, ResourceClaims resourceClaims) {
        var claims = new LinkedHashMap<String, Claim>();
        resourceClaims
                .mergeWith(siblingClaims)
                .getAllClaims()
                .forEach(claim -> claims.put(ClaimIndex.toKey(id, claim), claim));
        return claims;
    }
}
