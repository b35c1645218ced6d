package dev.configtranslator.model.document;

import java.util.List;

/** A list of nodes. */
public record Sequence(List<DocumentNode> items, int line) implements DocumentNode {
    public static Sequence of(List<? extends DocumentNode> items) {
        return new Sequence(List.copyOf(items), 0);
    }
}
