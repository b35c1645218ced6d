package dev.configtranslator.device.api;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A read of configuration. A driver uses only {@code schema} and {@code paths}; the rest is for the session decorators.
 *
 * @param writtenValues the values written to the device, the most certain first
 * @param knownValues the values of all desired and recorded Configs, which identify the nodes that contain secrets
 * @param baseline an earlier result for the same paths, which this read confirms or replaces
 */
public record ConfigQuery(
        Schema schema,
        List<DataPath> paths,
        List<Map<DataPath, LeafValue>> writtenValues,
        List<Map<DataPath, LeafValue>> knownValues,
        Optional<RunningConfig> baseline) {
    public ConfigQuery withBaseline(RunningConfig newBaseline) {
        return new ConfigQuery(schema, paths, writtenValues, knownValues, Optional.of(newBaseline));
    }
}
