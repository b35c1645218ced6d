package dev.configtranslator.model.manifest;

import com.fasterxml.jackson.annotation.JsonValue;

/**
 * Identifies a device's record. It is derived from the first name that the device had, and does not change when the
 * device is renamed.
 */
public record DeviceId(@JsonValue String text) implements Comparable<DeviceId> {
    @Override
    public int compareTo(DeviceId other) {
        return text.compareTo(other.text);
    }

    /** Returns the stored form. */
    @Override
    public String toString() {
        return text;
    }
}
