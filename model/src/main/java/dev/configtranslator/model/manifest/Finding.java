package dev.configtranslator.model.manifest;

import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.error.ReasonCode;
import org.jspecify.annotations.Nullable;

/** An error message with its line number. Line 0 means the whole file. */
public record Finding(int line, String message, @Nullable Reason reason) {
    public Finding(int line, String message) {
        this(line, message, Reason.UNCLASSIFIED);
    }

    public static Finding of(InputException failure) {
        return new Finding(failure.getLine(), failure.getMessage(), failure.getReason());
    }

    /** Whether this is the same error as {@code stored}, regardless of line and wording. */
    public boolean matchesStored(Finding stored) {
        return ReasonCodec.matchesStored(reason, stored.reason, stored.message);
    }

    /** Whether this reports a second definition of {@code id}. The reason is null only if release 0.1.0 stored it. */
    public boolean reportsDuplicateOf(ResourceId id) {
        return reason == null
                ? Format1TextCodec.reportsDuplicate(message, id.toString())
                : reason.hasCode(ReasonCode.DUPLICATE_RESOURCE)
                        && reason.relatedKeys().indexOf(id.toString()) == 0;
    }
}
