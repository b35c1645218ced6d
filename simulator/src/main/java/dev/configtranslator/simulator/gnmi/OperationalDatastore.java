package dev.configtranslator.simulator.gnmi;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.simulator.datastore.RpcErrorException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operational data of a device, which is available regardless of the loaded schema. */
record OperationalDatastore(SimulatedDevice device) {
    private static final Map<String, List<String>> KEYS_BY_LIST = Map.of(
            "xconnect", List.of("group-name", "xconnect-name"),
            "interface-brief", List.of("interface-name"),
            "commit", List.of("commit"));

    /** Returns each node that {@code path} matches, by its fully keyed path. */
    Map<Gnmi.Path, DocumentNode> findMatches(Gnmi.Path path) {
        var matches = new LinkedHashMap<Gnmi.Path, DocumentNode>();
        try {
            DocumentNode topLevelNode = path.getElemCount() == 0
                    ? null
                    : findTopLevelNode(device.getPathResolver()
                            .qualifyName(path.getOrigin(), path.getElem(0).getName()));
            if (topLevelNode != null) {
                collectMatches(topLevelNode, path, 1, matches);
            }
        } catch (RpcErrorException _) {
            return Map.of();
        }
        return Collections.unmodifiableMap(matches);
    }

    private @Nullable DocumentNode findTopLevelNode(String name) {
        return switch (name) {
            case "Cisco-IOS-XR-shellutil-oper:system-time" -> nestValue(device.getHostname(), "uptime", "host-name");
            case "Cisco-IOS-XR-config-cfgmgr-exec-oper:config-manager" ->
                nestValue(
                        List.of(DocumentNodes.createMapping(
                                "commit", device.getCommitId(), "commit-id", device.getCommitId(), "line", "ems")),
                        "global",
                        "config-commit",
                        "commits",
                        "commit");
            case "Cisco-IOS-XR-l2vpn-oper:l2vpnv2" ->
                nestValue(new LinkStateCalculator(device).getXconnectStates(), "active", "xconnects", "xconnect");
            case "Cisco-IOS-XR-pfi-im-cmd-oper:interfaces" ->
                nestValue(new LinkStateCalculator(device).getInterfaceStates(), "interface-briefs", "interface-brief");
            default -> null;
        };
    }

    private static DocumentNode nestValue(Object value, String... names) {
        DocumentNode doc = DocumentNodes.of(value);
        for (String name : List.of(names).reversed()) {
            doc = DocumentNodes.createMapping(name, doc);
        }
        return doc;
    }

    private void collectMatches(DocumentNode node, Gnmi.Path path, int depth, Map<Gnmi.Path, DocumentNode> matches) {
        if (depth == path.getElemCount()) {
            matches.put(path, node);
            return;
        }
        Gnmi.PathElem element = path.getElem(depth);
        DocumentNode child = node instanceof Mapping members ? members.get(element.getName()) : null;
        if (child instanceof Sequence list) {
            Map<String, String> requestedKeys =
                    Maps.filterValues(device.getPathResolver().decodeKeys(element), value -> !value.equals("*"));
            for (DocumentNode entry : list.items()) {
                Map<String, String> keys =
                        Maps.toMap(requireNonNull(KEYS_BY_LIST.get(element.getName())), ((Mapping) entry)::getText);
                if (keys.entrySet().containsAll(requestedKeys.entrySet())) {
                    Gnmi.Path.Builder keyedPath = path.toBuilder();
                    keyedPath
                            .getElemBuilder(depth)
                            .putAllKey(Maps.transformValues(
                                    keys, key -> device.hasQuirk(Quirk.QUOTED_KEYS) ? '"' + key + '"' : key));
                    collectMatches(entry, keyedPath.build(), depth + 1, matches);
                }
            }
        } else if (child != null && element.getKeyCount() == 0) {
            collectMatches(child, path, depth + 1, matches);
        }
    }
}
