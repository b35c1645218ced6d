package dev.configtranslator.application.query;

import dev.configtranslator.core.state.ResourceClaims;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.ArrayList;
import java.util.List;

/** A value allocated from a pool to {@code resource}, which is a service or one of its child resources. */
public record AllocationView(ResourceId resource, ResourceClaims.Allocation allocation) {
    public static List<AllocationView> collectAllocations(ResourceId service, ResourceClaims claims) {
        var allocations = new ArrayList<AllocationView>();
        claims.allocations().forEach(allocation -> allocations.add(new AllocationView(service, allocation)));
        claims.children().forEach(child -> allocations.addAll(collectAllocations(child.id(), child.resourceClaims())));
        return allocations;
    }
}
