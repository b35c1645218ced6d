package dev.configtranslator.application.query.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.application.query.BlameQuery;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link BlameQuery.Leaf}, with the other claims split by whether they have the owner's value. */
public record BlameLeafJson(
        String path,
        @Nullable DocumentNode value,
        @JsonProperty("ours") boolean owned,
        @Nullable Claim owner,
        @JsonProperty("replaced") @Nullable DocumentNode replacedValue,
        @JsonProperty("overruled") List<Claim> overriddenClaims,
        @JsonProperty("sharedWith") List<Claim> equalClaims) {
    /** A value that a Config sets for the leaf. */
    public record Claim(
            String service,
            ResourceId serviceId,
            String config,
            @Nullable String file,
            int priority,
            DocumentNode value) {
        static Claim of(BlameQuery.Claim claim) {
            return new Claim(
                    claim.service().toString(),
                    claim.service(),
                    claim.config(),
                    claim.file(),
                    claim.priority(),
                    claim.value().toDoc());
        }
    }

    public static BlameLeafJson of(BlameQuery.Leaf leaf) {
        return new BlameLeafJson(
                leaf.path().toString(),
                leaf.actual() == null ? null : leaf.actual().toDoc(),
                leaf.owned(),
                leaf.owner() == null ? null : Claim.of(leaf.owner()),
                leaf.replacedValue() == null ? null : Json.read(leaf.replacedValue()),
                leaf.filterOtherClaims(false).map(Claim::of).toList(),
                leaf.filterOtherClaims(true).map(Claim::of).toList());
    }
}
