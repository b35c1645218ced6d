package dev.configtranslator.device.api;

import dev.configtranslator.model.error.SettingException;
import java.util.function.Supplier;

/** The result of one check. {@code detail} gives the actual value and, if the check failed, the correction. */
public record ProbeCheck(String name, boolean passed, String detail) {
    /** Runs {@code check}, which returns the detail or throws. */
    public static ProbeCheck of(String name, Supplier<String> check) {
        try {
            return new ProbeCheck(name, true, check.get());
        } catch (DeviceException | SettingException e) {
            return new ProbeCheck(name, false, String.valueOf(e.getMessage()));
        }
    }
}
