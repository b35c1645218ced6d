package dev.configtranslator.application.query.json;

import dev.configtranslator.application.store.SourceCommitRecord;
import java.time.Instant;

/** A commit of the services repository. */
public record SourceCommitJson(String commit, String author, Instant date, String subject) {
    public static SourceCommitJson of(SourceCommitRecord commit) {
        return new SourceCommitJson(commit.id(), commit.author(), commit.date(), commit.subject());
    }
}
