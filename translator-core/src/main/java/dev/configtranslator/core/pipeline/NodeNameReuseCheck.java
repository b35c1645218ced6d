package dev.configtranslator.core.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.configtranslator.core.state.NodeRecord;
import dev.configtranslator.model.error.InputException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Rejects a run that renames a device and also assigns its old name to another device, or assigns it another device's
 * name. The manifests that an invalid, blocked or unedited service keeps under that name would be applied to the wrong
 * device, and a service edited to match is wrong without the Node changes, so no part of the run is safe.
 */
final class NodeNameReuseCheck {
    private NodeNameReuseCheck() {}

    static void checkNodeNames(NodeRegistry nodes, Predicate<String> hasServices) {
        var changedNodes = new TreeMap<String, NodeRecord>();
        for (String name : nodes.getUpdatedNodes().keySet()) {
            NodeRecord previousNode = nodes.findStored(name);
            if (previousNode != null && !previousNode.hasSameAddressAndLoopback(getCurrentNode(nodes, name))) {
                changedNodes.put(name, previousNode);
            }
        }
        if (changedNodes.isEmpty()) {
            return;
        }
        ListMultimap<String, String> namesByAddress = Multimaps.index(
                nodes.getAll().keySet().stream()
                        .filter(name ->
                                !getCurrentNode(nodes, name).getAddress().isEmpty())
                        .toList(),
                name -> getCurrentNode(nodes, name).getAddress());
        changedNodes.forEach((name, previousNode) -> {
            // Allow addresses to move between Nodes that keep their loopbacks, and a copied Node to be corrected.
            Optional<String> reason = namesByAddress.get(previousNode.getAddress()).stream()
                    .filter(otherName -> nodes.findStored(otherName) == null
                            || (getCurrentNode(nodes, otherName).hasSameAddressAndLoopback(previousNode)
                                    && (previousNode.pendingRemoval() || changedNodes.containsKey(otherName))))
                    .map(otherName -> otherName + " takes its address")
                    .findFirst()
                    .or(() -> namesByAddress.get(getCurrentNode(nodes, name).getAddress()).stream()
                            .filter(otherName ->
                                    getCurrentNode(nodes, otherName).pendingRemoval()
                                            && getCurrentNode(nodes, otherName)
                                                    .hasSameAddressAndLoopback(getCurrentNode(nodes, name))
                                            && hasServices.test(otherName))
                            .map(otherName -> "it takes the address of " + otherName + ", which is being removed")
                            .findFirst());
            if (reason.isPresent() && hasServices.test(name)) {
                throw new InputException(
                        "nothing is translated, because Node " + name
                                + " has services and may now refer to a different device: " + reason.get()
                                + ". Revert this, and deploy it in two steps: first release the name or address, then reuse it");
            }
        });
    }

    private static NodeRecord getCurrentNode(NodeRegistry nodes, String name) {
        return requireNonNull(nodes.find(name));
    }
}
