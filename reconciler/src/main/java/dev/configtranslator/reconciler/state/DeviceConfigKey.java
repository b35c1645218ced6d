package dev.configtranslator.reconciler.state;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.DeviceId;

/**
 * Identifies one Config on one device.
 */
public record DeviceConfigKey(DeviceId deviceId, ConfigKey key) implements Comparable<DeviceConfigKey> {
    @JsonCreator
    static DeviceConfigKey parse(String text) {
        int separatorIndex = text.indexOf('/');
        if (separatorIndex < 0) {
            throw new InputException(MessageFormatter.quoteText(text) + " is not in the format device/kind/name");
        }
        return new DeviceConfigKey(
                new DeviceId(text.substring(0, separatorIndex)), new ConfigKey(text.substring(separatorIndex + 1)));
    }

    @Override
    public int compareTo(DeviceConfigKey other) {
        return deviceId.equals(other.deviceId) ? key.compareTo(other.key) : deviceId.compareTo(other.deviceId);
    }

    /** Returns the stored form. */
    @JsonValue
    @Override
    public String toString() {
        return deviceId + "/" + key;
    }
}
