package dev.configtranslator.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.configtranslator.cli.starter.Starter;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A services repository created from the starter, its output repository, and a launcher configured for both. */
final class RepositoryFixture {
    private static final int SERVICES_PER_DEVICE = 200;

    private final BenchmarkEnvironment environment;
    private final String servicesRepository;
    private final String outputRepository;
    private final ServiceGenerator generator;
    private final ProcessRunner processRunner;
    private int serviceCount;

    /** {@code ports} maps a device index to its gNMI port. */
    RepositoryFixture(BenchmarkEnvironment environment, int deviceCount, boolean flat, IntUnaryOperator ports)
            throws IOException, InterruptedException {
        this.environment = environment;
        servicesRepository = environment.createUniqueName("services");
        outputRepository = environment.createUniqueName("output");
        processRunner = new ProcessRunner(Map.of(
                "IN_REPO_PATH", environment.getGitServer().createRepository(servicesRepository),
                "OUT_REPO_PATH", environment.getGitServer().createRepository(outputRepository),
                "CACHE_DIR", environment.createDirectory("cache").toString()));
        generator =
                new ServiceGenerator(environment.getGitServer().getDirectory(servicesRepository), deviceCount, flat);
        generator.commitFiles(
                "Start",
                Stream.concat(
                        Starter.readFiles().entrySet().stream()
                                .filter(file -> !file.getKey().startsWith("nodes/"))
                                .map(file -> Map.entry(file.getKey(), new String(file.getValue(), UTF_8))),
                        IntStream.range(0, deviceCount)
                                .mapToObj(deviceIndex -> Map.entry(
                                        "nodes/" + ServiceGenerator.getDeviceName(deviceIndex) + ".yaml",
                                        ServiceGenerator.createNode(deviceIndex, ports.applyAsInt(deviceIndex))))));
    }

    /**
     * Creates repositories with {@code serviceCount} committed services. No simulator listens on the devices' ports, so
     * they must not be contacted.
     */
    static RepositoryFixture createWithServices(BenchmarkEnvironment environment, int serviceCount, boolean flat)
            throws IOException, InterruptedException {
        var fixture = new RepositoryFixture(
                environment,
                Math.max(10, serviceCount / SERVICES_PER_DEVICE),
                flat,
                deviceIndex -> 20_000 + deviceIndex);
        fixture.addServices(serviceCount);
        return fixture;
    }

    /** Runs the first translation, which also adds the Nodes. */
    void runFirstTranslation(CliLauncher launcher) throws IOException, InterruptedException {
        launcher.runImmediate(ChangeType.ADDED, serviceCount + generator.deviceCount());
    }

    void addServices(int count) throws IOException, InterruptedException {
        generator.commitServices(ChangeType.ADDED, serviceCount, count);
        serviceCount += count;
    }

    /** Returns the service count, which is also the first unused service index. */
    int getServiceCount() {
        return serviceCount;
    }

    ServiceGenerator getGenerator() {
        return generator;
    }

    String getServicesRepository() {
        return servicesRepository;
    }

    String getOutputRepository() {
        return outputRepository;
    }

    CliLauncher createLauncher() {
        return new CliLauncher(environment.getLauncherPath(), processRunner);
    }
}
