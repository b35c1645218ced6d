package dev.configtranslator.daemon.run;

import com.github.benmanes.caffeine.cache.Cache;
import com.google.common.net.HostAndPort;
import dev.configtranslator.daemon.http.DaemonHttpServer;
import dev.configtranslator.daemon.http.RouteProvider;
import dev.configtranslator.daemon.http.WebhookHandler;
import dev.configtranslator.daemon.log.EventLog;
import dev.configtranslator.daemon.loop.Job;
import dev.configtranslator.daemon.loop.JobRunner;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.cache.CaffeineCacheMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs the job runners and the HTTP server that reports their status. */
public final class Daemon {
    /**
     * Shorter than the default Kubernetes grace period of 30 s. An aborted run loses no data, because only a completed
     * push takes effect.
     */
    public static final Duration SHUTDOWN_GRACE_PERIOD = Duration.ofSeconds(20);

    private final EventLog log;
    private final InstantSource clock;
    private final PrometheusMeterRegistry meterRegistry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final List<JobRunner> runners = new ArrayList<>();

    public Daemon(EventLog log, InstantSource clock) {
        this.clock = clock;
        this.log = log;
        new JvmMemoryMetrics().bindTo(meterRegistry);
        new FileDescriptorMetrics().bindTo(meterRegistry);
    }

    public EventLog getLog() {
        return log;
    }

    public InstantSource getClock() {
        return clock;
    }

    public MeterRegistry getMeterRegistry() {
        return meterRegistry;
    }

    /** Publishes the size, hits, misses and evictions of {@code cache}, with the tag {@code cache=name}. */
    public void registerCacheMetrics(String name, Cache<?, ?> cache) {
        CaffeineCacheMetrics.monitor(meterRegistry, cache, name);
    }

    public boolean hasFailures() {
        return runners.stream().anyMatch(JobRunner::isFailing);
    }

    public JobRunner addJob(String name, Job job, Duration interval) {
        runners.add(new JobRunner(name, job, interval, log, meterRegistry, clock));
        return runners.getLast();
    }

    public JobRunner getRunner(String name) {
        return runners.stream()
                .filter(runner -> runner.getName().equals(name))
                .findAny()
                .orElseThrow();
    }

    /**
     * Runs until this thread is interrupted, and then waits up to {@code SHUTDOWN_GRACE_PERIOD} for the current runs to
     * finish.
     */
    public void run(HostAndPort listenAddress, @Nullable WebhookHandler webhook, RouteProvider routeProvider)
            throws InterruptedException {
        BooleanSupplier livenessCheck = () -> runners.stream().allMatch(JobRunner::isAlive);
        try (var httpServer = new DaemonHttpServer(
                listenAddress,
                livenessCheck,
                () -> runners.stream().allMatch(JobRunner::hasSucceeded),
                meterRegistry,
                webhook,
                routeProvider)) {
            runners.forEach(JobRunner::start);
            HostAndPort address = HostAndPort.fromParts(listenAddress.getHost(), httpServer.getPort());
            log.info("listening", "address", address, "view", "http://" + address + "/");
            awaitInterrupt();
            log.info("stopping");
            runners.forEach(JobRunner::stop);
        }
        Instant deadline = clock.instant().plus(SHUTDOWN_GRACE_PERIOD);
        for (JobRunner runner : runners) {
            if (!runner.awaitStop(Duration.between(clock.instant(), deadline))) {
                log.warning(
                        "a run exceeded the shutdown grace period and was aborted; it is repeated at the next start");
            }
        }
        runners.forEach(JobRunner::finishJob);
        log.info("stopped");
    }

    private static void awaitInterrupt() {
        while (!Thread.interrupted()) {
            LockSupport.park();
        }
    }
}
