package dev.configtranslator.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Measures how long {@code server --reconcile} takes to apply one changed service to devices with few or many services.
 */
final class WatchSuite {
    static final String LATENCY = "latency";
    private static final String RECONCILING = "reconciling";
    private static final int WARM_UP_RUNS = 15;

    private WatchSuite() {}

    static void run(BenchmarkEnvironment environment, List<Integer> sizes) throws IOException, InterruptedException {
        TimingTable.printHeader(
                "Services on the router",
                "Service",
                "Webhook to both routers",
                "The reconciler's run",
                "Ratio to the first");
        var timingsBySize = new ArrayList<TimingTable>();
        for (int serviceCount : sizes) {
            try (var simulators = new SimulatorPool(environment, 2)) {
                RepositoryFixture fixture = simulators.createFixture(environment, serviceCount);
                simulators.createLauncher(fixture, environment).runAndExpect("2 changed", "reconcile");
                timingsBySize.add(measureLatency(fixture, simulators, simulators.createLauncher(fixture, environment)));
                for (ChangeType changeType : ChangeType.values()) {
                    double reconcileSeconds = timingsBySize.getLast().getMedian(RECONCILING + changeType);
                    TimingTable.printRow(
                            serviceCount,
                            changeType.formatSummary(1),
                            timingsBySize.getLast().getMedian(LATENCY + changeType),
                            reconcileSeconds,
                            TimingTable.formatRatio(
                                    reconcileSeconds, timingsBySize.getFirst().getMedian(RECONCILING + changeType)));
                }
            }
        }
    }

    static TimingTable measureLatency(RepositoryFixture fixture, SimulatorPool simulators, CliLauncher launcher)
            throws IOException, InterruptedException {
        var timings = new TimingTable();
        try (DaemonProcess daemon =
                launcher.withVariable("SWEEP_INTERVAL", "1h").startDaemon("--reconcile")) {
            for (int step = -WARM_UP_RUNS; step < 3 * BenchmarkEnvironment.REPEAT_COUNT; step++) {
                ChangeType changeType = List.of(ChangeType.values()).get(Math.floorMod(step, 3));
                fixture.getGenerator()
                        .commitServices(changeType, fixture.getServiceCount() + (step + WARM_UP_RUNS) / 3, 1);

                daemon.waitUntilIdle();
                simulators.drainRequests();
                long startNanos = System.nanoTime();
                daemon.translateChange(changeType, 1);
                double reconcileSeconds = TimingTable.measureSeconds(() -> {
                    daemon.awaitLogLine("sent a Set");
                    daemon.awaitLogLine("sent a Set");
                });
                if (step >= 0) {
                    if (simulators.drainRequests().stream()
                                    .filter(requests -> !requests.isEmpty())
                                    .count()
                            != 2) {
                        throw new IOException("expected a change of one service to send requests to exactly 2 devices");
                    }
                    timings.add(RECONCILING + changeType, reconcileSeconds);
                    timings.add(LATENCY + changeType, (simulators.getLastSetNanos() - startNanos) / 1e9);
                }
            }
        }
        return timings;
    }
}
