package dev.configtranslator.reconciler.state;

import dev.configtranslator.model.format.StoredEnum;
import java.util.Collections;
import java.util.Set;

/** Health as derived from the operational state of devices, ordered from best to worst. */
public enum Health implements StoredEnum {
    UP("Up"),
    UNKNOWN("Unknown"),
    DEGRADED("Degraded"),
    DOWN("Down");
    private final String storedName;

    Health(String storedName) {
        this.storedName = storedName;
    }

    @Override
    public String getStoredName() {
        return storedName;
    }

    /** Aggregates the health of {@code components}. The result is DOWN only if no component is known to work. */
    public static Health aggregate(Set<Health> components) {
        if (components.contains(DEGRADED) || (components.contains(DOWN) && components.contains(UP))) {
            return DEGRADED;
        }
        return components.isEmpty() ? UNKNOWN : Collections.max(components);
    }

    public boolean isFailing() {
        return this == DEGRADED || this == DOWN;
    }

    public String getLabel() {
        return storedName;
    }
}
