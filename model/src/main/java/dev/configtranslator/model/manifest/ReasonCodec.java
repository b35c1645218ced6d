package dev.configtranslator.model.manifest;

import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.Reason;
import org.jspecify.annotations.Nullable;

/** Stores a {@link Reason} in the optional fields {@code reason} and {@code relatedKeys}. */
public final class ReasonCodec {
    private static final String CODE_FIELD = "reason";
    private static final String KEYS_FIELD = "relatedKeys";

    private ReasonCodec() {}

    /** Returns null if {@code document} has no reason code, as in everything that release 0.1.0 stored. */
    public static @Nullable Reason readReason(Mapping document) {
        return document.get(CODE_FIELD) == null
                ? null
                : new Reason(document.getText(CODE_FIELD), DocumentNodes.getTextList(document, KEYS_FIELD));
    }

    public static Mapping addReason(Mapping document, @Nullable Reason reason) {
        if (reason == null) {
            return document;
        }
        Mapping withCode = document.withEntry(CODE_FIELD, reason.code());
        return reason.relatedKeys().isEmpty()
                ? withCode
                : withCode.withEntry(KEYS_FIELD, DocumentNodes.of(reason.relatedKeys()));
    }

    /**
     * Whether {@code actual} is the reason of a stored error or status. {@code storedMessage} is read only if {@code
     * storedReason} is null.
     */
    public static boolean matchesStored(@Nullable Reason actual, @Nullable Reason storedReason, String storedMessage) {
        return storedReason != null
                ? storedReason.equals(actual)
                : actual == null || Format1TextCodec.matchesReason(storedMessage, actual);
    }
}
