package dev.configtranslator.core.testing;

import java.util.Map;

/** Builds resources of the starter's kinds, and translators for minimal test kinds. */
public final class ResourceFixtures {
    private ResourceFixtures() {}

    public static String createResource(String kind, String name, String spec) {
        return "apiVersion: config-translator.dev/v1alpha1\nkind: " + kind + "\nmetadata: {name: " + name + "}\nspec: {"
                + spec + " }\n";
    }

    public static String createEndpoints(String firstDevice, String secondDevice, String port) {
        return "firstEndpoint: {deviceName: %s, interface: %s}, secondEndpoint: {deviceName: %s, interface: %s}"
                .formatted(firstDevice, port, secondDevice, port);
    }

    /** Returns an L2Tunnel between edge01 and edge02, whose spec starts with {@code extraFields}. */
    public static String createTunnel(String name, int vlan, String extraFields) {
        return createResource(
                "L2Tunnel",
                name,
                extraFields + "vlan: " + vlan + ", " + createEndpoints("edge01", "edge02", "Gi0/0/0/2"));
    }

    public static String createSite(String name, String device, int vlan) {
        return "{name: %s, deviceName: %s, interface: Gi0/0/0/2, vlan: %d}".formatted(name, device, vlan);
    }

    public static String createVpn(String name, String... sites) {
        return createResource("L3VPN", name, "sites: [\n" + String.join(",\n", sites) + "]");
    }

    /** Returns the files of a translator for {@code kind}. If {@code template} is empty, the kind renders nothing. */
    public static Map<String, String> createTranslatorFiles(String kind, String sections, String template) {
        return Map.of(
                "translators/" + kind + "/translator.yaml",
                "spec:\n  for: {group: config-translator.dev, version: v1alpha1, kind: " + kind + "}\n  files: ["
                        + (template.isEmpty() ? "" : "t.peb") + "]\n" + sections.indent(2),
                "translators/" + kind + "/t.peb",
                template);
    }

    /** Returns a template for a Config on edge01 whose description is the value of {@code expression}. */
    public static String createDescriptionTemplate(String expression) {
        return InMemoryRepositories.createConfig(
                "\"note-{{ metadata.name }}\"", "edge01", "\"{{ " + expression + " }}\"");
    }
}
