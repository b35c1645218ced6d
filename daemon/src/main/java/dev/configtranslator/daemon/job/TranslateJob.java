package dev.configtranslator.daemon.job;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.application.command.RepositoryTranslator;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.state.Problem;
import dev.configtranslator.daemon.log.EventLog;
import dev.configtranslator.daemon.loop.Job;
import dev.configtranslator.daemon.loop.ShardAssignment;
import dev.configtranslator.git.repository.Snapshot;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Translates when triggered, and when polling detects a new tip of the services branch. */
public final class TranslateJob implements Job {
    public static final String NAME = "translate";
    /**
     * Polling checks only the services repository, so a reset of the device-configs branch is detected at this
     * interval.
     */
    private static final Duration FULL_CHECK_INTERVAL = Duration.ofMinutes(10);

    private static final int MAX_LOGGED_FINDINGS = 100;

    private final RepositoryTranslator translator;
    private final TranslationOptions options;
    private final ShardAssignment shardAssignment;
    private final Listener listener;
    private final EventLog log;
    private final InstantSource clock;
    private final AtomicInteger heldServiceGauge;
    private final Map<Problem.Kind, AtomicInteger> problemGauges = new EnumMap<>(Problem.Kind.class);
    private String lastSourceCommit = "";
    private String lastOutputCommit = "";
    private Set<Problem> loggedProblems = Set.of();
    private Instant nextFullCheckTime = Instant.MIN;

    /** Receives the results of a {@link TranslateJob}. */
    public interface Listener {
        /**
         * Called for a new tip of the device-configs branch, whichever process pushed it. {@code source} is at least as
         * new as the commit that the tip was translated from.
         */
        void onNewOutput(Snapshot source, boolean pushedByThisProcess);
    }

    public TranslateJob(
            RepositoryTranslator translator,
            TranslationOptions options,
            ShardAssignment shardAssignment,
            Listener listener,
            EventLog log,
            MeterRegistry meterRegistry,
            InstantSource clock) {
        this.clock = clock;
        this.translator = translator;
        this.options = options;
        this.shardAssignment = shardAssignment;
        this.listener = listener;

        this.log = log;
        heldServiceGauge = requireNonNull(meterRegistry.gauge("config_translator.held_services", new AtomicInteger()));
        for (Problem.Kind kind : Problem.Kind.values()) {
            problemGauges.put(
                    kind,
                    requireNonNull(meterRegistry.gauge(
                            "config_translator.problems", Tags.of("code", kind.getCode()), new AtomicInteger())));
        }
    }

    @Override
    public Outcome run(boolean triggered) {
        if (!triggered
                && clock.instant().isBefore(nextFullCheckTime)
                && translator.fetchSourceTip().equals(lastSourceCommit)) {
            return Outcome.DONE;
        }
        try (ShardAssignment.ShardScope shardScope = shardAssignment.openScope()) {
            shardScope.reportShards(Set.of(options.layout().stateDirectory()));
            if (shardScope.holdsShard(options.layout().stateDirectory())) {
                RepositoryTranslator.Report report = translator.run(options);
                publishReport(report);
                recordTips(report.source(), report.after(), report.wasPushed());
            } else {
                runAsStandby();
            }
        }
        nextFullCheckTime = clock.instant().plus(FULL_CHECK_INTERVAL);
        translator.compactCaches();
        return Outcome.DONE;
    }

    /**
     * A standby replica keeps its cache and schema up to date, and resets its gauges so that only the translating
     * replica raises alerts.
     */
    private void runAsStandby() {
        RepositoryTranslator.FetchedBranches tips = translator.fetchWithoutTranslating();
        recordTips(tips.source().tip(), tips.output().tip(), false);
        loggedProblems = Set.of();
        heldServiceGauge.set(0);
        problemGauges.values().forEach(gauge -> gauge.set(0));
    }

    private void recordTips(Snapshot sourceTip, Snapshot outputTip, boolean pushedByThisProcess) {
        if (!outputTip.getId().equals(lastOutputCommit)) {
            listener.onNewOutput(sourceTip, pushedByThisProcess);
        }
        lastSourceCommit = sourceTip.getId();
        lastOutputCommit = outputTip.getId();
    }

    private void publishReport(RepositoryTranslator.Report report) {
        TranslationResult result = report.result();
        if (report.wasPushed() || lastSourceCommit.isEmpty()) {
            log.info(
                    report.wasPushed() ? "translated: " + result.formatSummary() : "already translated",
                    "source",
                    result.commit(),
                    "output",
                    report.after().getId());
        }
        result.problems().stream()
                .filter(problem ->
                        problem.kind() != Problem.Kind.AWAITING_CONFIRMATION && !loggedProblems.contains(problem))
                .limit(MAX_LOGGED_FINDINGS)
                .forEach(problem -> problem.findings()
                        .forEach(finding -> log.error(
                                problem.formatFinding(finding),
                                "code",
                                problem.getCode(),
                                "since",
                                problem.firstCommit())));
        result.notes().stream().limit(MAX_LOGGED_FINDINGS).forEach(log::warning);
        loggedProblems = Set.copyOf(result.problems());
        if (heldServiceGauge.getAndSet(result.heldCount()) != result.heldCount() && result.heldCount() > 0) {
            log.error(
                    RepositoryTranslator.formatMassDeleteMessage(result),
                    "code",
                    Problem.Kind.AWAITING_CONFIRMATION.getCode());
        }
        problemGauges.forEach((kind, gauge) -> gauge.set((int) result.problems().stream()
                .filter(problem -> problem.kind() == kind)
                .count()));
    }
}
