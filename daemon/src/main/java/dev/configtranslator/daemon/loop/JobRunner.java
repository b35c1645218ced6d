package dev.configtranslator.daemon.loop;

import com.google.common.collect.Comparators;
import dev.configtranslator.daemon.log.EventLog;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.retry.ExponentialBackoff;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs one job repeatedly on a dedicated thread. Triggers during a run are coalesced into one further run, and a failed
 * run does not stop the thread.
 */
public final class JobRunner {
    private static final Duration INITIAL_BACKOFF = Duration.ofSeconds(5);
    private static final Duration MAX_BACKOFF = Duration.ofMinutes(5);
    private static final int MAX_BACKOFF_INTERVALS = 10;
    private static final Duration WATCH_POLL_INTERVAL = Duration.ofSeconds(2);
    private static final int UNHEALTHY_FAILURE_THRESHOLD = 3;

    private final String name;
    private final Job job;
    private final Duration interval;
    private final EventLog log;
    private final MeterRegistry meterRegistry;
    private final InstantSource clock;
    private final Thread thread;
    private final Semaphore triggers = new Semaphore(1);
    private final AtomicLong lastSuccessEpochSeconds = new AtomicLong();
    private final AtomicInteger consecutiveFailures = new AtomicInteger();
    private volatile boolean stopping;
    private boolean watching;

    public JobRunner(
            String name, Job job, Duration interval, EventLog log, MeterRegistry meterRegistry, InstantSource clock) {
        this.name = name;
        this.job = job;
        this.interval = interval;
        this.log = log;
        this.meterRegistry = meterRegistry;
        this.clock = clock;
        // Virtual threads are not preempted, so a CPU-bound run on one could delay the job that renews the Leases.
        thread = Thread.ofPlatform().name(name).daemon().unstarted(this::runLoop);
        meterRegistry.gauge(
                "config_translator.last_success.timestamp.seconds", Tags.of("loop", name), lastSuccessEpochSeconds);
        meterRegistry.gauge("config_translator.consecutive_failures", Tags.of("loop", name), consecutiveFailures);
        List.of(true, false).forEach(this::getRunTimer);
    }

    public String getName() {
        return name;
    }

    /** Starts the thread. The first run begins immediately. */
    public void start() {
        thread.start();
    }

    public void triggerRun() {
        triggers.release();
    }

    public boolean isAlive() {
        return thread.isAlive();
    }

    public boolean isFailing() {
        return consecutiveFailures.get() > 0;
    }

    public boolean hasSucceeded() {
        return lastSuccessEpochSeconds.get() > 0;
    }

    /**
     * Returns whether the job can be assigned work: it has succeeded at least once, and has fewer than {@code
     * UNHEALTHY_FAILURE_THRESHOLD} consecutive failures.
     */
    public boolean isHealthy() {
        return hasSucceeded() && consecutiveFailures.get() < UNHEALTHY_FAILURE_THRESHOLD;
    }

    /** Asks the current run to end early and prevents further runs. */
    public void stop() {
        stopping = true;
        job.stop();
        triggerRun();
    }

    /** Returns whether the current run ended within {@code timeout}. */
    public boolean awaitStop(Duration timeout) throws InterruptedException {
        return thread.join(timeout);
    }

    private void runLoop() {
        try {
            int retryCount = 0;
            while (true) {
                Duration backoff = computeBackoff(
                        retryCount, interval, ThreadLocalRandom.current().nextDouble());
                // Unfinished work is retried before the interval elapses, but its backoff must not delay the next poll
                // of Git.
                Duration delay = consecutiveFailures.get() > 0 || (retryCount > 0 && backoff.compareTo(interval) < 0)
                        ? backoff
                        : interval;
                delay = watching ? Comparators.min(delay, WATCH_POLL_INTERVAL) : delay;
                delay = job.usesBackoff() ? delay : interval;
                boolean triggered = triggers.tryAcquire(delay.toMillis(), TimeUnit.MILLISECONDS);
                triggers.drainPermits();
                if (stopping) {
                    return;
                }
                retryCount = runOnce(triggered || retryCount > 0) ? 0 : retryCount + 1;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Returns a delay that doubles with {@code retryCount}, with jitter over its upper half so that instances do not
     * retry simultaneously.
     */
    static Duration computeBackoff(int retryCount, Duration interval, double jitter) {
        var backoff = new ExponentialBackoff(
                Comparators.min(interval, INITIAL_BACKOFF),
                Comparators.min(interval.multipliedBy(MAX_BACKOFF_INTERVALS), MAX_BACKOFF));
        return Duration.ofMillis((long) (backoff.getDelay(retryCount).toMillis() * (1 + jitter) / 2));
    }

    private boolean runOnce(boolean triggered) {
        Timer.Sample sample = Timer.start(meterRegistry);
        watching = false;
        try {
            Job.Outcome outcome = job.run(triggered);
            watching = outcome == Job.Outcome.WATCHING;
            if (outcome == Job.Outcome.WAITING) {
                return false;
            }
            lastSuccessEpochSeconds.set(clock.instant().getEpochSecond());
            consecutiveFailures.set(0);
            sample.stop(getRunTimer(true));
            return outcome != Job.Outcome.UNFINISHED;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            sample.stop(getRunTimer(false));
            log.error(
                    MessageFormatter.describeFailure(e),
                    "loop",
                    name,
                    "failures",
                    consecutiveFailures.incrementAndGet());
            return false;
        }
    }

    private Timer getRunTimer(boolean succeeded) {
        return meterRegistry.timer(
                "config_translator.runs", "loop", name, "outcome", succeeded ? "success" : "failure");
    }

    public void finishJob() {
        if (!isAlive()) {
            job.onShutdown();
        }
    }
}
