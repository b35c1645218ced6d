package dev.configtranslator.gnmi;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.configtranslator.device.api.DeviceException;
import dev.configtranslator.gnmiproto.Gnmi;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.path.UnresolvedPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the response to a Get of one state leaf, in any number of list entries. It needs no schema: a sample path
 * identifies the list elements and their key names.
 */
final class StateResponseDecoder {
    /** Replaces the content of a container or list, which may be sensitive and must not be stored in Git. */
    private static final String NON_SCALAR_PLACEHOLDER = "(not a single value)";

    private final List<UnresolvedPath.Step> sampleSteps;
    private final Map<UnresolvedPath, String> values = new HashMap<>();

    private StateResponseDecoder(UnresolvedPath samplePath) {
        this.sampleSteps = samplePath.steps();
    }

    /** Returns the values by path. The paths use the element names of {@code samplePath}. */
    static Map<UnresolvedPath, String> decode(List<Gnmi.Notification> notifications, UnresolvedPath samplePath) {
        var decoder = new StateResponseDecoder(samplePath);
        for (Gnmi.Notification notification : notifications) {
            for (Gnmi.Update update : notification.getUpdateList()) {
                decoder.addUpdate(
                        Iterables.concat(
                                notification.getPrefix().getElemList(),
                                update.getPath().getElemList()),
                        update.getVal().getJsonIetfVal().toStringUtf8());
            }
        }
        return decoder.values;
    }

    /** A device may respond with the leaf or with any of its ancestors. */
    private void addUpdate(Iterable<Gnmi.PathElem> elements, String json) {
        var steps = new ArrayList<UnresolvedPath.Step>();
        for (Gnmi.PathElem element : elements) {
            if (steps.size() == sampleSteps.size()
                    || !stripModulePrefix(element.getName())
                            .equals(stripModulePrefix(
                                    sampleSteps.get(steps.size()).name()))) {
                return;
            }
            steps.add(new UnresolvedPath.Step(
                    sampleSteps.get(steps.size()).name(),
                    Maps.transformValues(element.getKeyMap(), GetResponseDecoder::unquoteKey)));
        }
        try {
            if (!steps.isEmpty() && !GetResponseDecoder.isEmpty(json)) {
                collectValues(steps, Json.read(json));
            }
        } catch (InputException _) {
            throw new DeviceException(
                    DeviceException.Kind.INDETERMINATE, "the reply to a Get of operational state is not valid JSON");
        }
    }

    private void collectValues(List<UnresolvedPath.Step> steps, DocumentNode node) {
        UnresolvedPath.Step expectedStep = sampleSteps.get(steps.size() - 1);
        if (steps.size() == sampleSteps.size()) {
            DocumentNode leaf = node instanceof Mapping wrapper ? findMember(wrapper, expectedStep.name()) : node;
            values.put(
                    new UnresolvedPath("", steps),
                    leaf instanceof Scalar scalar ? scalar.text() : NON_SCALAR_PLACEHOLDER);
            return;
        }
        for (DocumentNode item : DocumentNodes.toItemList(node)) {
            DocumentNode child = item instanceof Mapping members
                    ? findMember(members, sampleSteps.get(steps.size()).name())
                    : null;
            if (child != null) {
                var keys = new HashMap<>(steps.getLast().keys());
                expectedStep
                        .keys()
                        .keySet()
                        .forEach(key -> keys.computeIfAbsent(
                                key,
                                _ -> findMember((Mapping) item, key) instanceof Scalar value ? value.text() : null));
                var childSteps = new ArrayList<>(steps);
                childSteps.set(steps.size() - 1, new UnresolvedPath.Step(expectedStep.name(), keys));
                childSteps.add(
                        new UnresolvedPath.Step(sampleSteps.get(steps.size()).name(), Map.of()));
                collectValues(childSteps, child);
            }
        }
    }

    private static @Nullable DocumentNode findMember(Mapping members, String name) {
        return members.entries().entrySet().stream()
                .filter(member -> stripModulePrefix(member.getKey()).equals(stripModulePrefix(name)))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    private static String stripModulePrefix(String name) {
        return name.substring(name.indexOf(':') + 1);
    }
}
