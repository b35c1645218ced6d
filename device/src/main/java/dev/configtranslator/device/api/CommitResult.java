package dev.configtranslator.device.api;

/** The outcome of one transaction. */
public sealed interface CommitResult {
    /** The whole edit is applied. */
    record Committed() implements CommitResult {}

    /** The content of the edit was rejected, and nothing changed. A part of the edit may be accepted. */
    record Rejected(String message) implements CommitResult {}

    /** Nothing changed, for a reason that is independent of the edit. */
    record NotAttempted(DeviceException cause) implements CommitResult {}

    /** The edit may be applied, now or later. */
    record InDoubt(DeviceException cause) implements CommitResult {}

    /** Returns the outcome that the kind of {@code failure} proves. */
    static CommitResult of(DeviceException failure) {
        return switch (failure.getKind()) {
            case REJECTED, ABSENT -> new Rejected(failure.getMessage());
            case AUTHENTICATION, BUSY, SETUP -> new NotAttempted(failure);
            case UNREACHABLE, TLS, INDETERMINATE -> new InDoubt(failure);
        };
    }
}
