package dev.configtranslator.daemon.web;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.configtranslator.application.query.RolloutSummary;
import dev.configtranslator.application.query.history.CommitOutcomeQuery;
import dev.configtranslator.application.query.history.TranslationCommit;
import dev.configtranslator.application.query.json.ConfigStatusJson;
import dev.configtranslator.application.query.json.SourceCommitJson;
import dev.configtranslator.application.query.json.StatusDetailsJson;
import dev.configtranslator.application.query.json.StatusSummaryJson;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.model.manifest.ResourceId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON that only the API returns. Its keys are a public format. */
final class ApiResponses {
    private ApiResponses() {}

    record Failure(String code, String message) {}

    /** Part of a list of {@code total} items. {@code itemsByKey} has one entry, whose key depends on the path. */
    record Page<T>(int total, int offset, @JsonAnyGetter Map<String, List<T>> itemsByKey) {}

    /** {@code refreshError} is null if the last refresh succeeded. */
    record Summary(
            String version,
            @JsonProperty("stale") @Nullable String refreshError,
            String branch,
            @Nullable String sourceCommit,
            Instant translatedAt,
            Counts services,
            @JsonProperty("routers") Counts devices,
            @JsonProperty("problems") int problemCount,
            @JsonProperty("paused") Map<String, String> pauseReasons,
            List<RolloutSummary> rollouts) {}

    record Counts(
            int total,
            @JsonProperty("state") Map<String, Integer> countsBySyncStatus,
            @JsonProperty("health") Map<String, Integer> countsByHealth) {}

    record ServiceRow(
            @JsonUnwrapped StatusSummaryJson summary,
            @JsonProperty("routers") List<String> deviceNames) {}

    record DeviceRow(@JsonUnwrapped StatusSummaryJson summary, String zone) {}

    /** {@code address} is null if the device's manifests are invalid. */
    record DeviceDetails(
            @JsonUnwrapped StatusDetailsJson details,
            @Nullable String address,
            @JsonProperty("services") long serviceCount,
            @JsonProperty("drift") List<ConfigStatusJson> driftedConfigs,
            List<Repair> repairs) {}

    record Repair(String path, Instant time) {}

    /** {@code text} is null if the file cannot be read, or if this process has no services repository. */
    record Source(String file, @Nullable String text) {}

    record ManifestFile(String path, String text) {}

    /** {@code complete} is true if every translator instance has translated {@code commit}. */
    record CommitOutcomes(
            @JsonUnwrapped Page<CommitOutcomeQuery.ServiceOutcome> page, String commit, boolean complete) {}

    record Runs(List<Run> runs) {}

    /** One commit of the device-configs branch. {@code sourceCommit} is null for a manual edit. */
    record Run(
            Instant time,
            String outputCommit,
            @Nullable String sourceCommit,
            String summary,
            List<SourceCommitJson> commits) {
        static Run of(TranslationCommit translation) {
            CommitMetadata metadata = translation.getMetadata();
            return new Run(
                    metadata.date(),
                    metadata.id(),
                    translation.findSourceCommitId(),
                    metadata.subject(),
                    translation.getSourceCommits().stream()
                            .map(SourceCommitJson::of)
                            .toList());
        }
    }

    record ProblemRow(
            ResourceId id,
            String code,
            String message,
            @JsonProperty("since") String sinceCommit) {
        static ProblemRow of(ResourceId id, Problem problem) {
            return new ProblemRow(
                    id,
                    problem.getCode(),
                    problem.formatFinding(problem.findings().getFirst()),
                    problem.firstCommit());
        }
    }
}
