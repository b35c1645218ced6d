package dev.configtranslator.simulator.datastore;

import static java.util.Objects.requireNonNull;

import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One element of a resolved path.
 *
 * @param keys the key values in the request, by name; an omitted key matches any value
 */
public record PathElement(SchemaNode node, Map<String, LeafValue.Atom> keys) {
    /**
     * Resolves {@code name} and {@code keyTexts} within {@code parent}. A node of another module must be qualified with
     * its module name.
     */
    public static PathElement of(SchemaNode parent, String name, Map<String, String> keyTexts) {
        SchemaNode node = parent.findMember(name);
        if (node == null) {
            throw new RpcErrorException(RpcErrorException.UNKNOWN_ELEMENT, name);
        }
        var keys = new HashMap<String, LeafValue.Atom>();
        keyTexts.forEach((key, text) -> {
            if (!node.keys().contains(key)) {
                throw new RpcErrorException(RpcErrorException.UNKNOWN_ELEMENT, name + " has no key " + key);
            }
            if (!text.equals("*")) {
                keys.put(
                        key,
                        Optional.ofNullable(node.getKeyNode(key).type().parse(text))
                                .orElseThrow(() -> new RpcErrorException(
                                        RpcErrorException.INVALID_VALUE, key + " = '" + text + "'")));
            }
        });
        return new PathElement(node, Map.copyOf(keys));
    }

    public boolean hasAllKeys() {
        return keys.size() == node.keys().size();
    }

    boolean matchesElement(PathElement storedElement) {
        return node.equals(storedElement.node) && storedElement.keys.entrySet().containsAll(keys.entrySet());
    }

    /** Formats {@code path} as in IOS XR error messages. */
    public static String formatPath(List<PathElement> path) {
        return path.stream()
                .map(element -> element.node.name()
                        + element.node.keys().stream()
                                .filter(element.keys::containsKey)
                                .map(key -> "[" + key + " = '"
                                        + requireNonNull(element.keys.get(key)).toKeyText() + "']")
                                .collect(Collectors.joining()))
                .collect(Collectors.joining(
                        "/", path.isEmpty() ? "" : path.getFirst().node.module() + ":", ""));
    }
}
