package dev.configtranslator.simulator.gnmi;

import com.google.protobuf.ByteString;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.simulator.datastore.ConfigDatastore;
import dev.configtranslator.simulator.datastore.PathElement;
import dev.configtranslator.simulator.datastore.RpcErrorException;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.Map;

/** Handles Get as IOS XR does. */
record GetHandler(SimulatedDevice device) {
    private static final int PADDING_BYTES = 5 << 20;

    Gnmi.GetResponse handleRequest(Gnmi.GetRequest request) {
        if (request.getEncoding() != Gnmi.Encoding.JSON_IETF) {
            throw Status.UNIMPLEMENTED
                    .withDescription("gNMI: unsupported get-request encoding: " + request.getEncoding())
                    .asRuntimeException();
        }
        ConfigDatastore running = device.getRunningConfig();
        var response = Gnmi.GetResponse.newBuilder().setError(Gnmi.Error.getDefaultInstance());
        for (Gnmi.Path requestedPath : request.getPathList()) {
            Gnmi.Path path =
                    GnmiPathResolver.prependPrefix(request.hasPrefix() ? request.getPrefix() : null, requestedPath);
            response.addNotification(Gnmi.Notification.newBuilder()
                    .setTimestamp(GnmiService.getTimestampNanos())
                    .addAllUpdate(createUpdates(running, path, request.getType())));
        }
        return response.build();
    }

    private List<Gnmi.Update> createUpdates(ConfigDatastore running, Gnmi.Path path, Gnmi.GetRequest.DataType type) {
        Map<Gnmi.Path, DocumentNode> state =
                type == Gnmi.GetRequest.DataType.CONFIG ? Map.of() : new OperationalDatastore(device).findMatches(path);
        if (!state.isEmpty()) {
            return state.entrySet().stream()
                    .map(node -> createUpdate(node.getKey(), node.getValue()))
                    .toList();
        }

        try {
            List<PathElement> elements = device.getPathResolver().resolvePath(path);
            boolean includesConfig = type == Gnmi.GetRequest.DataType.CONFIG || type == Gnmi.GetRequest.DataType.ALL;
            List<ConfigDatastore.Match> matches = includesConfig ? running.findMatches(elements) : List.of();
            int getIndex = device.nextGetIndex();
            int lagPhase = device.hasQuirk(Quirk.LAGGING_GETS) && device.getCommitCount() > 0 ? getIndex : 2;
            if (!matches.isEmpty() && lagPhase > 0) {
                return matches.stream()
                        .map(match -> createUpdate(
                                device.getPathResolver().addMatchedKeys(path, match.path()),
                                encodeMatch(match, new GetResponseEncoder(device.getQuirks(), lagPhase == 1))))
                        .toList();
            }
            if (device.hasQuirk(Quirk.EMPTY_REPLIES) || !matches.isEmpty()) {
                return List.of(
                                List.<Gnmi.Update>of(),
                                List.of(Gnmi.Update.newBuilder().setPath(path).build()),
                                List.of(createUpdate(path, Mapping.EMPTY)))
                        .get(getIndex % 3);
            }
        } catch (RpcErrorException _) {
            // IOS XR returns the same error for an unknown path as for an absent one.
            throw createNotFoundError(path);
        }
        throw createNotFoundError(path);
    }

    private static StatusRuntimeException createNotFoundError(Gnmi.Path path) {
        return Status.NOT_FOUND
                .withDescription("Requested element(s) not found: '" + GnmiPathResolver.formatPath(path) + "'")
                .asRuntimeException();
    }

    private DocumentNode encodeMatch(ConfigDatastore.Match match, GetResponseEncoder encoder) {
        if (match.path().isEmpty()) {
            return encoder.encodeValue(device.getSchema().root(), match.value());
        }
        PathElement lastElement = match.path().getLast();
        // An entry that contains only its keys is returned as an empty object.
        if (match.value() instanceof Mapping members
                && members.entries().size() == lastElement.keys().size()) {
            return Mapping.EMPTY;
        }
        DocumentNode value = encoder.encodeValue(lastElement.node(), match.value());
        if (lastElement.node().kind() == SchemaNode.Kind.LIST) {
            return device.hasQuirk(Quirk.ENTRIES_AS_ARRAYS) ? Sequence.of(List.of(value)) : value;
        }
        return match.path().size() == 1 ? encoder.addUnknownNode(value) : value;
    }

    private Gnmi.Update createUpdate(Gnmi.Path path, DocumentNode value) {
        String json = Json.write(value)
                + (device.hasQuirk(Quirk.LARGE_REPLIES) && value instanceof Mapping ? " ".repeat(PADDING_BYTES) : "");
        return Gnmi.Update.newBuilder()
                .setPath(path)
                .setVal(Gnmi.TypedValue.newBuilder().setJsonIetfVal(ByteString.copyFromUtf8(json)))
                .build();
    }
}
