package dev.configtranslator.core.state;

import com.google.common.collect.Sets;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.TranslatorId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stored state of one resource.
 *
 * @param digest the digest of the document that was last rendered, successfully or not
 * @param stale whether it was unreadable or deleted in the last run that processed it, and so may have missed a change
 * @param claimsTranslator the translator under which the shared index stores its {@link ResourceClaims};
 *     null if it has none
 * @param dependencies the dependencies of its manifests
 * @param failedDependencies the dependencies of the latest render, if that was not accepted
 * @param recentCommits the latest source commits that changed its manifests, newest first
 */
public record ResourceRecord(
        String file,
        String digest,
        boolean stale,
        List<ManifestRef> manifestRefs,
        @Nullable TranslatorId claimsTranslator,
        Set<Dependency> dependencies,
        Set<Dependency> failedDependencies,
        List<SourceCommit> recentCommits) {
    public static final ResourceRecord NONE =
            new ResourceRecord("", "", false, List.of(), null, Set.of(), Set.of(), List.of());

    private static final int MAX_RECENT_COMMITS = 5;

    public ResourceRecord withSource(String newFile, String newDigest) {
        return new ResourceRecord(
                newFile,
                newDigest,
                false,
                manifestRefs,
                claimsTranslator,
                dependencies,
                failedDependencies,
                recentCommits);
    }

    public ResourceRecord markStale() {
        return new ResourceRecord(
                file, digest, true, manifestRefs, claimsTranslator, dependencies, failedDependencies, recentCommits);
    }

    public ResourceRecord withDependencies(Set<Dependency> newDependencies, Set<Dependency> newFailedDependencies) {
        return new ResourceRecord(
                file,
                digest,
                stale,
                manifestRefs,
                claimsTranslator,
                newDependencies,
                newFailedDependencies,
                recentCommits);
    }

    public ResourceRecord withManifestsAndClaims(
            List<ManifestRef> newManifestRefs, @Nullable TranslatorId newClaimsTranslator) {
        return new ResourceRecord(
                file,
                digest,
                stale,
                newManifestRefs,
                newClaimsTranslator,
                dependencies,
                failedDependencies,
                recentCommits);
    }

    public ResourceRecord withRecentCommit(SourceCommit commit) {
        List<SourceCommit> newRecentCommits = Stream.concat(Stream.of(commit), recentCommits.stream())
                .distinct()
                .limit(MAX_RECENT_COMMITS)
                .toList();
        return new ResourceRecord(
                file,
                digest,
                stale,
                manifestRefs,
                claimsTranslator,
                dependencies,
                failedDependencies,
                newRecentCommits);
    }

    /** Returns whether the resource has manifests or claims. */
    public boolean isLive() {
        return !manifestRefs.isEmpty() || claimsTranslator != null;
    }

    public Set<Dependency> getAllDependencies() {
        return Sets.union(dependencies, failedDependencies);
    }

    Mapping toDocument() {
        return DocumentNodes.createMapping(
                "file",
                file,
                "digest",
                digest,
                "stale",
                stale ? true : null,
                "outputs",
                manifestRefs.stream().map(ManifestRef::toDocument).toList(),
                "footprint",
                claimsTranslator == null ? null : claimsTranslator.directory(),
                "reads",
                Dependency.toSortedStrings(dependencies),
                "tried",
                failedDependencies.isEmpty() ? null : Dependency.toSortedStrings(failedDependencies),
                "updates",
                recentCommits.stream()
                        .map(commit -> DocumentNodes.createMapping("commit", commit.id(), "date", commit.date()))
                        .toList());
    }

    static ResourceRecord of(Mapping document) {
        return new ResourceRecord(
                document.getText("file"),
                document.getText("digest"),
                document.getBoolean("stale", false),
                document.getMappings("outputs").stream().map(ManifestRef::of).toList(),
                document.get("footprint") == null ? null : new TranslatorId(document.getText("footprint")),
                Dependency.readAll(document, "reads"),
                Dependency.readAll(document, "tried"),
                document.getMappings("updates").stream()
                        .map(commit -> new SourceCommit(commit.getText("commit"), commit.getText("date")))
                        .toList());
    }
}
