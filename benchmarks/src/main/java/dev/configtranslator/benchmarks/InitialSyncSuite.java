package dev.configtranslator.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Compares the initial sync of empty devices with a baseline that replays the same requests and pushes the status once.
 */
final class InitialSyncSuite {
    private static final int PARALLELISM = 32;

    private InitialSyncSuite() {}

    /** Each size is a device count. */
    static void run(BenchmarkEnvironment environment, List<Integer> sizes) throws IOException, InterruptedException {
        TimingTable.printHeader(
                "Routers",
                "Services",
                "Bare work",
                "`reconcile`",
                "Ratio",
                "Full drift sweep",
                "`status`",
                "Push to router");
        for (int deviceCount : sizes) {
            int serviceCount = Math.max(10_000, deviceCount * 100);
            try (var simulators = new SimulatorPool(environment, deviceCount)) {
                RepositoryFixture fixture = simulators.createFixture(environment, serviceCount);
                String outputCopy = environment.createUniqueName("output");
                environment.getGitServer().copyRepository(fixture.getOutputRepository(), outputCopy);
                CliLauncher launcher = simulators.createLauncher(fixture, environment);
                double reconcileSeconds =
                        TimingTable.measureSeconds(() -> launcher.runAndExpect(deviceCount + " changed", "reconcile"));
                double baselineSeconds = measureBaseline(environment, fixture, simulators, outputCopy);
                double resyncSeconds =
                        TimingTable.measureSeconds(() -> launcher.runAndExpect(" 0 changed", "reconcile"));
                double statusSeconds = TimingTable.measureSeconds(() -> launcher.runAndExpect("Applied", "status"));
                TimingTable.printRow(
                        deviceCount,
                        serviceCount,
                        baselineSeconds,
                        reconcileSeconds,
                        TimingTable.formatRatio(reconcileSeconds, baselineSeconds),
                        resyncSeconds,
                        statusSeconds,
                        WatchSuite.measureLatency(fixture, simulators, launcher)
                                .getMedian(WatchSuite.LATENCY + ChangeType.CHANGED));
            }
        }
    }

    /** {@code outputCopy} names a copy of the output repository from before the status was written. */
    private static double measureBaseline(
            BenchmarkEnvironment environment, RepositoryFixture fixture, SimulatorPool simulators, String outputCopy)
            throws IOException, InterruptedException {
        List<List<Object>> recordedRequests = simulators.drainRequests();
        simulators.resetDevices();
        Path outputDirectory = environment.getGitServer().getDirectory(fixture.getOutputRepository());
        // With main as the parent, the push omits the manifests that the server already has, as the reconciler's push
        // does.
        String statusCommit = ProcessRunner.DEFAULT
                .run(outputDirectory, "git", "commit-tree", "-p", "main", "-m", "Record", "status/main^{tree}")
                .strip();
        return TimingTable.measureSeconds(() -> {
            simulators.replayRequests(recordedRequests, PARALLELISM);
            ProcessRunner.DEFAULT.run(
                    outputDirectory,
                    "git",
                    "push",
                    "-q",
                    environment.getGitServer().getUrl(outputCopy),
                    statusCommit + ":refs/heads/status/main");
        });
    }
}
