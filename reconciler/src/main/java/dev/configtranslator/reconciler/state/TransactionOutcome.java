package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.format.StoredEnum;
import org.jspecify.annotations.Nullable;

/** How a transaction ended. {@code message} is the error text of a rejected one, and otherwise null. */
public record TransactionOutcome(Status status, @Nullable String message) {
    public static final TransactionOutcome APPLIED = new TransactionOutcome(Status.APPLIED, null);
    public static final TransactionOutcome UNKNOWN = new TransactionOutcome(Status.UNKNOWN, null);

    /** The value of {@code results} in {@code log.json}, and of {@code outcome} in the history. */
    public enum Status implements StoredEnum {
        APPLIED("applied"),
        REJECTED("refused"),
        UNKNOWN("unknown");

        private final String storedName;

        Status(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
    }

    public static TransactionOutcome ofRejection(String message) {
        return new TransactionOutcome(Status.REJECTED, message);
    }
}
