package dev.configtranslator.core.golden;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.core.state.Problem;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.error.Reason;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.Format1TextCodec;
import dev.configtranslator.model.manifest.ReasonCodec;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An error in the output of a golden test. It is identified by its resource and reason; the message is only for the
 * reader.
 *
 * @param resource null for an error of the input file
 */
record GoldenError(@Nullable ResourceId resource, Reason reason, String message) {
    private static final Pattern TEMPLATE_LINE = Pattern.compile(":\\d+\\)$");

    /** Omits the template line from the message, which an unrelated edit would make stale. */
    static GoldenError of(Problem problem, Finding finding) {
        return new GoldenError(
                problem.kind() == Problem.Kind.INVALID_FILE ? null : new ResourceId(problem.subject()),
                requireNonNull(finding.reason()),
                TEMPLATE_LINE.matcher(finding.message()).replaceFirst(")"));
    }

    Mapping toDocument() {
        return ReasonCodec.addReason(
                        DocumentNodes.createMapping("resource", resource == null ? null : resource.toString()), reason)
                .withEntry("message", message);
    }

    /**
     * {@code expected} is an item of {@code errors} in an expected file: a mapping, or only the message if release
     * 0.1.0 wrote it.
     */
    boolean matches(DocumentNode expected) {
        return switch (expected) {
            case Scalar text -> Format1TextCodec.matchesExpectedError(text.text(), resource, reason);
            case Mapping error ->
                error.getText("resource", "").equals(Objects.toString(resource, ""))
                        && reason.equals(ReasonCodec.readReason(error));
            case Sequence _ -> false;
        };
    }
}
