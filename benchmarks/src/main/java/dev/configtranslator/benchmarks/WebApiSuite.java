package dev.configtranslator.benchmarks;

import java.io.IOException;
import java.util.List;

/** Measures the web view's API, with a failed port on about one device in fifty. */
final class WebApiSuite {
    private static final int SERVICES_PER_DEVICE = 20;
    private static final int HEALTHY_DEVICES_PER_FAILURE = 50;
    private static final List<String> PATHS = List.of(
            "summary",
            "topology",
            "services",
            "services?q=c9e",
            "services/NAME",
            "source/NAME",
            "history/NAME",
            "routers/pe0",
            "routers/pe0/blame",
            "runs");

    private WebApiSuite() {}

    /** Each size is a device count. */
    static void run(BenchmarkEnvironment environment, List<Integer> sizes) throws IOException, InterruptedException {
        for (int deviceCount : sizes) {
            try (var simulators = new SimulatorPool(environment, deviceCount)) {
                RepositoryFixture fixture = simulators.createFixture(environment, deviceCount * SERVICES_PER_DEVICE);
                for (int deviceIndex = 0; deviceIndex < deviceCount; deviceIndex += HEALTHY_DEVICES_PER_FAILURE + 1) {
                    simulators.getDevice(deviceIndex).setPortFailed("GigabitEthernet0/0/0/0", true);
                }
                simulators.createLauncher(fixture, environment).runAndExpect(deviceCount + " changed", "reconcile");
                TimingTable.printHeader(
                        deviceCount + " routers, " + fixture.getServiceCount() + " services",
                        "First request",
                        "Later ones");
                try (DaemonProcess daemon =
                        fixture.createLauncher().withHeap("1g").startDaemon()) {
                    for (String path : PATHS) {
                        TimingTable.Action request =
                                () -> daemon.requestApi(path.replace("NAME", ServiceGenerator.getServiceName(0)));
                        TimingTable.printRow(
                                "`" + path + "`",
                                TimingTable.measureSeconds(request),
                                TimingTable.measureMedian(BenchmarkEnvironment.REPEAT_COUNT, request));
                    }
                }
            }
        }
    }
}
