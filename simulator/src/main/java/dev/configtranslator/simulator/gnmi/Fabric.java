package dev.configtranslator.simulator.gnmi;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The MPLS core between simulated devices, in which every Loopback0 is reachable from every device. */
public final class Fabric {
    private final Map<String, SimulatedDevice> devicesByHostname = new ConcurrentHashMap<>();

    /** Adds {@code device}, replacing any device with the same hostname. */
    public SimulatedDevice addDevice(SimulatedDevice device) {
        devicesByHostname.put(device.getHostname(), device);
        device.setFabric(this);
        return device;
    }

    /** Returns the devices by Loopback0 address. An address configured on more than one device is omitted. */
    Map<String, SimulatedDevice> getDevicesByLoopback() {
        var devicesByAddress = new HashMap<String, SimulatedDevice>();
        var excludedAddresses = new HashSet<>(Set.of(""));
        for (SimulatedDevice device : devicesByHostname.values()) {
            String address = device.getCrossConnectIndex().getLoopbackAddress();
            if (devicesByAddress.put(address, device) != null) {
                excludedAddresses.add(address);
            }
        }
        devicesByAddress.keySet().removeAll(excludedAddresses);
        return devicesByAddress;
    }
}
