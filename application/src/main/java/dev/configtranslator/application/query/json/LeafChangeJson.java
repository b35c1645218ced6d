package dev.configtranslator.application.query.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.reconciler.state.TransactionRecord;
import org.jspecify.annotations.Nullable;

/** One changed leaf. A null value means absent. */
public record LeafChangeJson(
        String path,
        @JsonProperty("old") @Nullable DocumentNode before,
        @JsonProperty("new") @Nullable DocumentNode after) {
    public static LeafChangeJson of(TransactionRecord.Leaf leaf) {
        return new LeafChangeJson(leaf.path(), leaf.before(), leaf.after());
    }
}
