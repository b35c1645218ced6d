package dev.configtranslator.device.api;

import dev.configtranslator.device.platform.PlatformProfile;
import java.util.List;

/** Formats edits for one device. It refers to no session and no secret, so a report may keep it. */
public record EditFormatter(DeviceDriver driver, DeviceInfo device, PlatformProfile platform) {
    public List<WireOperation> formatEdit(ConfigEdit edit) {
        return driver.formatEdit(edit, device, platform);
    }
}
