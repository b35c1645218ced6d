package dev.configtranslator.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Measures the first translation and one change with a 2 GB heap, and then a template edit with the default heap. */
final class ScaleSuite {
    private static final int WARM_UP_RUNS = 20;

    private ScaleSuite() {}

    static void runNested(BenchmarkEnvironment environment, List<Integer> sizes)
            throws IOException, InterruptedException {
        List<RepositoryFixture> fixtures = measureTranslation(environment, sizes, false);
        TimingTable.printHeader("Held", "Template edit");
        for (RepositoryFixture fixture : fixtures) {
            TimingTable.printRow(fixture.getServiceCount(), measureTemplateEdit(fixture, fixture.createLauncher()));
        }
    }

    static void runFlat(BenchmarkEnvironment environment, List<Integer> sizes)
            throws IOException, InterruptedException {
        measureTranslation(environment, sizes, true);
    }

    private static List<RepositoryFixture> measureTranslation(
            BenchmarkEnvironment environment, List<Integer> sizes, boolean flat)
            throws IOException, InterruptedException {
        TimingTable.printHeader(
                "Held", "First translation", "For each 1,000", "One change, `immediate`", "One change, daemon");
        var fixtures = new ArrayList<RepositoryFixture>();
        for (int serviceCount : sizes) {
            RepositoryFixture fixture = RepositoryFixture.createWithServices(environment, serviceCount, flat);
            CliLauncher launcher = fixture.createLauncher().withHeap("2g");
            double firstTranslationSeconds = TimingTable.measureSeconds(() -> fixture.runFirstTranslation(launcher));
            String immediateTiming = measureSingleChange(environment, fixture, launcher::runImmediate, 0);
            try (DaemonProcess daemon = launcher.startDaemon()) {
                TimingTable.printRow(
                        serviceCount,
                        firstTranslationSeconds,
                        firstTranslationSeconds * 1000 / serviceCount,
                        immediateTiming,
                        measureSingleChange(environment, fixture, daemon::translateChange, WARM_UP_RUNS));
            }
            fixtures.add(fixture);
        }
        return fixtures;
    }

    /** Returns the elapsed time and, in parentheses, the elapsed time minus the Git server's CPU time. */
    private static String measureSingleChange(
            BenchmarkEnvironment environment,
            RepositoryFixture fixture,
            ChangeSuite.Translator translator,
            int warmUpRuns)
            throws IOException, InterruptedException {
        var timings = new TimingTable();
        for (int iteration = -warmUpRuns; iteration < BenchmarkEnvironment.REPEAT_COUNT; iteration++) {
            fixture.getGenerator()
                    .commitServices(ChangeType.CHANGED, (iteration + warmUpRuns) * 997 % fixture.getServiceCount(), 1);
            double initialServerCpuSeconds = environment.getGitServer().getCpuSeconds();
            double elapsedSeconds = TimingTable.measureSeconds(() -> translator.translateChange(ChangeType.CHANGED, 1));
            if (iteration >= 0) {
                timings.add("elapsed", elapsedSeconds);
                timings.add(
                        "excludingServer",
                        elapsedSeconds - environment.getGitServer().getCpuSeconds() + initialServerCpuSeconds);
            }
        }
        return String.format(
                Locale.ROOT, "%.2f s (%.2f s)", timings.getMedian("elapsed"), timings.getMedian("excludingServer"));
    }

    private static String measureTemplateEdit(RepositoryFixture fixture, CliLauncher launcher)
            throws IOException, InterruptedException {
        fixture.getGenerator().editTemplate("priority: 20", "priority: 21");

        long pid = ProcessHandle.current().pid();
        double initialCpuSeconds = ProcessRunner.getChildCpuSeconds(pid);
        double elapsedSeconds =
                TimingTable.measureSeconds(() -> launcher.runImmediate(ChangeType.CHANGED, fixture.getServiceCount()));
        return String.format(
                Locale.ROOT,
                "%.0f s on %.1f cores",
                elapsedSeconds,
                (ProcessRunner.getChildCpuSeconds(pid) - initialCpuSeconds) / elapsedSeconds);
    }
}
