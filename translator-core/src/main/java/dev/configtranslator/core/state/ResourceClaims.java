package dev.configtranslator.core.state;

import com.google.common.base.Strings;
import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The claims, allocations and children of a resource. Stored in the shared index, so that an allocation outlives the
 * instance that made it.
 *
 * @param specDigest identifies the resource after a rename
 */
public record ResourceClaims(
        String specDigest, List<Claim> claims, List<Allocation> allocations, List<Child> children) {
    public static final ResourceClaims EMPTY = new ResourceClaims("", List.of(), List.of(), List.of());

    /** The {@code value} allocated from {@code pool} for {@code field}. */
    public record Allocation(String field, String pool, String value) {}

    /**
     * A child resource, which a template rendered.
     *
     * @param translator the translator that rendered it
     * @param manifestKeys the keys of its own manifests, excluding those of its descendants
     * @param dependencies the dependencies of the child and its descendants
     */
    public record Child(
            ResourceId id,
            TranslatorId translator,
            String digest,
            List<String> manifestKeys,
            Set<Dependency> dependencies,
            ResourceClaims resourceClaims) {
        Mapping toDocument() {
            return DocumentNodes.createMapping(
                    "id",
                    id.text(),
                    "by",
                    translator.directory(),
                    "digest",
                    digest,
                    "outputs",
                    manifestKeys,
                    "reads",
                    Dependency.toSortedStrings(dependencies),
                    "has",
                    resourceClaims.toDocument());
        }

        static Child of(Mapping document) {
            return new Child(
                    new ResourceId(document.getText("id")),
                    new TranslatorId(document.getText("by")),
                    document.getText("digest"),
                    DocumentNodes.getTextList(document, "outputs"),
                    Dependency.readAll(document, "reads"),
                    ResourceClaims.of(document.getMapping("has")));
        }
    }

    /**
     * Returns the prefix of the keys of all rows of resource {@code id}, one for each translator that stores claims for
     * it.
     */
    public static String toRowKeyPrefix(ResourceId id) {
        return id.text() + " ";
    }

    public static String toRowKey(ResourceId id, TranslatorId translator) {
        return toRowKeyPrefix(id) + translator.directory();
    }

    public boolean isEmpty() {
        return claims.isEmpty() && children.isEmpty();
    }

    /** Returns all descendants in pre-order. */
    public List<Child> getDescendants() {
        var descendants = new ArrayList<Child>();
        for (Child child : children) {
            descendants.add(child);
            descendants.addAll(child.resourceClaims().getDescendants());
        }
        return descendants;
    }

    /** Returns the claims of the resource and its descendants, with the bandwidth claims summed per port. */
    public Set<Claim> getAllClaims() {
        var allClaims = new LinkedHashSet<Claim>();
        var bandwidthByPort = new LinkedHashMap<Claim.Port, Long>();
        Consumer<Claim> addClaim = claim -> {
            if (claim instanceof Claim.Bandwidth(Claim.Port port, long amount)) {
                bandwidthByPort.merge(port, amount, Long::sum);
            } else {
                allClaims.add(claim);
            }
        };
        claims.forEach(addClaim);
        getDescendants().forEach(child -> child.resourceClaims().claims().forEach(addClaim));
        bandwidthByPort.forEach((port, amount) -> allClaims.add(new Claim.Bandwidth(port, amount)));
        return allClaims;
    }

    /** Returns the union of this and {@code other}. If both claim bandwidth on one port, the larger amount is used. */
    public ResourceClaims mergeWith(ResourceClaims other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        var mergedClaims = new LinkedHashMap<Object, Claim>();
        Stream.concat(claims.stream(), other.claims.stream())
                .forEach(claim -> mergedClaims.merge(
                        claim instanceof Claim.Bandwidth bandwidth ? List.of(bandwidth.port()) : claim,
                        claim,
                        (left, right) -> left instanceof Claim.Bandwidth leftBandwidth
                                        && right instanceof Claim.Bandwidth rightBandwidth
                                        && rightBandwidth.amount() > leftBandwidth.amount()
                                ? right
                                : left));
        var allocationsByField = new LinkedHashMap<String, Allocation>();
        Stream.concat(allocations.stream(), other.allocations.stream())
                .forEach(allocation -> allocationsByField.putIfAbsent(allocation.field(), allocation));
        var childrenById = new LinkedHashMap<ResourceId, Child>();
        Stream.concat(children.stream(), other.children.stream())
                .forEach(child -> childrenById.merge(
                        child.id(),
                        child,
                        (left, right) -> new Child(
                                left.id(),
                                left.translator(),
                                left.digest(),
                                Stream.concat(left.manifestKeys().stream(), right.manifestKeys().stream())
                                        .distinct()
                                        .toList(),
                                left.dependencies(),
                                left.resourceClaims().mergeWith(right.resourceClaims()))));
        return new ResourceClaims(
                specDigest.isEmpty() ? other.specDigest : specDigest,
                List.copyOf(mergedClaims.values()),
                List.copyOf(allocationsByField.values()),
                List.copyOf(childrenById.values()));
    }

    Mapping toDocument() {
        return DocumentNodes.createMapping(
                "spec", Strings.emptyToNull(specDigest),
                "claims", encodeOrNull(claims, Claim::serialize),
                "allocations",
                        encodeOrNull(
                                allocations,
                                allocation -> DocumentNodes.createMapping(
                                        "field",
                                        allocation.field(),
                                        "pool",
                                        allocation.pool(),
                                        "value",
                                        allocation.value())),
                "children", encodeOrNull(children, Child::toDocument));
    }

    private static <T> @Nullable List<Object> encodeOrNull(List<T> items, Function<T, Object> encoder) {
        return items.isEmpty() ? null : items.stream().map(encoder).toList();
    }

    static ResourceClaims of(Mapping document) {
        return new ResourceClaims(
                document.getText("spec", ""),
                DocumentNodes.getTextList(document, "claims").stream()
                        .map(Claim::parse)
                        .toList(),
                document.getMappings("allocations").stream()
                        .map(allocation -> new Allocation(
                                allocation.getText("field"), allocation.getText("pool"), allocation.getText("value")))
                        .toList(),
                document.getMappings("children").stream().map(Child::of).toList());
    }
}
