package dev.configtranslator.simulator.gnmi;

import com.google.common.base.Suppliers;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Calculates the state of a device's interfaces and xconnects from its own and its peers' current configuration. */
public final class LinkStateCalculator {
    private final SimulatedDevice device;
    private final Supplier<Map<String, SimulatedDevice>> peers;
    private final Map<SimulatedDevice, Set<String>> failedPortsByDevice = new HashMap<>();

    public LinkStateCalculator(SimulatedDevice device) {
        this.device = device;
        peers = Suppliers.memoize(() -> device.getFabric().getDevicesByLoopback());
    }

    public List<Mapping> getInterfaceStates() {
        return device.getCrossConnectIndex().getShutdownByInterface().keySet().stream()
                .map(name -> {
                    String state = "im-state-" + getInterfaceState(device, name);
                    return DocumentNodes.createMapping("interface-name", name, "state", state, "line-state", state);
                })
                .toList();
    }

    public List<Mapping> getXconnectStates() {
        return device.getCrossConnectIndex().getXconnects().stream()
                .map(xconnect -> DocumentNodes.createMapping(
                        "group-name",
                        xconnect.group(),
                        "xconnect-name",
                        xconnect.name(),
                        "state",
                        "l2vpn-xc-state-" + getXconnectState(xconnect)))
                .toList();
    }

    /** A subinterface inherits the down state of its parent interface, which is assumed to exist. */
    private String getInterfaceState(SimulatedDevice targetDevice, String name) {
        List<String> interfaceAndParent =
                List.of(name, name.contains(".") ? name.substring(0, name.indexOf('.')) : name);
        if (interfaceAndParent.stream()
                .anyMatch(interfaceName -> targetDevice
                        .getCrossConnectIndex()
                        .getShutdownByInterface()
                        .getOrDefault(interfaceName, false))) {
            return "admin-down";
        }
        return Collections.disjoint(
                        interfaceAndParent,
                        failedPortsByDevice.computeIfAbsent(targetDevice, SimulatedDevice::getFailedPorts))
                ? "up"
                : "down";
    }

    private String getXconnectState(CrossConnectIndex.Xconnect xconnect) {
        if (!isResolved(device, xconnect)) {
            return "unresolved";
        }
        return areCircuitsUp(device, xconnect)
                        && xconnect.pseudowires().stream().allMatch(this::isPeerUp)
                ? "up"
                : "down";
    }

    private static boolean isResolved(SimulatedDevice targetDevice, CrossConnectIndex.Xconnect xconnect) {
        return xconnect.circuits().size() + xconnect.pseudowires().size() == 2
                && xconnect.circuits().stream()
                        .allMatch(name -> !name.contains(".")
                                || targetDevice
                                        .getCrossConnectIndex()
                                        .getShutdownByInterface()
                                        .containsKey(name));
    }

    private boolean areCircuitsUp(SimulatedDevice targetDevice, CrossConnectIndex.Xconnect xconnect) {
        return isResolved(targetDevice, xconnect)
                && xconnect.circuits().stream()
                        .allMatch(name -> getInterfaceState(targetDevice, name).equals("up"));
    }

    /**
     * The peer must configure this device's Loopback0 with the same pseudowire id. It also signals a fault of its own
     * attachment circuit.
     */
    private boolean isPeerUp(CrossConnectIndex.Pseudowire pseudowire) {
        String localLoopback = device.getCrossConnectIndex().getLoopbackAddress();
        SimulatedDevice peer = peers.get().get(pseudowire.neighbor());
        if (peer == null || peer.equals(device) || !device.equals(peers.get().get(localLoopback))) {
            return false;
        }
        CrossConnectIndex.Xconnect peerXconnect = peer.getCrossConnectIndex()
                .findXconnect(new CrossConnectIndex.Pseudowire(localLoopback, pseudowire.id()));
        return peerXconnect != null && areCircuitsUp(peer, peerXconnect);
    }
}
