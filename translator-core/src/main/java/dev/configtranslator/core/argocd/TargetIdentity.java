package dev.configtranslator.core.argocd;

import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.DiscoveryRule;
import dev.configtranslator.model.manifest.Manifest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The attributes that identify a device independently of its Node's name.
 *
 * @param endpoint the address and port; empty if the device has never had a DiscoveryRule
 * @param hostName the Target name that the Node last requested; a renamed device keeps its previous Target instead
 */
record TargetIdentity(TargetLocation location, String endpoint, String hostName) {
    TargetIdentity(TargetLocation location, String endpoint) {
        this(location, endpoint, location.target());
    }

    TargetIdentity withLocation(TargetLocation newLocation) {
        return new TargetIdentity(newLocation, endpoint, hostName);
    }

    TargetIdentity withoutHostName() {
        return new TargetIdentity(location, endpoint);
    }

    boolean matchesName(String name) {
        return location.target().equals(name) || hostName.equals(name);
    }

    /**
     * Derives the identity from the device's {@code manifests}. They must include its DiscoveryRule, unless there is
     * none or it is unchanged since {@code previous}.
     */
    static TargetIdentity of(String device, String zone, List<Manifest> manifests, @Nullable TargetIdentity previous) {
        for (Manifest manifest : manifests) {
            if (manifest.hasGroupAndKind(Manifest.INVENTORY_GROUP, DiscoveryRule.KIND)) {
                DiscoveryRule rule = DiscoveryRule.of(manifest, device);
                String port = manifests.stream()
                        .filter(profile -> profile.hasGroupAndKind(Manifest.INVENTORY_GROUP, ConnectionProfile.KIND)
                                && profile.name().equals(rule.profile()))
                        .map(profile -> profile.getSpec().getText("port", ""))
                        .findFirst()
                        .orElse(rule.profile());
                return new TargetIdentity(
                        TargetLocation.of(
                                zone, manifest.namespace(), rule.hostName().isEmpty() ? device : rule.hostName()),
                        rule.address() + " " + port);
            }
        }
        TargetIdentity fallback =
                previous != null ? previous : new TargetIdentity(TargetLocation.of(zone, "default", device), "");
        String namespace = manifests.stream()
                .filter(manifest -> manifest.isConfig() && fallback.endpoint.isEmpty())
                .findFirst()
                .map(config ->
                        config.getLabels().getText(Manifest.TARGET_NAMESPACE_LABEL, fallback.location.namespace()))
                .orElse(fallback.location.namespace());
        return new TargetIdentity(
                new TargetLocation(zone, namespace, fallback.location.target()), fallback.endpoint, fallback.hostName);
    }

    static TargetIdentity of(Mapping document) {
        return new TargetIdentity(
                new TargetLocation(document.getText("zone"), document.getText("namespace"), document.getText("target")),
                document.getText("endpoint"),
                document.getText("hostName"));
    }

    Mapping toDocument() {
        return DocumentNodes.createMapping(
                "zone",
                location.zone(),
                "namespace",
                location.namespace(),
                "target",
                location.target(),
                "endpoint",
                endpoint,
                "hostName",
                hostName);
    }
}
