package dev.configtranslator.cli.demo;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.RolloutPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLWriteFeature;

/** A fleet that is large enough to demonstrate the web view and a rollout. */
final class DemoTopology {
    private static final List<String> ZONES = List.of("north", "east", "south", "west");
    private static final int DEVICES_PER_ZONE = 5;
    private static final List<String> CUSTOMERS = List.of(
            "bank", "clinic", "museum", "airport", "library", "harbour", "college", "stadium", "dairy", "theatre",
            "tram", "brewery");
    private static final List<String> SITES = List.of("office", "backup", "depot");

    private static final YAMLMapper YAML = YAMLMapper.builder()
            .disable(YAMLWriteFeature.WRITE_DOC_START_MARKER)
            .enable(YAMLWriteFeature.MINIMIZE_QUOTES)
            .build();

    private record Resource(String apiVersion, String kind, Metadata metadata, Record spec) {}

    private record Metadata(String name) {}

    private record NodeSpec(
            String zone,
            @JsonProperty("loopbackIP") String loopbackIp,
            @JsonProperty("connectIP") String connectIp,
            int port,
            boolean insecure) {}

    private record TunnelSpec(int vlan, Endpoint firstEndpoint, Endpoint secondEndpoint) {}

    private record Endpoint(
            String deviceName, @JsonProperty("interface") String interfaceName) {}

    private record VpnSpec(String description, List<Site> sites) {}

    private record Site(
            String name,
            String deviceName,
            @JsonProperty("interface") String interfaceName,
            int vlan) {}

    private record RolloutPolicySpec(String settle) {}

    private final DemoEnvironment demoEnvironment;
    private final List<String> deviceNames = new ArrayList<>();
    private final Map<String, String> contentsByPath = new TreeMap<>();

    DemoTopology(DemoEnvironment demoEnvironment) {
        this.demoEnvironment = demoEnvironment;
    }

    /** Starts the simulated devices, and returns the files of their Nodes and services, by path. */
    Map<String, String> buildTopology() {
        for (String zone : ZONES) {
            for (int number = 1; number <= DEVICES_PER_ZONE; number++) {
                String name = zone + "-pe" + number;
                deviceNames.add(name);
                String loopbackAddress = "10.20.0." + deviceNames.size();
                addResourceFile(
                        "nodes/",
                        "Node",
                        name,
                        new NodeSpec(
                                zone,
                                loopbackAddress,
                                "127.0.0.1",
                                demoEnvironment.startDevice(name, loopbackAddress),
                                true));
            }
        }
        for (int i = 0; i < CUSTOMERS.size() * SITES.size(); i++) {
            int firstDeviceIndex = i % deviceNames.size();
            // Every fourth tunnel ends in the next zone; the others have both endpoints in one zone.
            int secondDeviceIndex = i % 4 == 3
                    ? (firstDeviceIndex + DEVICES_PER_ZONE) % deviceNames.size()
                    : firstDeviceIndex
                            - firstDeviceIndex % DEVICES_PER_ZONE
                            + (firstDeviceIndex + 1 + i / deviceNames.size()) % DEVICES_PER_ZONE;
            addResourceFile(
                    "services/",
                    "L2Tunnel",
                    CUSTOMERS.get(i / SITES.size()) + "-" + SITES.get(i % SITES.size()),
                    new TunnelSpec(
                            300 + i,
                            createEndpoint(deviceNames.get(firstDeviceIndex), 1 + i % 3),
                            createEndpoint(deviceNames.get(secondDeviceIndex), 1 + i % 3)));
        }
        addResourceFile(
                "services/",
                "L2Tunnel",
                "utility-uplink",
                new TunnelSpec(400, createEndpoint("edge03", 4), createEndpoint("north-pe1", 4)));

        addResourceFile(
                "services/",
                "L3VPN",
                "retail",
                new VpnSpec(
                        "Shops and warehouses",
                        ZONES.stream()
                                .map(zone -> new Site(zone, zone + "-pe3", "GigabitEthernet0/0/0/2", 500))
                                .toList()));
        addResourceFile("services/", RolloutPolicy.KIND, RolloutPolicy.NAME, new RolloutPolicySpec("0s"));
        return contentsByPath;
    }

    /** Fails one interface of east-pe3, and stops the server of west-pe5. */
    void injectFaults() {
        demoEnvironment.getDevice("east-pe3").setPortFailed("GigabitEthernet0/0/0/2", true);
        requireNonNull(demoEnvironment.getServers().get("west-pe5")).close();
    }

    private static Endpoint createEndpoint(String deviceName, int portNumber) {
        return new Endpoint(deviceName, "GigabitEthernet0/0/0/" + portNumber);
    }

    private void addResourceFile(String directory, String kind, String name, Record spec) {
        contentsByPath.put(
                directory + name + ".yaml",
                YAML.writeValueAsString(new Resource(Manifest.DOMAIN + "/v1alpha1", kind, new Metadata(name), spec)));
    }
}
