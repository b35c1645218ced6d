package dev.configtranslator.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reproduces Tables 6.2 to 6.4 of the thesis, with {@code immediate} measured as a complete process. */
final class ThesisSuite {
    private static final int SERVICES_PER_STEP = 1000;
    private static final int REPEAT_COUNT = Math.min(3, BenchmarkEnvironment.REPEAT_COUNT);

    private ThesisSuite() {}

    static void run(BenchmarkEnvironment environment, List<Integer> sizes) throws IOException, InterruptedException {
        RepositoryFixture fixture = RepositoryFixture.createWithServices(environment, 0, true);
        fixture.runFirstTranslation(fixture.createLauncher());
        var growthRows = new ArrayList<Object[]>();
        for (int serviceCount = 0;
                serviceCount <= sizes.getFirst() + SERVICES_PER_STEP;
                serviceCount += SERVICES_PER_STEP) {
            if (serviceCount == 0 || serviceCount == sizes.getFirst()) {
                TimingTable.printHeader(serviceCount + " held: services", "Create", "Update", "Delete");
                for (int count : List.of(1, 5, 10, 50, 100, 500, 1000)) {
                    TimingTable timings = measureChanges(fixture, count, List.of(ChangeType.values()));
                    TimingTable.printRow(
                            count,
                            timings.getMedian(ChangeType.ADDED.getStoredName()),
                            timings.getMedian(ChangeType.CHANGED.getStoredName()),
                            timings.getMedian(ChangeType.REMOVED.getStoredName()));
                }
            }
            List<ChangeType> addAndRemove = List.of(ChangeType.ADDED, ChangeType.REMOVED);
            growthRows.add(new Object[] {
                serviceCount,
                measureChanges(fixture, 1, addAndRemove).getMedian(ChangeType.ADDED.getStoredName()),
                measureChanges(fixture, SERVICES_PER_STEP, addAndRemove).getMedian(ChangeType.ADDED.getStoredName())
            });
            fixture.addServices(SERVICES_PER_STEP);
            fixture.createLauncher().runImmediate(ChangeType.ADDED, SERVICES_PER_STEP);
        }
        TimingTable.printHeader("Held", "Create 1", "Create 1,000");
        growthRows.forEach(TimingTable::printRow);
    }

    private static TimingTable measureChanges(RepositoryFixture fixture, int count, List<ChangeType> changeTypes)
            throws IOException, InterruptedException {
        var timings = new TimingTable();
        for (int iteration = 0; iteration < REPEAT_COUNT; iteration++) {
            for (ChangeType changeType : changeTypes) {
                fixture.getGenerator().commitServices(changeType, fixture.getServiceCount(), count);
                timings.recordDuration(
                        changeType.getStoredName(),
                        () -> fixture.createLauncher().runImmediate(changeType, count));
            }
        }
        return timings;
    }
}
