package dev.configtranslator.simulator.gnmi;

import com.google.common.base.Suppliers;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.simulator.datastore.ConfigDatastore;
import dev.configtranslator.simulator.datastore.PathElement;
import dev.configtranslator.simulator.datastore.RpcErrorException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An index of the interfaces, xconnects and pseudowires of one configuration. Each is computed lazily. */
final class CrossConnectIndex {
    static final String INTERFACES_NODE = "Cisco-IOS-XR-ifmgr-cfg:interface-configurations";
    static final String IPV4_NODE = "Cisco-IOS-XR-ipv4-io-cfg:ipv4-network";
    static final String LOOPBACK_NAME = "Loopback0";

    private final ConfigDatastore configuration;
    private final SchemaNode root;
    private final Supplier<String> loopbackAddress = Suppliers.memoize(this::readLoopback);
    private final Supplier<Map<String, Boolean>> shutdownByInterface = Suppliers.memoize(this::readInterfaces);
    private final Supplier<List<Xconnect>> xconnects = Suppliers.memoize(this::readXconnects);
    private final Supplier<Map<Pseudowire, Xconnect>> xconnectsByPseudowire = Suppliers.memoize(() -> {
        var index = new HashMap<Pseudowire, Xconnect>();
        getXconnects()
                .forEach(xconnect -> xconnect.pseudowires().forEach(pseudowire -> index.put(pseudowire, xconnect)));
        return index;
    });

    record Pseudowire(String neighbor, String id) {}

    record Xconnect(String group, String name, List<String> circuits, List<Pseudowire> pseudowires) {}

    CrossConnectIndex(ConfigDatastore configuration, SchemaNode root) {
        this.configuration = configuration;
        this.root = root;
    }

    ConfigDatastore getConfiguration() {
        return configuration;
    }

    /** Returns the Loopback0 address, or an empty string if it has none or is shut down. */
    String getLoopbackAddress() {
        return loopbackAddress.get();
    }

    /** Returns, by name, whether each configured interface is shut down. */
    Map<String, Boolean> getShutdownByInterface() {
        return shutdownByInterface.get();
    }

    List<Xconnect> getXconnects() {
        return xconnects.get();
    }

    @Nullable
    Xconnect findXconnect(Pseudowire pseudowire) {
        return xconnectsByPseudowire.get().get(pseudowire);
    }

    private String readLoopback() {
        return queryEntries(
                        Map.of("active", "act", "interface-name", LOOPBACK_NAME),
                        INTERFACES_NODE,
                        "interface-configuration")
                .filter(entry -> entry.get("shutdown") == null)
                .map(entry -> entry.getMapping(IPV4_NODE)
                        .getMapping("addresses")
                        .getMapping("primary")
                        .getText("address", ""))
                .findFirst()
                .orElse("");
    }

    private Map<String, Boolean> readInterfaces() {
        var shutdownByName = new LinkedHashMap<String, Boolean>();
        queryEntries(Map.of("active", "act"), INTERFACES_NODE, "interface-configuration")
                .forEach(entry -> shutdownByName.put(entry.getText("interface-name"), entry.get("shutdown") != null));
        return shutdownByName;
    }

    private List<Xconnect> readXconnects() {
        return queryEntries(Map.of(), "Cisco-IOS-XR-l2vpn-cfg:l2vpn", "database", "xconnect-groups", "xconnect-group")
                .flatMap(group -> streamEntries(group, "p2p-xconnect")
                        .map(entry -> new Xconnect(
                                group.getText("name"),
                                entry.getText("name"),
                                streamEntries(entry, "attachment-circuit")
                                        .map(circuit -> circuit.getText("name"))
                                        .toList(),
                                streamEntries(entry, "pseudowire-neighbor-pseudowire-id")
                                        .map(pseudowire -> new Pseudowire(
                                                pseudowire.getText("neighbor"), pseudowire.getText("pseudowire-id")))
                                        .toList())))
                .toList();
    }

    private static Stream<Mapping> streamEntries(Mapping parent, String listName) {
        return parent.getMapping(listName + "s").getMappings(listName).stream();
    }

    /**
     * Returns the entries that match {@code keys} in the list at the path {@code names}; none if the schema lacks the
     * list.
     */
    private Stream<Mapping> queryEntries(Map<String, String> keys, String... names) {
        var path = new ArrayList<PathElement>();
        try {
            for (String name : names) {
                path.add(PathElement.of(
                        path.isEmpty() ? root : path.getLast().node(),
                        name,
                        path.size() == names.length - 1 ? keys : Map.of()));
            }
        } catch (RpcErrorException _) {
            return Stream.empty();
        }
        return configuration.findMatches(path).stream().map(match -> (Mapping) match.value());
    }
}
