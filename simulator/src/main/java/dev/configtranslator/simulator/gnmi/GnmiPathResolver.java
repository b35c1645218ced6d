package dev.configtranslator.simulator.gnmi;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.simulator.datastore.PathElement;
import dev.configtranslator.simulator.datastore.RpcErrorException;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resolves gNMI paths as IOS XR does. */
record GnmiPathResolver(Schema schema, Set<Quirk> quirks) {
    private static final String NATIVE_ORIGIN = "cisco_native";
    private static final String OPENCONFIG_ORIGIN = "openconfig";

    /** Prepends {@code prefix} to {@code path}. {@code prefix} is null if the request has none. */
    static Gnmi.Path prependPrefix(Gnmi.@Nullable Path prefix, Gnmi.Path path) {
        if (prefix == null) {
            return path;
        }
        // The origin of an empty prefix must also match, as in IOS XR 7.10.2 and later.
        if (!path.getOrigin().isEmpty() && !path.getOrigin().equals(prefix.getOrigin())) {
            throw Status.INVALID_ARGUMENT
                    .withDescription("prefix and path origins do not match")
                    .asRuntimeException();
        }
        return prefix.toBuilder().addAllElem(path.getElemList()).build();
    }

    List<PathElement> resolvePath(Gnmi.Path path) {
        var elements = new ArrayList<PathElement>();
        SchemaNode parent = schema.root();
        for (Gnmi.PathElem element : path.getElemList()) {
            elements.add(PathElement.of(
                    parent,
                    elements.isEmpty() ? qualifyName(path.getOrigin(), element.getName()) : element.getName(),
                    decodeKeys(element)));
            parent = elements.getLast().node();
        }
        return elements;
    }

    Map<String, String> decodeKeys(Gnmi.PathElem element) {
        return !quirks.contains(Quirk.QUOTED_KEYS)
                ? element.getKeyMap()
                : Maps.toMap(element.getKeyMap().keySet(), key -> {
                    try {
                        return Json.read(element.getKeyOrThrow(key)).asText(key);
                    } catch (InputException _) {
                        throw new RpcErrorException("malformed-message", "lexical error: invalid char in json text.");
                    }
                });
    }

    /**
     * Returns the first element as {@code module:name}, accepting only the forms confirmed to work on IOS XR. An empty
     * {@code origin} means OpenConfig.
     */
    String qualifyName(String origin, String name) {
        boolean isUnqualified = !name.contains(":");
        Set<Quirk> originQuirks =
                Sets.intersection(quirks, Set.of(Quirk.ORIGIN_MODULE, Quirk.ORIGIN_CISCO_NATIVE, Quirk.ORIGIN_NONE));
        if (origin.isEmpty() && !isUnqualified && originQuirks.contains(Quirk.ORIGIN_NONE)) {
            return name;
        }
        if (origin.isEmpty() || origin.equals(OPENCONFIG_ORIGIN)) {
            return schema.root().getChildrenNamed(name.substring(name.indexOf(':') + 1)).stream()
                    .filter(node -> node.module().startsWith(OPENCONFIG_ORIGIN + "-")
                            && (isUnqualified || node.toString().equals(name)))
                    .findFirst()
                    .orElseThrow(() -> new RpcErrorException(
                            RpcErrorException.UNKNOWN_ELEMENT, name + " is not in the origin " + OPENCONFIG_ORIGIN))
                    .toString();
        }
        if (isUnqualified == origin.equals(NATIVE_ORIGIN)
                || !(originQuirks.isEmpty()
                        || originQuirks.contains(isUnqualified ? Quirk.ORIGIN_MODULE : Quirk.ORIGIN_CISCO_NATIVE))) {
            throw new RpcErrorException(RpcErrorException.UNKNOWN_ELEMENT, name + " is not in the origin " + origin);
        }
        return isUnqualified ? origin + ":" + name : name;
    }

    /** Returns {@code requestedPath} with the keys of {@code matchedPath} added. */
    Gnmi.Path addMatchedKeys(Gnmi.Path requestedPath, List<PathElement> matchedPath) {
        Gnmi.Path.Builder path = requestedPath.toBuilder();
        for (int i = 0; i < matchedPath.size(); i++) {
            path.getElemBuilder(i)
                    .putAllKey(Maps.transformValues(
                            matchedPath.get(i).keys(),
                            key -> quirks.contains(Quirk.QUOTED_KEYS) && key.form() != LeafValue.Form.LITERAL
                                    ? '"' + key.toKeyText() + '"'
                                    : key.toKeyText()));
        }
        return path.build();
    }

    static String formatPath(Gnmi.Path path) {
        return (path.getOrigin().isEmpty() ? "" : path.getOrigin() + ":")
                + path.getElemList().stream()
                        .map(element -> element.getName()
                                + new TreeMap<>(element.getKeyMap())
                                        .entrySet().stream()
                                                .map(key -> "[" + key.getKey() + " = '" + key.getValue() + "']")
                                                .collect(Collectors.joining()))
                        .collect(Collectors.joining("/"));
    }
}
