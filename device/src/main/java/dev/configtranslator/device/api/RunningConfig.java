package dev.configtranslator.device.api;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.SchemaNode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The configuration read from a device.
 *
 * @param opaquePaths the nodes that also contain data outside the schema, which is therefore unmanaged
 */
public record RunningConfig(Map<DataPath, LeafValue> valuesByPath, Set<DataPath> opaquePaths) {
    /** Keeps the data of {@code reply} that the schema lacks or forbids, so that it is never treated as absent. */
    public static RunningConfig of(SchemaBinder reply) {
        var opaquePaths = new HashSet<DataPath>();
        for (SchemaBinder.BindingError error : reply.getErrors()) {
            DataPath path = error.path();
            if (path.getNode().hasTrait(SchemaNode.Trait.STATE)) {
                continue;
            }
            if (path.getNode().isLeaf() && !path.getParent().getNode().hasKey(path.getNode())) {
                reply.getValuesByPath().put(path, LeafValue.of(error.source()));
            } else {
                opaquePaths.add(path);
            }
        }
        return new RunningConfig(reply.getValuesByPath(), opaquePaths);
    }

    /** Returns the running configuration after {@code edit} is applied. */
    public RunningConfig withEdit(ConfigEdit edit) {
        var updatedValues = new LinkedHashMap<>(valuesByPath);
        Set<DataPath> deletedPaths = Set.copyOf(edit.deletes());
        updatedValues.keySet().removeIf(path -> path.isWithin(deletedPaths));
        updatedValues.putAll(edit.writes());
        return new RunningConfig(updatedValues, opaquePaths);
    }
}
