package dev.configtranslator.benchmarks;

import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.claim.ClaimIndex;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.core.storage.PageCache;
import dev.configtranslator.git.repository.Mirror;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Compares the daemon and {@code immediate} with the {@link Baseline} on the same commits. */
final class ChangeSuite {
    private static final List<Integer> CHANGE_COUNTS = List.of(1, 1000);
    private static final int LOOKUP_COUNT = 200_000;

    private ChangeSuite() {}

    static void run(BenchmarkEnvironment environment, List<Integer> sizes) throws IOException, InterruptedException {
        var plot = new Plot();
        var coldCacheAndClaimRows = new ArrayList<Object[]>();
        TimingTable.printHeader("Held", "Interface", "Services", "Baseline", "Ours", "Ratio");
        for (int serviceCount : sizes) {
            RepositoryFixture fixture = RepositoryFixture.createWithServices(environment, serviceCount, false);
            fixture.runFirstTranslation(fixture.createLauncher());
            var baseline = Baseline.of(environment, fixture);
            try (DaemonProcess daemon = fixture.createLauncher().startDaemon()) {
                warmUp(fixture, daemon);
                baseline.pullServices();
                for (int changeCount : CHANGE_COUNTS) {
                    TimingTable timings = compareWithBaseline(
                            fixture, baseline, changeCount, daemon::translateChange, daemon::waitUntilIdle);
                    printRows(serviceCount, "Daemon", changeCount, timings);
                    if (changeCount == 1) {
                        plot.addPoint("Baseline", serviceCount, timings.getMedian("baseline" + ChangeType.CHANGED));
                        plot.addPoint("Daemon", serviceCount, timings.getMedian("translator" + ChangeType.CHANGED));
                    }
                }
            }
            TimingTable timings =
                    compareWithBaseline(fixture, baseline, 1, fixture.createLauncher()::runImmediate, () -> {});
            printRows(serviceCount, "`immediate`", 1, timings);
            plot.addPoint("immediate", serviceCount, timings.getMedian("translator" + ChangeType.CHANGED));
            coldCacheAndClaimRows.add(new Object[] {
                serviceCount,
                measureColdCache(environment, fixture, true),
                measureColdCache(environment, fixture, false),
                measureClaimLookup(environment, fixture)
            });
        }
        TimingTable.printHeader(
                "Held", "Fresh runner, server filters", "Fresh runner, server does not", "Checking a claim");
        coldCacheAndClaimRows.forEach(TimingTable::printRow);
        ProcessRunner.writeFile(
                environment.getLauncherPath().resolveSibling("benchmarks/target/scaling.svg"), plot.toSvg());
    }

    /** Warms up the JIT compiler, because a long-running daemon executes compiled code. */
    static void warmUp(RepositoryFixture fixture, DaemonProcess daemon) throws IOException, InterruptedException {
        for (int iteration = 0; iteration < 24; iteration++) {
            for (ChangeType changeType : ChangeType.values()) {
                int changeCount = iteration < 4 ? 1000 : 1;
                fixture.getGenerator().commitServices(changeType, fixture.getServiceCount(), changeCount);
                daemon.translateChange(changeType, changeCount);
            }
        }
    }

    interface Translator {
        void translateChange(ChangeType changeType, int changeCount) throws IOException, InterruptedException;
    }

    private static TimingTable compareWithBaseline(
            RepositoryFixture fixture,
            Baseline baseline,
            int changeCount,
            Translator translator,
            TimingTable.Action idleWait)
            throws IOException, InterruptedException {
        var timings = new TimingTable();
        for (int iteration = 0; iteration < BenchmarkEnvironment.REPEAT_COUNT; iteration++) {
            // Use services that never existed, so that neither side finds their files in its history.
            int firstIndex = fixture.getServiceCount() + (2 + iteration) * 1000 + changeCount;
            for (ChangeType changeType : ChangeType.values()) {
                fixture.getGenerator().commitServices(changeType, firstIndex, changeCount);
                idleWait.run();
                timings.recordDuration("baseline" + changeType, baseline::run);
                timings.recordDuration(
                        "translator" + changeType, () -> translator.translateChange(changeType, changeCount));
            }
        }
        return timings;
    }

    private static void printRows(int serviceCount, String interfaceName, int changeCount, TimingTable timings) {
        for (ChangeType changeType : ChangeType.values()) {
            double baselineSeconds = timings.getMedian("baseline" + changeType);
            double translatorSeconds = timings.getMedian("translator" + changeType);
            TimingTable.printRow(
                    serviceCount,
                    interfaceName,
                    changeType.formatSummary(changeCount),
                    baselineSeconds,
                    translatorSeconds,
                    TimingTable.formatRatio(translatorSeconds, baselineSeconds));
        }
    }

    /**
     * Measures one changed service with empty cache and home directories, after the server has packed the repositories.
     */
    private static double measureColdCache(
            BenchmarkEnvironment environment, RepositoryFixture fixture, boolean allowFilter)
            throws IOException, InterruptedException {
        for (String repository : List.of(fixture.getServicesRepository(), fixture.getOutputRepository())) {
            environment.getGitServer().repackRepository(repository, allowFilter);
        }
        var timings = new TimingTable();
        for (int iteration = 0; iteration < Math.min(3, BenchmarkEnvironment.REPEAT_COUNT); iteration++) {
            fixture.getGenerator().commitServices(ChangeType.CHANGED, iteration, 1);
            CliLauncher launcher = fixture.createLauncher()
                    .withVariable("HOME", environment.createDirectory("home"))
                    .withVariable("CACHE_DIR", environment.createDirectory("cache"));
            timings.recordDuration("", () -> launcher.runImmediate(ChangeType.CHANGED, 1));
        }
        return timings.getMedian("");
    }

    /** Measures in-process claim lookups of random pseudowire ids, half of which are claimed. */
    private static String measureClaimLookup(BenchmarkEnvironment environment, RepositoryFixture fixture)
            throws IOException, InterruptedException {
        try (Mirror mirror = Mirror.open(
                environment.getGitServer().getRemote(fixture.getOutputRepository()),
                environment.createDirectory("cache"),
                false,
                InstantSource.system())) {
            var random = new Random(1);
            ClaimIndex index = TranslatorState.readAll(
                            mirror.fetchBranch("main").tip(),
                            RepositoryLayout.DEFAULT.outputDirectory(),
                            new PageCache())
                    .getFirst()
                    .getClaimIndex();
            double seconds = TimingTable.measureMedian(BenchmarkEnvironment.REPEAT_COUNT, () -> {
                for (int id : random.ints(LOOKUP_COUNT, 1, 2 * fixture.getServiceCount())
                        .toArray()) {
                    Claim claim = Claim.createIds("pseudowire", Integer.toString(id), List.of(Claim.ALL_DEVICES))
                            .getFirst();
                    if (index.findConflicts(claim).findAny().isPresent() != (id <= fixture.getServiceCount())) {
                        throw new IOException("the claim index returned an incorrect result for pseudowire " + id);
                    }
                }
            });
            return String.format(Locale.ROOT, "%.1f µs", seconds * 1e6 / LOOKUP_COUNT);
        }
    }
}
