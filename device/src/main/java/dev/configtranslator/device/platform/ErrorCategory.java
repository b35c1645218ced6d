package dev.configtranslator.device.platform;

/** What a device's error text proves about a failed request. */
public enum ErrorCategory {
    /** The request was not executed, because of a lock or a rate limit. */
    BUSY,
    /** The request was rejected, but may succeed if it is sent once more. */
    TRANSIENT,
    /** The request was rejected, and changed nothing. */
    REJECTED,
    /** The text proves nothing, so the protocol's status code decides. */
    UNKNOWN
}
