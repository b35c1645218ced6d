package dev.configtranslator.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures unusually large files. Each size is a divisor of the full input size, which exposes superlinear growth. */
final class LargeInputSuite {
    private static final int DEVICE_COUNT = 10;

    private LargeInputSuite() {}

    static void run(BenchmarkEnvironment environment, List<Integer> divisors) throws IOException, InterruptedException {
        TimingTable.printHeader(
                "File, its `plan` and its translation", "`validate`", "`status`", "`status NAME`", "`blame`");
        for (int divisor : divisors) {
            int documentCount = 5000 / divisor;
            int siteCount = 1000 / divisor;
            int kilobytes = 4000 / divisor;
            measureInput(
                    environment,
                    documentCount + " documents",
                    ServiceGenerator.getServiceName(0),
                    generator -> IntStream.range(0, documentCount)
                            .mapToObj(serviceIndex -> generator.createTunnel(serviceIndex, "first"))
                            .collect(Collectors.joining("---\n")));
            measureInput(environment, siteCount + " sites in a VPN", "wide", _ -> createVpn(siteCount));
            measureInput(environment, kilobytes + " kB in a Config", "large", _ -> createConfig(kilobytes * 1000));
        }
    }

    private static void measureInput(
            BenchmarkEnvironment environment,
            String title,
            String service,
            Function<ServiceGenerator, String> contentFactory)
            throws IOException, InterruptedException {
        try (var simulators = new SimulatorPool(environment, DEVICE_COUNT)) {
            RepositoryFixture fixture = simulators.createFixture(environment, 0);
            fixture.getGenerator()
                    .commitFiles(
                            "Add",
                            Stream.of(Map.entry("services/shape.yaml", contentFactory.apply(fixture.getGenerator()))));
            double planSeconds = TimingTable.measureSeconds(
                    () -> fixture.createLauncher().runAndExpect(" added", "plan", "--ref", "main"));
            double translationSeconds =
                    TimingTable.measureSeconds(() -> fixture.createLauncher().runAndExpect(" added", "immediate"));
            CommandSuite.measureCommands(
                    environment,
                    simulators,
                    fixture,
                    String.format(Locale.ROOT, "%s: %.1f s, %.1f s", title, planSeconds, translationSeconds),
                    service);
        }
    }

    private static String createVpn(int siteCount) {
        return ServiceGenerator.createResource(
                "L3VPN",
                "wide",
                IntStream.range(0, siteCount)
                        .mapToObj(siteIndex -> "- {name: s%d, deviceName: %s, interface: Gi0/0/0/1, vlan: %d}\n"
                                .formatted(
                                        siteIndex,
                                        ServiceGenerator.getDeviceName(siteIndex % DEVICE_COUNT),
                                        siteIndex + 1))
                        .collect(Collectors.joining("", "sites:\n", "")));
    }

    private static String createConfig(int byteCount) {
        var text = new StringBuilder("""
                apiVersion: config.sdcio.dev/v1alpha1
                kind: Config
                metadata:
                  name: large
                  labels: {config-translator.dev/targetDevice: pe0}
                spec:
                  priority: 20
                  config:
                """);
        for (int entryIndex = 0; text.length() < byteCount; entryIndex++) {
            text.append("""
                      - path: /Cisco-IOS-XR-ifmgr-cfg:interface-configurations/interface-configuration[active=act][interface-name=Loopback%d]
                        value: {description: a loopback with a description of the usual length}
                    """.formatted(entryIndex));
        }
        return text.toString();
    }
}
