package dev.configtranslator.gnmi;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.ArrayList;

/** Decodes Get responses in each of the formats that devices are known to return. */
final class GetResponseDecoder {
    private GetResponseDecoder() {}

    /**
     * Adds the response to a Get of {@code requestedPath} to {@code binder}. Its paths may be longer than the requested
     * path, and its origins may differ. Returns false if it has no data.
     */
    static boolean decodeInto(Gnmi.GetResponse response, DataPath requestedPath, SchemaBinder binder) {
        boolean hasData = false;
        for (Gnmi.Notification notification : response.getNotificationList()) {
            for (Gnmi.Update update : notification.getUpdateList()) {
                Gnmi.TypedValue value = update.getVal();
                if (!value.hasJsonIetfVal() && value.getValueCase() != Gnmi.TypedValue.ValueCase.VALUE_NOT_SET) {
                    throw createDecodeException(
                            requestedPath,
                            "it is " + Ascii.toLowerCase(value.getValueCase().name()) + ", not JSON_IETF");
                }
                UnresolvedPath path = decodePath(
                        Iterables.concat(
                                notification.getPrefix().getElemList(),
                                update.getPath().getElemList()),
                        requestedPath);
                String json = value.getJsonIetfVal().toStringUtf8();
                // An entry with only its keys, or an empty presence container, is returned as empty although it exists.
                boolean exists = !path.steps().getLast().keys().isEmpty()
                        || (!json.isBlank() && requestedPath.getNode().kind() == SchemaNode.Kind.PRESENCE);
                try {
                    if (exists || !isEmpty(json)) {
                        binder.addItem(path, isEmpty(json) ? Mapping.EMPTY : Json.read(json));
                        hasData = true;
                    }
                } catch (InputException _) {
                    // The parser's message could contain a password.
                    throw createDecodeException(requestedPath, "it is not valid JSON");
                }
            }
        }
        return hasData;
    }

    static boolean isEmpty(String json) {
        return CharMatcher.noneOf("{} \r\n\t").indexIn(json) < 0;
    }

    private static UnresolvedPath decodePath(Iterable<Gnmi.PathElem> elements, DataPath requestedPath) {
        var steps = new ArrayList<UnresolvedPath.Step>();
        for (Gnmi.PathElem element : elements) {
            String name = element.getName();
            if (steps.isEmpty()
                    && name.substring(name.indexOf(':') + 1)
                            .equals(requestedPath.getTopLevelNode().name())) {
                name = requestedPath.getTopLevelNode().toString();
            }
            steps.add(new UnresolvedPath.Step(
                    name, Maps.transformValues(element.getKeyMap(), GetResponseDecoder::unquoteKey)));
        }
        if (steps.isEmpty()
                || !steps.getFirst()
                        .name()
                        .equals(requestedPath.getTopLevelNode().toString())) {
            throw createDecodeException(requestedPath, "its path does not match the request");
        }
        return new UnresolvedPath("", steps);
    }

    static String unquoteKey(String key) {
        return key.length() >= 2 && key.startsWith("\"") && key.endsWith("\"")
                ? key.substring(1, key.length() - 1)
                : key;
    }

    private static DeviceException createDecodeException(DataPath requestedPath, String reason) {
        return new DeviceException(
                DeviceException.Kind.INDETERMINATE,
                "cannot read the reply to a Get of " + requestedPath + ": " + reason);
    }
}
