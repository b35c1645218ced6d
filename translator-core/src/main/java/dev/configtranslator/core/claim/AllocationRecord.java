package dev.configtranslator.core.claim;

import com.google.common.collect.Lists;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Allocator} knows about one resource during a run.
 *
 * @param explicitClaims the identifier claims of its latest render, except those of {@code allocations}
 * @param releasedClaims its stored identifier claims that the latest render does not have
 * @param requests the requests of the latest render that have no value yet
 * @param canRelease whether the latest render, or the deletion, replaces its stored claims if it is accepted
 */
record AllocationRecord(
        List<Claim> explicitClaims,
        List<Claim> releasedClaims,
        List<AllocationRequest> requests,
        boolean canRelease,
        List<Allocation> allocations) {
    static final AllocationRecord EMPTY = new AllocationRecord(List.of(), List.of(), List.of(), false, List.of());

    /**
     * A provisional value for {@code request}.
     *
     * @param cursor the new position of the cursors of {@code scopes}; null if the value was not found by a cursor
     *     search
     * @param sequenceNumber orders the allocations of a run
     */
    record Allocation(
            AllocationRequest request,
            String value,
            boolean isPreviousValue,
            @Nullable BigInteger cursor,
            List<String> scopes,
            int sequenceNumber) {
        List<Claim> getClaims() {
            return request.toClaims(value);
        }

        private Mapping toDocument() {
            return DocumentNodes.createMapping(
                    "request",
                    request.toDocument(),
                    "value",
                    value,
                    "previous",
                    isPreviousValue,
                    "cursor",
                    cursor == null ? null : cursor.toString(),
                    "scopes",
                    scopes,
                    "sequence",
                    sequenceNumber);
        }

        private static Allocation of(Mapping document) {
            return new Allocation(
                    AllocationRequest.of(document.getMapping("request")),
                    document.getText("value"),
                    document.getBoolean("previous", false),
                    document.get("cursor") == null ? null : new BigInteger(document.getText("cursor")),
                    DocumentNodes.getTextList(document, "scopes"),
                    document.getInt("sequence", 0, Integer.MAX_VALUE));
        }
    }

    /** Returns a copy with {@code newAllocations} and no open request. */
    AllocationRecord withAllocations(List<Allocation> newAllocations) {
        return new AllocationRecord(explicitClaims, releasedClaims, List.of(), canRelease, newAllocations);
    }

    Mapping toDocument() {
        return DocumentNodes.createMapping(
                "explicit",
                Lists.transform(explicitClaims, Claim::serialize),
                "released",
                Lists.transform(releasedClaims, Claim::serialize),
                "requests",
                Lists.transform(requests, AllocationRequest::toDocument),
                "canRelease",
                canRelease,
                "allocations",
                Lists.transform(allocations, Allocation::toDocument));
    }

    static AllocationRecord of(Mapping document) {
        return new AllocationRecord(
                readClaims(document, "explicit"),
                readClaims(document, "released"),
                document.getMappings("requests").stream()
                        .map(AllocationRequest::of)
                        .toList(),
                document.getBoolean("canRelease", false),
                document.getMappings("allocations").stream().map(Allocation::of).toList());
    }

    private static List<Claim> readClaims(Mapping document, String key) {
        return DocumentNodes.getTextList(document, key).stream()
                .map(Claim::parse)
                .toList();
    }
}
