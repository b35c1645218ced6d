package dev.configtranslator.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.configtranslator.cli.starter.Starter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Commits tunnels directly to the server's services repository. Each tunnel has a unique combination of port and VLAN,
 * and a name that does not sort by index.
 *
 * @param flat true if all services are in one directory instead of 256
 */
record ServiceGenerator(Path repository, int deviceCount, boolean flat) {
    private static final int VLAN_COUNT = 4000;
    private static final int DIRECTORY_COUNT = 256;

    /**
     * {@code git fast-import} takes quadratic time in the size of a directory, so larger imports use subdirectories and
     * are flattened afterwards.
     */
    private static final int MAX_FLAT_IMPORT = 5000;

    private static final String FLATTEN_SCRIPT = """
            services=$(git ls-tree -r main:services | sed 's,\t.*/,\t,' | git mktree)
            root=$(git ls-tree main | sed "s,[0-9a-f]*\tservices\\$,$services\tservices," | git mktree)
            git update-ref refs/heads/main "$(git commit-tree -p main -m Flatten "$root")"
            """;

    static String getDeviceName(int deviceIndex) {
        return "pe" + deviceIndex;
    }

    static String getLoopbackAddress(int deviceIndex) {
        return "10.1." + deviceIndex / 256 + "." + deviceIndex % 256;
    }

    static String getZone(int deviceIndex) {
        return "zone" + deviceIndex % 10;
    }

    static String getServiceName(int serviceIndex) {
        return "c" + Integer.toHexString(serviceIndex * 0x9E3779B1) + "-" + serviceIndex;
    }

    static int parseServiceIndex(String path) {
        return Integer.parseInt(path.substring(path.lastIndexOf('-') + 1, path.lastIndexOf('.')));
    }

    static String createResource(String kind, String name, String spec) {
        return "apiVersion: config-translator.dev/v1alpha1\nkind: " + kind + "\nmetadata:\n  name: " + name
                + "\nspec:\n" + spec.indent(2);
    }

    static String createNode(int deviceIndex, int port) {
        return createResource("Node", getDeviceName(deviceIndex), """
                zone: %s
                loopbackIP: %s
                connectIP: 127.0.0.1
                port: %d
                tlsServerName: ems.cisco.com
                """.formatted(
                        getZone(deviceIndex), getLoopbackAddress(deviceIndex), port));
    }

    List<Integer> getEndpointDevices(int serviceIndex) {
        return List.of(
                serviceIndex % deviceCount,
                (serviceIndex + 1 + serviceIndex / deviceCount % (deviceCount - 1)) % deviceCount);
    }

    String createTunnel(int serviceIndex, String description) {
        return createResource("L2Tunnel", getServiceName(serviceIndex), """
                description: %s
                vlan: %d
                pseudowire: %d
                firstEndpoint:
                  deviceName: %s
                  interface: GigabitEthernet0/0/0/%6$d
                secondEndpoint:
                  deviceName: %5$s
                  interface: GigabitEthernet0/0/0/%6$d
                """.formatted(
                        description,
                        1 + serviceIndex % VLAN_COUNT,
                        1 + serviceIndex,
                        getDeviceName(getEndpointDevices(serviceIndex).get(0)),
                        getDeviceName(getEndpointDevices(serviceIndex).get(1)),
                        serviceIndex / VLAN_COUNT));
    }

    void commitServices(ChangeType changeType, int firstIndex, int count) throws IOException, InterruptedException {
        if (flat && count > MAX_FLAT_IMPORT) {
            new ServiceGenerator(repository, deviceCount, false).commitServices(changeType, firstIndex, count);
            ProcessRunner.DEFAULT.run(repository, "sh", "-ec", FLATTEN_SCRIPT);
            return;
        }
        String description = "order " + System.nanoTime();
        commitFiles(
                changeType == ChangeType.REMOVED ? "Remove\n\nAllow-Mass-Delete: " + count : "Change",
                IntStream.range(firstIndex, firstIndex + count)
                        .mapToObj(serviceIndex -> Map.entry(
                                getServicePath(serviceIndex),
                                changeType == ChangeType.REMOVED ? "" : createTunnel(serviceIndex, description)))
                        // git fast-import is slow for a large directory unless the paths are sorted.
                        .sorted(Map.Entry.comparingByKey()));
    }

    private String getServicePath(int serviceIndex) {
        return "services/" + (flat ? "" : serviceIndex % DIRECTORY_COUNT + "/") + getServiceName(serviceIndex)
                + ".yaml";
    }

    /**
     * Deletes the Node of {@code deviceIndex}, and each of the first {@code serviceCount} services that has an endpoint
     * on it.
     */
    void removeDevice(int deviceIndex, int serviceCount) throws IOException, InterruptedException {
        commitFiles(
                "Retire\n\nAllow-Mass-Delete: " + (serviceCount + 1),
                Stream.concat(
                                Stream.of("nodes/" + getDeviceName(deviceIndex) + ".yaml"),
                                IntStream.range(0, serviceCount)
                                        .filter(serviceIndex ->
                                                getEndpointDevices(serviceIndex).contains(deviceIndex))
                                        .mapToObj(this::getServicePath))
                        .map(path -> Map.entry(path, "")));
    }

    /** Commits the starter's tunnel template with {@code oldText} replaced by {@code newText}. */
    void editTemplate(String oldText, String newText) throws IOException, InterruptedException {
        String path = "translators/l2tunnel/router.peb";
        commitFiles(
                "Edit",
                Stream.of(Map.entry(
                        path,
                        new String(requireNonNull(Starter.readFiles().get(path)), UTF_8).replace(oldText, newText))));
    }

    /** Writes each file, or deletes it if its text is empty. */
    void commitFiles(String message, Stream<Map.Entry<String, String>> files) throws IOException, InterruptedException {
        ProcessRunner.commitFiles(repository, message, files);
    }
}
