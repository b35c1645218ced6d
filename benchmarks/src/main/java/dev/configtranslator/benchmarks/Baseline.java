package dev.configtranslator.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The minimum work of any translator that uses a working tree, excluding rendering: pull, list the changed files, pull
 * the output, write or delete three precomputed files per service, add, commit and push.
 *
 * @param manifestText the content of every manifest, after one line that makes it unique
 */
record Baseline(ServiceGenerator generator, Path servicesDirectory, Path outputDirectory, String manifestText) {
    /** Creates a baseline with the files of all services in {@code fixture} written and pushed. */
    static Baseline of(BenchmarkEnvironment environment, RepositoryFixture fixture)
            throws IOException, InterruptedException {
        GitServer server = environment.getGitServer();
        var baseline = new Baseline(
                fixture.getGenerator(),
                GitServer.cloneRepository(
                        server.getUrl(fixture.getServicesRepository()), environment.createDirectory("services")),
                GitServer.cloneRepository(
                        server.createRepository(environment.createUniqueName("baseline")),
                        environment.createDirectory("output")),
                ProcessRunner.DEFAULT.run(
                        server.getDirectory(fixture.getOutputRepository()),
                        "git",
                        "show",
                        "main:configurations/zone0/service/pe0/service-" + ServiceGenerator.getServiceName(0)
                                + "-pe0.yaml"));
        for (int serviceIndex = 0; serviceIndex < fixture.getServiceCount(); serviceIndex++) {
            baseline.writeServiceFiles(serviceIndex, "first");
        }
        ProcessRunner.commitAndPush(baseline.outputDirectory);
        // Pack the objects, as they would be in a long-lived clone.
        ProcessRunner.DEFAULT.run(baseline.outputDirectory, "git", "repack", "-adq", "--window=0");
        return baseline;
    }

    /** Skips commits that have no net effect. */
    void pullServices() throws IOException, InterruptedException {
        ProcessRunner.DEFAULT.run(servicesDirectory, "git", "pull", "-q", "--ff-only");
    }

    void run() throws IOException, InterruptedException {
        ProcessRunner.DEFAULT.run(servicesDirectory, "git", "pull", "-q", "--ff-only");
        String changes = ProcessRunner.DEFAULT.run(
                servicesDirectory, "git", "diff", "--name-status", "--no-renames", "ORIG_HEAD", "HEAD");
        ProcessRunner.DEFAULT.run(outputDirectory, "git", "pull", "-q", "--ff-only", "origin", "main");
        String version = Long.toString(System.nanoTime());
        for (String change : changes.lines().toList()) {
            if (change.startsWith("D")) {
                for (Path file : getServiceFiles(ServiceGenerator.parseServiceIndex(change))) {
                    Files.delete(file);
                }
            } else {
                writeServiceFiles(ServiceGenerator.parseServiceIndex(change), version);
            }
        }
        ProcessRunner.commitAndPush(outputDirectory);
    }

    private void writeServiceFiles(int serviceIndex, String version) throws IOException {
        for (Path file : getServiceFiles(serviceIndex)) {
            ProcessRunner.writeFile(
                    file,
                    "# " + file.getFileName() + " " + version + "\n"
                            + (file.startsWith(outputDirectory.resolve("configurations")) ? manifestText : ""));
        }
    }

    private List<Path> getServiceFiles(int serviceIndex) {
        String name = ServiceGenerator.getServiceName(serviceIndex);
        var files = new ArrayList<>(
                List.of(outputDirectory.resolve("translator-db/" + serviceIndex % 64 + "/" + name + ".yaml")));
        for (int deviceIndex : generator.getEndpointDevices(serviceIndex)) {
            files.add(outputDirectory.resolve("configurations/%s/service/%s/service-%s-%2$s.yaml"
                    .formatted(
                            ServiceGenerator.getZone(deviceIndex), ServiceGenerator.getDeviceName(deviceIndex), name)));
        }
        return files;
    }
}
