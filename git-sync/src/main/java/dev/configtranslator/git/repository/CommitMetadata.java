package dev.configtranslator.git.repository;

import com.google.common.base.Ascii;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.revwalk.FooterLine;
import org.eclipse.jgit.revwalk.RevCommit;
import org.jspecify.annotations.Nullable;

/** The metadata of a commit. Trailer names are in lower case. */
public record CommitMetadata(
        String id,
        String author,
        String committer,
        Instant date,
        String subject,
        List<String> parents,
        Map<String, String> trailers) {
    private static final int SHORT_HASH_LENGTH = 10;

    public static boolean isHash(String text) {
        return ObjectId.isId(text);
    }

    public static String abbreviateHash(String id) {
        return Ascii.truncate(id, SHORT_HASH_LENGTH, "");
    }

    static CommitMetadata of(RevCommit commit) {
        var trailers = new HashMap<String, String>();
        for (FooterLine line : commit.getFooterLines()) {
            trailers.put(Ascii.toLowerCase(line.getKey()), line.getValue().strip());
        }
        PersonIdent author = commit.getAuthorIdent();
        PersonIdent committer = commit.getCommitterIdent();
        String authorText = author == null ? "" : author.getName() + " <" + author.getEmailAddress() + ">";
        return new CommitMetadata(
                commit.name(),
                authorText,
                committer == null ? "" : committer.getName(),
                Instant.ofEpochSecond(commit.getCommitTime()),
                commit.getShortMessage(),
                Stream.of(commit.getParents()).map(RevCommit::name).toList(),
                trailers);
    }

    /**
     * Returns whether this program committed it with {@code trailer}. An amended or squashed commit keeps the trailer
     * but has a different committer.
     */
    public boolean isGeneratedWithTrailer(String trailer) {
        return committer.equals(PendingCommit.AUTHOR) && findTrailer(trailer) != null;
    }

    public @Nullable String findTrailer(String name) {
        return trailers.get(Ascii.toLowerCase(name));
    }
}
