package dev.configtranslator.model.manifest;

import dev.configtranslator.model.document.Mapping;

/** The name of a network operating system. */
public record PlatformId(String name) {
    /** The platform of a device whose manifests and record name none. It is part of the stored format. */
    public static final PlatformId DEFAULT = new PlatformId("iosxr");

    /** Reads the optional field {@code key} of {@code parent}. */
    public static PlatformId of(Mapping parent, String key) {
        return parent.get(key) == null ? DEFAULT : new PlatformId(NameValidator.getValidName(parent, key));
    }

    @Override
    public String toString() {
        return name;
    }
}
