package dev.configtranslator.model.manifest;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.error.InputException;
import java.util.List;

/**
 * The address and connection references of one device.
 *
 * @param hostName the hostname that the device must report, or empty
 * @param schema the provider and version of its Schema; may be empty
 * @param credentials the name of its Secret, or empty
 * @param profile the name of its TargetConnectionProfile, or empty
 */
public record DiscoveryRule(
        String address, String hostName, String credentials, String profile, Mapping schema, PlatformId platform) {
    public static final String KIND = "DiscoveryRule";
    public static final String PLATFORM_ANNOTATION = Manifest.DOMAIN + "/platform";

    /**
     * Parses the entry of {@code rule} for {@code device}: the only address, or the one whose hostName is {@code
     * device}.
     */
    public static DiscoveryRule of(Manifest rule, String device) {
        List<Mapping> addresses = rule.getSpec().getMappings("addresses");
        Mapping entry = addresses.stream()
                .filter(item -> addresses.size() == 1 || Ascii.equalsIgnoreCase(item.getText("hostName", ""), device))
                .findFirst()
                .orElseThrow(() -> new InputException(rule.getSpec().line(), "addresses has no item for " + device));
        String address = entry.getText("address");
        if (!InetAddresses.isInetAddress(address) && !InternetDomainName.isValid(address)) {
            throw entry.createInvalidValueError("address", "an IP address or a host name");
        }
        List<DocumentNode> profiles = rule.getSpec().getList("targetConnectionProfiles");
        Mapping firstProfile = profiles.isEmpty()
                ? Mapping.EMPTY
                : profiles.getFirst().asMapping("an item of targetConnectionProfiles");
        return new DiscoveryRule(
                address,
                entry.getText("hostName", ""),
                getOptionalName(firstProfile, "credentials"),
                getOptionalName(firstProfile, "connectionProfile"),
                rule.getSpec().getMapping("defaultSchema"),
                PlatformId.of(rule.getAnnotations(), PLATFORM_ANNOTATION));
    }

    private static String getOptionalName(Mapping parent, String key) {
        return parent.get(key) == null ? "" : NameValidator.getValidName(parent, key);
    }
}
