package dev.configtranslator.gnmi;

import dev.configtranslator.device.api.WireOperation;
import dev.configtranslator.gnmiproto.Gnmi;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Formats the operations of a gNMI SetRequest for display. */
public final class SetRequestFormatter {
    private SetRequestFormatter() {}

    public static List<WireOperation> listOperations(Gnmi.SetRequest request) {
        return Stream.of(
                        request.getDeleteList().stream()
                                .map(path -> new WireOperation("delete", formatPath(path), Optional.empty())),
                        request.getReplaceList().stream().map(update -> toOperation("replace", update)),
                        request.getUpdateList().stream().map(update -> toOperation("update", update)))
                .flatMap(operations -> operations)
                .toList();
    }

    private static WireOperation toOperation(String verb, Gnmi.Update update) {
        return new WireOperation(
                verb,
                formatPath(update.getPath()),
                Optional.of(update.getVal().getJsonIetfVal().toStringUtf8()));
    }

    private static String formatPath(Gnmi.Path path) {
        var text = new StringBuilder(path.getOrigin().isEmpty() ? "" : path.getOrigin() + ":");
        for (Gnmi.PathElem element : path.getElemList()) {
            text.append('/').append(element.getName());
            new TreeMap<>(element.getKeyMap())
                    .forEach((key, value) -> text.append('[')
                            .append(key)
                            .append('=')
                            .append(value)
                            .append(']'));
        }
        return text.toString();
    }
}
