package dev.configtranslator.model.error;

/** An invalid invocation or setting. A retry cannot succeed. */
public final class SettingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SettingException(String message) {
        super(message);
    }
}
