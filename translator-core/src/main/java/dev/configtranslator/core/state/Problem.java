package dev.configtranslator.core.state;

import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ReasonCodec;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The errors of one file or resource, stored until they are resolved.
 *
 * @param subject a file path or a resource ID
 * @param contentHash the hash or digest of the invalid content
 * @param firstCommit the source commit that introduced the problem
 */
public record Problem(
        Kind kind, String subject, String file, List<Finding> findings, String contentHash, String firstCommit) {
    public static final int MAX_FINDINGS = 100;

    /** By file and line. A deferred removal is last, because it is only the consequence of another problem. */
    public static final Comparator<Problem> REPORT_ORDER = Comparator.comparing(
                    (Problem problem) -> problem.kind() == Kind.REMOVAL_DEFERRED)
            .thenComparing(Problem::file)
            .thenComparingInt(problem -> problem.findings().getFirst().line())
            .thenComparing(Problem::getKey);

    /** The stable code of a problem, which also determines when it is evaluated again. */
    public enum Kind implements StoredEnum {
        /** A file is wholly or partly unreadable. */
        INVALID_FILE("bad_file"),
        /** A render failed. It is retried when the resource or one of its dependencies changes. */
        FAILED("failed"),
        /**
         * The resource is rejected for an external reason, such as a conflict, an exhausted Pool or a reference cycle.
         */
        BLOCKED("blocked"),
        /** A resource was deleted, but may have moved to an invalid file. */
        REMOVAL_DEFERRED("kept"),
        /** A Node or service was deleted, but is still in use. */
        IN_USE("in_use"),
        /** The mass-delete guard blocks a removal until it is confirmed. */
        AWAITING_CONFIRMATION("held");

        private final String storedName;

        Kind(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }

        public String getCode() {
            return storedName;
        }
    }

    public static String toFileKey(String path) {
        return "file:" + path;
    }

    public static String toResourceKey(ResourceId id) {
        return "resource:" + id.text();
    }

    public String getKey() {
        return kind == Kind.INVALID_FILE ? toFileKey(subject) : toResourceKey(new ResourceId(subject));
    }

    public String getCode() {
        return kind.getCode();
    }

    /** Returns whether this is the same problem as {@code previous}, ignoring the file and line of a resource. */
    public boolean isSameProblem(Problem previous) {
        // The message of a BLOCKED problem changes with unrelated commits, which must not fail because of it.
        return kind == previous.kind
                && contentHash.equals(previous.contentHash)
                && (kind == Kind.BLOCKED || hasSameFindings(previous));
    }

    public Problem withFirstCommit(String commit) {
        return new Problem(kind, subject, file, findings, contentHash, commit);
    }

    /** Formats {@code finding} as {@code file:line: message}. */
    public String formatFinding(Finding finding) {
        return MessageFormatter.toSingleLine(file + ":" + Math.max(1, finding.line()) + ": " + finding.message());
    }

    /** Whether both have the same reasons in the same order, regardless of lines and wording. */
    public boolean hasSameFindings(Problem stored) {
        return findings.size() == stored.findings.size()
                && IntStream.range(0, findings.size())
                        .allMatch(index -> findings.get(index).matchesStored(stored.findings.get(index)));
    }

    Mapping toDocument() {
        List<Mapping> findingDocuments = findings.stream()
                .map(finding -> ReasonCodec.addReason(
                        DocumentNodes.createMapping("line", finding.line(), "message", finding.message()),
                        finding.reason()))
                .toList();
        return DocumentNodes.createMapping(
                "kind",
                getCode(),
                "subject",
                subject,
                "file",
                file,
                "findings",
                findingDocuments,
                "basis",
                contentHash,
                "since",
                firstCommit);
    }

    static Problem of(Mapping document) {
        List<Finding> findings = document.getMappings("findings").stream()
                .map(finding -> new Finding(
                        finding.getInt("line", 0, Integer.MAX_VALUE),
                        finding.getText("message"),
                        ReasonCodec.readReason(finding)))
                .toList();
        return new Problem(
                document.getEnum("kind", Kind.class),
                document.getText("subject"),
                document.getText("file"),
                findings,
                document.getText("basis"),
                document.getText("since"));
    }
}
