package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.configtranslator.core.claim.Claim;
import dev.configtranslator.core.render.NodeLookup;
import dev.configtranslator.core.state.Dependency;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.core.state.TranslatorState;
import dev.configtranslator.core.storage.TypedTableView;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.ReasonCode;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The effective Nodes of a run: the stored ones overlaid with this run's changes. Immutable. */
final class NodeRegistry implements NodeLookup {
    private final PlatformProfile platform;
    private final TypedTableView<NodeRecord> rows;
    private final Map<String, Optional<NodeRecord>> storedNodeCache;
    private final Map<String, NodeRecord> updatedNodes;
    private final Supplier<SortedMap<String, NodeRecord>> allNodes = Suppliers.memoize(this::loadAllNodes);

    NodeRegistry(TranslatorState previousState, PlatformProfile platform) {
        this(platform, previousState.getNodes(), new ConcurrentHashMap<>(), Map.of());
    }

    private NodeRegistry(
            PlatformProfile platform,
            TypedTableView<NodeRecord> rows,
            Map<String, Optional<NodeRecord>> storedNodeCache,
            Map<String, NodeRecord> updatedNodes) {
        this.platform = platform;
        this.rows = rows;
        this.storedNodeCache = storedNodeCache;
        this.updatedNodes = updatedNodes;
    }

    /** Returns the stored Nodes overlaid with {@code nodesByName}. */
    NodeRegistry withUpdatedNodes(Map<String, NodeRecord> nodesByName) {
        return new NodeRegistry(platform, rows, storedNodeCache, Map.copyOf(nodesByName));
    }

    @Override
    public @Nullable NodeRecord find(String name) {
        NodeRecord node = updatedNodes.get(name);
        return node != null ? node : findStored(name);
    }

    @Override
    public SortedMap<String, NodeRecord> getAll() {
        return allNodes.get();
    }

    @Nullable
    NodeRecord findStored(String name) {
        return storedNodeCache
                .computeIfAbsent(name, key -> Optional.ofNullable(rows.get(key)))
                .orElse(null);
    }

    private SortedMap<String, NodeRecord> loadAllNodes() {
        SortedMap<String, NodeRecord> nodes = rows.scan("");
        nodes.putAll(updatedNodes);
        return Collections.unmodifiableSortedMap(nodes);
    }

    /** Returns the Nodes that this run has updated or reverted, by name. */
    Map<String, NodeRecord> getUpdatedNodes() {
        return updatedNodes;
    }

    Set<Dependency> getChangedDependencies() {
        var dependencies = new HashSet<Dependency>();
        updatedNodes.forEach((name, currentNode) -> {
            NodeRecord storedNode = findStored(name);
            if (storedNode == null
                    || !Json.write(storedNode.toDocument()).equals(Json.write(currentNode.toDocument()))) {
                dependencies.add(Dependency.ofNode(name));
            }
            // A Node that is pending removal may be removed in any run, and the manifests spread to it must be removed
            // with it.
            if (storedNode == null
                    || currentNode.pendingRemoval()
                    || !storedNode.getZone().equals(currentNode.getZone())
                    || !Json.write(storedNode.getLabels()).equals(Json.write(currentNode.getLabels()))) {
                dependencies.add(Dependency.NODES);
            }
        });
        return dependencies;
    }

    @Override
    public long getBandwidth(Claim.Port port) {
        return getBandwidth(requireNonNull(find(port.device())).document(), port.name(), platform);
    }

    /**
     * Returns the capacity of {@code port} in Mbit/s: its entry in {@code spec.bandwidth} of {@code node}, or else the
     * speed of its interface type.
     */
    static long getBandwidth(Mapping node, String port, PlatformProfile platform) {
        Mapping bandwidthByPort =
                node.getMapping("spec").get("bandwidth") instanceof Mapping ports ? ports : Mapping.EMPTY;
        for (String name : bandwidthByPort.entries().keySet()) {
            if (platform.canonicalizeInterfaceName(name).equals(port)) {
                return bandwidthByPort.getInt(name, 0, Integer.MAX_VALUE);
            }
        }
        OptionalInt speed = platform.getInterfaceSpeedMbps(port);
        if (speed.isEmpty()) {
            throw new InputException("the bandwidth of " + MessageFormatter.quoteText(port)
                            + " is not known; give it in Mbit/s under spec.bandwidth of Node "
                            + node.getMapping("metadata").getText("name"))
                    .withReason(
                            ReasonCode.MISSING_NODE_FIELD,
                            port,
                            node.getMapping("metadata").getText("name"));
        }
        return speed.getAsInt();
    }
}
