package dev.configtranslator.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures the overhead that publishing for Argo CD adds to translation. */
final class ArgoSuite {
    private static final int WARM_UP_RUNS = 24;
    private static final List<String> STEPS =
            List.of("First translation", "One change, `immediate`", "One change, daemon");

    private ArgoSuite() {}

    static void run(BenchmarkEnvironment environment, List<Integer> sizes) throws IOException, InterruptedException {
        TimingTable.printHeader("Held", "Work", "Without", "With", "Ratio");
        for (int serviceCount : sizes) {
            TimingTable withoutArgo =
                    measureTranslation(RepositoryFixture.createWithServices(environment, serviceCount, false));
            RepositoryFixture fixture = RepositoryFixture.createWithServices(environment, serviceCount, false);
            fixture.getGenerator()
                    .commitFiles(
                            "Use Argo CD",
                            Stream.of(Map.entry(
                                    "services/argo.yaml",
                                    ServiceGenerator.createResource(
                                            "ArgoCD", "default", "repoURL: out.git\ntargetRevision: main\n"))));
            TimingTable withArgo = measureTranslation(fixture);
            STEPS.forEach(step -> TimingTable.printRow(
                    serviceCount,
                    step,
                    withoutArgo.getMedian(step),
                    withArgo.getMedian(step),
                    TimingTable.formatRatio(withArgo.getMedian(step), withoutArgo.getMedian(step))));
        }
    }

    private static TimingTable measureTranslation(RepositoryFixture fixture) throws IOException, InterruptedException {
        var timings = new TimingTable();
        CliLauncher launcher = fixture.createLauncher().withHeap("2g");
        timings.recordDuration(STEPS.get(0), () -> fixture.runFirstTranslation(launcher));
        for (int iteration = 0; iteration < BenchmarkEnvironment.REPEAT_COUNT; iteration++) {
            fixture.getGenerator().commitServices(ChangeType.CHANGED, iteration * 997 % fixture.getServiceCount(), 1);
            timings.recordDuration(STEPS.get(1), () -> launcher.runImmediate(ChangeType.CHANGED, 1));
        }
        try (DaemonProcess daemon = launcher.startDaemon()) {
            for (int iteration = 0; iteration < WARM_UP_RUNS + BenchmarkEnvironment.REPEAT_COUNT; iteration++) {
                fixture.getGenerator()
                        .commitServices(ChangeType.CHANGED, iteration * 991 % fixture.getServiceCount(), 1);
                timings.recordDuration(
                        iteration < WARM_UP_RUNS ? "" : STEPS.get(2),
                        () -> daemon.translateChange(ChangeType.CHANGED, 1));
            }
        }
        return timings;
    }
}
