package dev.configtranslator.model.manifest;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.UUID;

/** Identifies one transaction in the journal and the audit log. */
public record TransactionId(@JsonValue String text) implements Comparable<TransactionId> {
    public static TransactionId createRandom() {
        return new TransactionId(UUID.randomUUID().toString());
    }

    @Override
    public int compareTo(TransactionId other) {
        return text.compareTo(other.text);
    }

    /** Returns the stored form. */
    @Override
    public String toString() {
        return text;
    }
}
