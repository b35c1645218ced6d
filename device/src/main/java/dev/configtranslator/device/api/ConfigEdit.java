package dev.configtranslator.device.api;

import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.yang.LeafValue;
import java.util.List;
import java.util.Map;

/** The operations of one transaction: the deletes, then the writes with parents first. */
public record ConfigEdit(List<DataPath> deletes, Map<DataPath, LeafValue> writes) {
    public int size() {
        return deletes.size() + writes.size();
    }

    public boolean isEmpty() {
        return deletes.isEmpty() && writes.isEmpty();
    }
}
