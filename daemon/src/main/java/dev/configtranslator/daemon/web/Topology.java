package dev.configtranslator.daemon.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.configtranslator.application.query.ConfigStatusEntry;
import dev.configtranslator.application.query.StatusEntry;
import dev.configtranslator.application.query.StatusOverview;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The graph of devices by zone. The physical topology is unknown, so a link represents the services that two
 * devices share.
 */
record Topology(List<Zone> zones, List<Link> links) {
    private static final int MAX_LINKS = 400;

    record Zone(String name, @JsonProperty("routers") List<Device> devices) {}

    record Device(
            String name,
            @JsonProperty("state") String syncStatus,
            String health,
            @JsonProperty("configs") int configCount) {
        static Device of(StatusEntry entry) {
            return new Device(
                    entry.getName(),
                    entry.syncStatus().getLabel(),
                    entry.healthSummary().health().getLabel(),
                    entry.configs().size());
        }
    }

    record Link(
            String from,
            String to,
            @JsonProperty("services") int serviceCount,
            @JsonProperty("failing") int failingCount) {}

    private static final class LinkCounter {
        int serviceCount;
        int failingCount;
    }

    static Topology of(StatusOverview overview) {
        Map<String, List<StatusEntry>> devicesByZone = overview.getDevices().stream()
                .collect(Collectors.groupingBy(
                        device -> overview.getDevice(device.getName()).getZone(), TreeMap::new, Collectors.toList()));
        return new Topology(
                devicesByZone.entrySet().stream()
                        .map(zone -> new Zone(
                                zone.getKey(),
                                zone.getValue().stream().map(Device::of).toList()))
                        .toList(),
                buildLinks(overview));
    }

    /**
     * Returns no links if there are more than {@code MAX_LINKS}. A service on more than two devices is drawn as a chain
     * through them.
     */
    private static List<Link> buildLinks(StatusOverview overview) {
        var links = new LinkedHashMap<List<String>, LinkCounter>();
        for (StatusEntry service : overview.getServices()) {
            var failingByDevice = new TreeMap<String, Boolean>();
            for (ConfigStatusEntry config :
                    service.id().isConfigSet() ? List.<ConfigStatusEntry>of() : service.configs()) {
                failingByDevice.merge(
                        config.deviceName(), config.healthSummary().health().isFailing(), Boolean::logicalOr);
            }
            List<String> deviceNames = List.copyOf(failingByDevice.keySet());
            for (int i = 1; i < deviceNames.size(); i++) {
                List<String> linkDevices = deviceNames.subList(i - 1, i + 1);
                LinkCounter link = links.computeIfAbsent(linkDevices, _ -> new LinkCounter());
                link.serviceCount++;
                link.failingCount +=
                        linkDevices.stream().anyMatch(deviceName -> failingByDevice.getOrDefault(deviceName, false))
                                ? 1
                                : 0;
            }

            if (links.size() > MAX_LINKS) {
                return List.of();
            }
        }
        return links.entrySet().stream()
                .map(link -> new Link(
                        link.getKey().getFirst(),
                        link.getKey().getLast(),
                        link.getValue().serviceCount,
                        link.getValue().failingCount))
                .toList();
    }
}
