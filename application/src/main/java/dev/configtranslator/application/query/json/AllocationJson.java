package dev.configtranslator.application.query.json;

import dev.configtranslator.application.query.AllocationView;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Scalar;

/** A value allocated from a pool. {@code value} is a JSON number if it is an integer, and otherwise a string. */
public record AllocationJson(String resource, String field, DocumentNode value, String pool) {
    public static AllocationJson of(AllocationView view) {
        return new AllocationJson(
                view.resource().toString(),
                view.allocation().field(),
                Scalar.parsePlain(view.allocation().value(), 0),
                view.allocation().pool());
    }
}
