package dev.configtranslator.benchmarks;

import com.google.common.base.Splitter;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Measures the other commands, each as a complete process with a warm cache. */
final class CommandSuite {
    private static final List<String> SINGLE_RUN_COMMANDS = List.of(
            "history NAME",
            "history DEVICE",
            "rollout",
            "status NAME --wait",
            "probe DEVICE",
            "get DEVICE /l2vpn",
            "pause NAME --reason test",
            "resume NAME",
            "release NAME",
            "adopt NAME");

    private CommandSuite() {}

    static void run(BenchmarkEnvironment environment, List<Integer> sizes) throws IOException, InterruptedException {
        var secondsByCommand = LinkedListMultimap.<String, Object>create();
        TimingTable.printHeader("Services", "`validate`", "`status`", "`status NAME`", "`blame`");
        for (int serviceCount : sizes) {
            try (var simulators = new SimulatorPool(environment, Math.max(2, serviceCount / 200))) {
                RepositoryFixture fixture = simulators.createFixture(environment, serviceCount);
                measureCommands(environment, simulators, fixture, serviceCount, ServiceGenerator.getServiceName(0));
                for (String command : SINGLE_RUN_COMMANDS) {
                    String[] arguments = Splitter.on(' ')
                            .splitToList(command.replace("NAME", ServiceGenerator.getServiceName(0))
                                    .replace("DEVICE", ServiceGenerator.getDeviceName(0)))
                            .toArray(String[]::new);
                    secondsByCommand.put(
                            command,
                            TimingTable.measureSeconds(() -> simulators
                                    .createLauncher(fixture, environment)
                                    .runAndExpect("", arguments)));
                }
                fixture.getGenerator().commitServices(ChangeType.CHANGED, 0, 1);
                Path clone = GitServer.cloneRepository(
                        environment.getGitServer().getUrl(fixture.getServicesRepository()),
                        environment.createDirectory("clone"));
                CliLauncher launcher = simulators.createLauncher(fixture, environment);
                for (List<String> arguments : List.of(
                        List.of("plan", "DIR"),
                        List.of("plan", "--ref", "main"),
                        List.of("plan", "--ref", "main", "--live"))) {
                    secondsByCommand.put(
                            String.join(" ", arguments),
                            TimingTable.measureMedian(
                                    Math.min(3, BenchmarkEnvironment.REPEAT_COUNT),
                                    () -> launcher.runAndExpect(
                                            "1 service on 2 routers",
                                            Lists.transform(
                                                            arguments,
                                                            argument -> argument.replace("DIR", clone.toString()))
                                                    .toArray(String[]::new))));
                }
                secondsByCommand.put(
                        "schema DIR",
                        TimingTable.measureSeconds(
                                () -> launcher.runAndExpect("L2Tunnel", "schema", clone.toString())));
                fixture.getGenerator().removeDevice(0, serviceCount);
                launcher.runAndExpect(" removed", "immediate");
                secondsByCommand.put(
                        "forget DEVICE",
                        TimingTable.measureSeconds(
                                () -> launcher.runAndExpect("Forgot", "forget", ServiceGenerator.getDeviceName(0))));
            }
        }
        TimingTable.printHeader(
                Stream.concat(Stream.of("Once"), sizes.stream().map(serviceCount -> serviceCount + " services"))
                        .toArray(String[]::new));
        secondsByCommand
                .asMap()
                .forEach((command, times) ->
                        TimingTable.printRow(ObjectArrays.concat("`" + command + "`", times.toArray())));
    }

    /** Measures and prints one row. {@code fixture} must already be translated. */
    static void measureCommands(
            BenchmarkEnvironment environment,
            SimulatorPool simulators,
            RepositoryFixture fixture,
            Object title,
            String service)
            throws IOException, InterruptedException {
        CliLauncher launcher = simulators.createLauncher(fixture, environment);
        launcher.runAndExpect(" changed", "reconcile");
        String cloneDirectory = GitServer.cloneRepository(
                        environment.getGitServer().getUrl(fixture.getServicesRepository()),
                        environment.createDirectory("clone"))
                .toString();
        int repeatCount = Math.min(3, BenchmarkEnvironment.REPEAT_COUNT);
        TimingTable.printRow(
                title,
                TimingTable.measureMedian(
                        repeatCount,
                        () -> fixture.createLauncher().runAndExpect("no errors", "validate", cloneDirectory)),
                TimingTable.measureMedian(repeatCount, () -> launcher.runAndExpect("Applied", "status")),
                TimingTable.measureMedian(repeatCount, () -> launcher.runAndExpect("Applied", "status", service)),
                TimingTable.measureMedian(
                        repeatCount,
                        () -> launcher.runAndExpect(
                                "interface-configuration", "blame", ServiceGenerator.getDeviceName(0))));
    }
}
