package dev.configtranslator.core.state;

import com.google.common.base.Strings;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.manifest.DeviceFingerprint;
import dev.configtranslator.model.manifest.NameValidator;

/**
 * A Node's last valid document. Services are rendered from it, so an invalid Node file does not affect them.
 *
 * @param pendingRemoval whether the Node was deleted from the source, and is retained only for its existing users
 */
public record NodeRecord(Mapping document, boolean pendingRemoval) {
    public String getZone() {
        return NameValidator.getValidDirectoryName(document.getMapping("spec"), "zone");
    }

    /** Returns {@code connectIP} and {@code port}, or "" if there is no {@code connectIP}. */
    public String getAddress() {
        Mapping spec = document.getMapping("spec");
        return spec.get("connectIP") instanceof Scalar host
                ? host.text() + (spec.get("port") instanceof Scalar port ? " " + port.text() : "")
                : "";
    }

    /** Returns whether this Node has the address or the hostname of {@code other}. */
    public boolean isSameDevice(NodeRecord other) {
        return toFingerprint().isSameDevice(other.toFingerprint());
    }

    private DeviceFingerprint toFingerprint() {
        return new DeviceFingerprint(
                document.getMapping("metadata").getText("name"), Strings.emptyToNull(getAddress()), getHostName());
    }

    private String getHostName() {
        return document.getMapping("spec").get("hostName") instanceof Scalar name
                ? name.text()
                : document.getMapping("metadata").getText("name");
    }

    /** Compares the address and {@code loopbackIP}, which a rename does not change. */
    public boolean hasSameAddressAndLoopback(NodeRecord other) {
        return getAddress().equals(other.getAddress()) && getLoopback().equals(other.getLoopback());
    }

    private String getLoopback() {
        return document.getMapping("spec").getText("loopbackIP", "");
    }

    public Mapping getLabels() {
        return document.getMapping("metadata").getMapping("labels");
    }

    public Mapping toDocument() {
        return DocumentNodes.createMapping("leaving", pendingRemoval ? true : null, "document", document);
    }

    static NodeRecord of(Mapping document) {
        return new NodeRecord(document.getMapping("document"), document.getBoolean("leaving", false));
    }
}
