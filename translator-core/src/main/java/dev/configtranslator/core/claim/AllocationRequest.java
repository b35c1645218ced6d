package dev.configtranslator.core.claim;

import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request for a pool value for one field.
 *
 * @param devices the devices on which the value is claimed; only {@link Claim#ALL_DEVICES} for the whole fleet
 * @param previousAllocation the field's previous value, which is kept if it is free on {@code devices}; may be null
 * @param previousValues the values that the resource previously claimed under the name {@code pool}, each of which may
 *     be kept if the pool contains it
 */
public record AllocationRequest(
        FieldRef fieldRef,
        String pool,
        List<String> devices,
        @Nullable String previousAllocation,
        List<String> previousValues) {
    /** A field of a resource, or of one of its children. */
    public record FieldRef(ResourceId resourceId, String field) {}

    public List<Claim> toClaims(String value) {
        return Claim.createIds(pool, value, devices);
    }

    /**
     * Returns the devices whose cursors this request uses: its own for a per-device {@code valuePool}, otherwise all.
     */
    List<String> getScopes(Pool valuePool) {
        return valuePool.perDevice() ? devices : List.of(Claim.ALL_DEVICES);
    }

    Mapping toDocument() {
        return DocumentNodes.createMapping(
                "resource",
                fieldRef.resourceId().text(),
                "field",
                fieldRef.field(),
                "pool",
                pool,
                "devices",
                devices,
                "previousAllocation",
                previousAllocation,
                "previousValues",
                previousValues);
    }

    static AllocationRequest of(Mapping document) {
        return new AllocationRequest(
                new FieldRef(new ResourceId(document.getText("resource")), document.getText("field")),
                document.getText("pool"),
                DocumentNodes.getTextList(document, "devices"),
                document.get("previousAllocation") == null ? null : document.getText("previousAllocation"),
                DocumentNodes.getTextList(document, "previousValues"));
    }
}
