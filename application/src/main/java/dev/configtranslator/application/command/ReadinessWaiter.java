package dev.configtranslator.application.command;

import dev.configtranslator.application.query.history.CommitOutcomeQuery;
import dev.configtranslator.application.query.history.ServiceReadiness;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.device.session.SessionPool;
import dev.configtranslator.reconciler.health.HealthEvaluator;
import dev.configtranslator.reconciler.pipeline.ReconcileSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Waits until a service or device is applied and healthy.
 *
 * @param readsLiveHealth whether health is read from the devices instead of from their records
 */
public record ReadinessWaiter(GitFleetRepository repository, ReconcileSettings settings, boolean readsLiveHealth) {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

    /**
     * The number of recent translations that are searched for the tip of the services branch, which can only be in the
     * newest few.
     */
    private static final int TIP_SEARCH_DEPTH = 50;

    /** The last check. {@code readiness} is empty before the first translation. */
    public record Result(Optional<ServiceReadiness> readiness) {
        /** Returns the pending condition or the failure; empty if the service is ready. */
        public Optional<String> findBlockingMessage() {
            return readiness.isEmpty()
                    ? Optional.of("nothing is translated yet")
                    : Optional.ofNullable(readiness.get().message());
        }

        /** Returns whether further waiting cannot change the result. */
        public boolean isFinal() {
            return readiness
                    .filter(check -> check.message() == null || check.terminal())
                    .isPresent();
        }
    }

    /**
     * Polls until the result is final or {@code timeout} expires. {@code messageListener} receives each new pending
     * condition.
     */
    public Result waitUntilReady(
            String nameQuery, AwaitedCommit commit, Duration timeout, Consumer<String> messageListener)
            throws InterruptedException {
        InstantSource clock = settings.execution().clock();
        String commitHash = commit.resolveHash();
        boolean followsBranch = commit instanceof AwaitedCommit.BranchTip;
        int searchDepth = followsBranch ? TIP_SEARCH_DEPTH : CommitOutcomeQuery.SEARCH_DEPTH;
        Instant deadline = clock.instant().plus(timeout);
        Optional<String> lastMessage = Optional.empty();
        for (boolean isFirstPoll = true; ; isFirstPoll = false) {
            Result result = checkReadiness(
                    nameQuery,
                    commitHash,
                    followsBranch && (isFirstPoll || commit.resolveHash().equals(commitHash)),
                    searchDepth);
            if (result.isFinal() || clock.instant().isAfter(deadline)) {
                return result;
            }
            if (!result.findBlockingMessage().equals(lastMessage)) {
                lastMessage = result.findBlockingMessage();
                lastMessage.ifPresent(messageListener);
            }
            settings.execution().sleeper().accept(POLL_INTERVAL);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    private Result checkReadiness(String nameQuery, String commitHash, boolean isTip, int searchDepth) {
        try (var sessions = new SessionPool(settings.connector())) {
            Optional<HealthEvaluator> evaluator = readsLiveHealth
                    ? Optional.of(
                            new HealthEvaluator(sessions, settings.execution().clock()))
                    : Optional.empty();
            // The device-configs branch does not exist before the first translation.
            return new Result(repository
                    .fetchVersion()
                    .map(_ -> repository.withFleetSnapshot(fleet -> ServiceReadiness.checkReadiness(
                            repository, fleet, nameQuery, commitHash, isTip, searchDepth, evaluator))));
        }
    }
}
