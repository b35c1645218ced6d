package dev.configtranslator.core.template;

import dev.configtranslator.model.error.Reason;

/** Thrown if a template does not compile, or fails to render for one resource. */
public final class TemplateException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient TemplateLocation location;
    private final String detail;
    private final transient Reason structuredReason;

    public TemplateException(TemplateLocation location, String detail) {
        this(location, detail, Reason.UNCLASSIFIED);
    }

    public TemplateException(TemplateLocation location, String detail, Reason structuredReason) {
        super(location + ": " + detail, null, false, false);
        this.location = location;
        this.detail = detail;
        this.structuredReason = structuredReason;
    }

    public TemplateLocation getLocation() {
        return location;
    }

    public String getDetail() {
        return detail;
    }

    public Reason getStructuredReason() {
        return structuredReason;
    }
}
