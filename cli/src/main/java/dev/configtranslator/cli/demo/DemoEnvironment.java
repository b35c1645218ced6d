package dev.configtranslator.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.InetAddresses;
import dev.configtranslator.cli.option.ApplicationFactory;
import dev.configtranslator.cli.starter.Starter;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.PendingCommit;
import dev.configtranslator.git.repository.Remote;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaCache;
import dev.configtranslator.model.yang.YangFiles;
import dev.configtranslator.simulator.gnmi.AuthenticationInterceptor;
import dev.configtranslator.simulator.gnmi.Fabric;
import dev.configtranslator.simulator.gnmi.SimulatedDevice;
import dev.configtranslator.simulator.gnmi.SimulatorServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Two bare repositories in a temporary directory and the starter's three simulated devices, isolated from the user's
 * repositories, cache and settings.
 */
final class DemoEnvironment implements AutoCloseable {
    private static final String BRANCH = "main";
    private static final List<String> DEVICE_NAMES = List.of("edge01", "edge02", "edge03");

    private final Path temporaryDirectory;
    private final String password = UUID.randomUUID().toString();
    private final Map<String, SimulatorServer> serversByDevice = new LinkedHashMap<>();
    private final List<Mirror> mirrors = new ArrayList<>();
    private final Fabric fabric = new Fabric();
    private @Nullable Schema schema;

    DemoEnvironment() throws IOException {
        temporaryDirectory = Files.createTempDirectory("config-translator-demo");
    }

    /**
     * Starts the devices and creates the repositories. Returns the starter's files, with the port of each Node set to
     * that of its simulated device.
     */
    SortedMap<String, byte[]> startEnvironment() throws IOException {
        SortedMap<String, byte[]> starterFiles = Starter.readFiles();
        Path yangDirectory = Files.createDirectory(temporaryDirectory.resolve(RepositoryLayout.YANG_DIRECTORY));
        for (var file : starterFiles
                .subMap(RepositoryLayout.YANG_DIRECTORY + "/", RepositoryLayout.YANG_DIRECTORY + "0")
                .entrySet()) {
            Files.write(yangDirectory.resolve(FileTree.getFileName(file.getKey())), file.getValue());
        }
        schema = new SchemaCache(temporaryDirectory.resolve("cache"), ApplicationFactory.getDefaultPlatform())
                .loadSchema(YangFiles.fromDirectory(yangDirectory));
        for (String name : DEVICE_NAMES) {
            String path = "nodes/" + name + ".yaml";
            String nodeYaml = new String(requireNonNull(starterFiles.get(path)), UTF_8);
            int port = startDevice(
                    name,
                    Manifest.of(YamlReader.read(nodeYaml).getFirst()).getSpec().getText("loopbackIP"));
            starterFiles.put(
                    path, nodeYaml.replaceFirst("port: \\d+", "port: " + port).getBytes(UTF_8));
        }

        for (String name : List.of("services.git", "device-configs.git")) {
            mirrors.add(ApplicationFactory.openMirror(
                    Remote.createBare(name, temporaryDirectory.resolve(name)),
                    temporaryDirectory.resolve("cache"),
                    false));
        }
        return starterFiles;
    }

    /** Starts the simulated device {@code name} on a free port of 127.0.0.1, and returns that port. */
    int startDevice(String name, String loopbackAddress) {
        SimulatedDevice device = fabric.addDevice(new SimulatedDevice(name, requireNonNull(schema), null));
        device.setLoopback(loopbackAddress);
        var server = new SimulatorServer(
                device,
                new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0),
                null,
                new AuthenticationInterceptor("demo", password));
        serversByDevice.put(name, server);
        return server.getPort();
    }

    Map<String, String> getEnvironmentVariables() {
        return Map.of(
                "IN_REPO_PATH", temporaryDirectory.resolve("services.git").toString(),
                "OUT_REPO_PATH",
                        temporaryDirectory.resolve("device-configs.git").toString(),
                "CACHE_DIR", temporaryDirectory.resolve("cache").toString(),
                "YANG_PATH",
                        temporaryDirectory
                                .resolve(RepositoryLayout.YANG_DIRECTORY)
                                .toString(),
                "GNMI_USERNAME", "demo",
                "GNMI_PASSWORD", password);
    }

    Map<String, SimulatorServer> getServers() {
        return serversByDevice;
    }

    SimulatedDevice getDevice(String name) {
        return requireNonNull(serversByDevice.get(name)).getDevice();
    }

    /** Pushes a commit with the edits of {@code editor} to the services repository, as an operator would. */
    Snapshot pushServicesCommit(String message, Consumer<FileEdits> editor) {
        Mirror servicesMirror = mirrors.getFirst();
        try (PendingCommit pendingCommit =
                servicesMirror.beginCommit(servicesMirror.fetchBranch(BRANCH).tip())) {
            editor.accept(pendingCommit.getEdits());
            Snapshot newCommit = pendingCommit.createCommit(message + "\n");
            if (!servicesMirror.pushCommit(BRANCH, newCommit)) {
                throw new EnvironmentException(
                        "cannot push to the demo's services repository: another process updated the branch " + BRANCH);
            }
            return newCommit;
        }
    }

    Snapshot fetchDeviceConfigsTip() {
        return mirrors.getLast().fetchBranch(BRANCH).tip();
    }

    @Override
    public void close() throws IOException {
        serversByDevice.values().forEach(SimulatorServer::close);
        mirrors.forEach(Mirror::close);
        MoreFiles.deleteRecursively(temporaryDirectory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
