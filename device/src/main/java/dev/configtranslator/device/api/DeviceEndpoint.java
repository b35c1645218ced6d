package dev.configtranslator.device.api;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DeviceFingerprint;
import dev.configtranslator.model.manifest.PlatformId;

/**
 * The address and connection settings of one device.
 *
 * @param hostName the hostname that the device must report, or empty to skip the check
 * @param secretName the name of the Secret with its credentials, or empty
 */
public record DeviceEndpoint(
        String host, String hostName, ConnectionProfile profile, String secretName, PlatformId platform) {
    /** Returns the host and port in canonical form. Endpoints with equal addresses are the same device. */
    public String getAddress() {
        String canonicalHost = InetAddresses.isInetAddress(host)
                ? InetAddresses.toAddrString(InetAddresses.forString(host))
                : Ascii.toLowerCase(host);
        return HostAndPort.fromParts(canonicalHost, profile.port()).toString();
    }

    public DeviceFingerprint toFingerprint(String deviceName) {
        return new DeviceFingerprint(deviceName, getAddress(), Strings.emptyToNull(hostName));
    }

    public boolean hasSameAddress(DeviceEndpoint other) {
        return getAddress().equals(other.getAddress());
    }
}
