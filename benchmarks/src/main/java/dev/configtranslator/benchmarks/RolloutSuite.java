package dev.configtranslator.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Measures a template edit that changes every tunnel, applied first in the default waves and then, for comparison,
 * without waves.
 */
final class RolloutSuite {
    private static final int SERVICES_PER_DEVICE = 100;

    private RolloutSuite() {}

    /** Each size is a device count. */
    static void run(BenchmarkEnvironment environment, List<Integer> sizes) throws IOException, InterruptedException {
        TimingTable.printHeader("Routers", "Services", "`plan`", "In waves", "All at once", "Ratio");
        for (int deviceCount : sizes) {
            try (var simulators = new SimulatorPool(environment, deviceCount)) {
                RepositoryFixture fixture = simulators.createFixture(environment, deviceCount * SERVICES_PER_DEVICE);
                CliLauncher launcher = simulators.createLauncher(fixture, environment);
                launcher.runAndExpect(deviceCount + " changed", "reconcile");
                fixture.getGenerator().editTemplate("pop1", "pop2");
                double planSeconds = TimingTable.measureSeconds(() ->
                        launcher.runAndExpect("as a rollout of " + fixture.getServiceCount(), "plan", "--ref", "main"));
                double stagedSeconds = measureReconcile(fixture, launcher, deviceCount);
                fixture.getGenerator()
                        .commitFiles(
                                "No waves",
                                Stream.of(Map.entry(
                                        "services/policy.yaml",
                                        ServiceGenerator.createResource(
                                                "RolloutPolicy",
                                                "default",
                                                "above: {routers: 1000000, services: 1000000}"))));
                fixture.getGenerator().editTemplate("pop1", "pop1");
                double unstagedSeconds = measureReconcile(fixture, launcher, deviceCount);
                TimingTable.printRow(
                        deviceCount,
                        fixture.getServiceCount(),
                        planSeconds,
                        stagedSeconds,
                        unstagedSeconds,
                        TimingTable.formatRatio(stagedSeconds, unstagedSeconds));
            }
        }
    }

    private static double measureReconcile(RepositoryFixture fixture, CliLauncher launcher, int deviceCount)
            throws IOException, InterruptedException {
        launcher.runImmediate(ChangeType.CHANGED, fixture.getServiceCount());
        return TimingTable.measureSeconds(() -> launcher.runAndExpect(deviceCount + " changed\n", "reconcile"));
    }
}
