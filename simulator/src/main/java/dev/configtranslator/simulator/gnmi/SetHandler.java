package dev.configtranslator.simulator.gnmi;

import com.google.common.base.Ascii;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.simulator.datastore.PathElement;
import dev.configtranslator.simulator.datastore.RpcErrorException;
import dev.configtranslator.simulator.datastore.Transaction;
import io.grpc.Status;
import java.util.List;
import java.util.function.Consumer;

/** Handles Set as IOS XR does: deletes, then replaces, then updates, applied atomically. */
record SetHandler(SimulatedDevice device) {
    Gnmi.SetResponse handleRequest(Gnmi.SetRequest request) {
        if (request.getUnionReplaceCount() > 0) {
            throw Status.UNIMPLEMENTED
                    .withDescription("gNMI: union_replace is not supported")
                    .asRuntimeException();
        }
        var response = Gnmi.SetResponse.newBuilder().setMessage(Gnmi.Error.getDefaultInstance());
        device.commitConfig(running -> {
            Transaction transaction = running.beginTransaction();
            for (Gnmi.Path path : request.getDeleteList()) {
                response.addResponse(
                        applyOperation(request, Gnmi.UpdateResult.Operation.DELETE, path, transaction::delete));
            }
            for (Gnmi.Update update : request.getReplaceList()) {
                response.addResponse(applyOperation(
                        request,
                        Gnmi.UpdateResult.Operation.REPLACE,
                        update.getPath(),
                        path -> transaction.replace(path, parseJsonValue(update))));
            }
            for (Gnmi.Update update : request.getUpdateList()) {
                response.addResponse(applyOperation(
                        request,
                        Gnmi.UpdateResult.Operation.UPDATE,
                        update.getPath(),
                        path -> transaction.update(path, parseJsonValue(update))));
            }
            try {
                return transaction.commit();
            } catch (RpcErrorException e) {
                throw Status.INTERNAL
                        .withDescription("gNMI commit-request: " + e.getMessage())
                        .asRuntimeException();
            }
        });
        return response.setTimestamp(GnmiService.getTimestampNanos()).build();
    }

    private Gnmi.UpdateResult applyOperation(
            Gnmi.SetRequest request,
            Gnmi.UpdateResult.Operation operation,
            Gnmi.Path path,
            Consumer<List<PathElement>> action) {
        try {
            List<PathElement> steps = device.getPathResolver()
                    .resolvePath(
                            GnmiPathResolver.prependPrefix(request.hasPrefix() ? request.getPrefix() : null, path));
            if (steps.isEmpty()) {
                throw new RpcErrorException("operation-not-supported", "the root path cannot be set");
            }
            action.accept(steps);
        } catch (RpcErrorException e) {
            throw Status.ABORTED
                    .withDescription("gNMI: set-request " + Ascii.toLowerCase(operation.name()) + ": " + e.getMessage())
                    .asRuntimeException();
        }
        return Gnmi.UpdateResult.newBuilder()
                .setPath(path)
                .setOp(operation)
                .setMessage(Gnmi.Error.getDefaultInstance())
                .build();
    }

    private static DocumentNode parseJsonValue(Gnmi.Update update) {
        if (!update.getVal().hasJsonIetfVal()) {
            throw new RpcErrorException(
                    RpcErrorException.INVALID_VALUE,
                    "not supported val type: " + update.getVal().getValueCase().getNumber());
        }
        try {
            return Json.read(update.getVal().getJsonIetfVal().toStringUtf8());
        } catch (InputException e) {
            throw new RpcErrorException("malformed-message", e.getMessage());
        }
    }
}
