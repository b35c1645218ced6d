package dev.configtranslator.cli.print;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Strings;
import org.jspecify.annotations.Nullable;

/** The JSON of a {@link Diagnostic}. */
public record DiagnosticJson(
        String severity,
        String code,
        String file,
        int line,
        String message,
        @JsonProperty("since") @Nullable String sinceCommit) {
    public static DiagnosticJson of(Diagnostic diagnostic) {
        return new DiagnosticJson(
                diagnostic.getSeverity(),
                diagnostic.code(),
                diagnostic.file(),
                diagnostic.line(),
                diagnostic.message(),
                Strings.emptyToNull(diagnostic.sinceCommit()));
    }
}
