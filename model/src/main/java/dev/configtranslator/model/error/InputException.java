package dev.configtranslator.model.error;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Invalid user input. It affects only the file or resource that contains it. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int line;
    private final transient Reason reason;

    public InputException(String message) {
        this(0, message);
    }

    public InputException(int line, String message) {
        this(line, message, Reason.UNCLASSIFIED);
    }

    public InputException(int line, String message, Reason reason) {
        super(message, null, false, false);
        this.line = line;
        this.reason = reason;
    }

    /** Returns a copy with the given reason. */
    public InputException withReason(ReasonCode code, @Nullable Object... relatedKeys) {
        return new InputException(line, getMessage(), Reason.of(code, relatedKeys));
    }

    public Reason getReason() {
        return reason;
    }

    /** Returns the 1-based line of the error, or 0 if unknown. */
    public int getLine() {
        return line;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
