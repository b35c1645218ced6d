package dev.configtranslator.model.error;

/** A Git, disk or network failure. A retry may succeed. */
public final class EnvironmentException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public EnvironmentException(String message) {
        super(message);
    }

    public EnvironmentException(String context, Throwable cause) {
        super(context + ": " + MessageFormatter.describeRootCause(cause), cause);
    }
}
