package dev.configtranslator.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import dev.configtranslator.model.file.FileTree;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Generates random edits of conflicting, nested and dependent services, and checks their manifests. */
final class RandomServices {
    private static final Pattern CLAIMED_VALUE = Pattern.compile(
            "interface-name=(.*)]|p2p-xconnect\\[(name=\\d+)]|  (address: .*)|vrfs/vrf\\[(vrf-name=.*)]");
    private static final Pattern SERVICE_ANNOTATION = Pattern.compile("/service: (.*)");

    private RandomServices() {}

    static Map<String, String> initializeSource(SortedMap<String, String> source) {
        source.keySet().removeIf(path -> path.contains("/tests/") || path.startsWith("samples/"));
        source.put("pools/pools.yaml", createPools(4, "global"));
        source.putAll(ResourceFixtures.createTranslatorFiles(
                "Note",
                "claims: [{router: \"'edge01'\", port: \"'Gi0/0/0/1'\", bandwidth: spec.rate}]\npolicies: [{rule: \"nodes.all(n, n.spec.zone != 'zone2')\", message: moved}]",
                ResourceFixtures.createDescriptionTemplate(
                        "spec.of is defined ? (spec.of | lookup('L2Tunnel')).spec.pseudowire : 0")));
        source.putAll(ResourceFixtures.createTranslatorFiles(
                "Offer",
                "allocate: [{field: id, pool: pseudowire}]",
                ResourceFixtures.createTunnel("\"{{ metadata.name }}.t\"", 4, "pseudowire: {{ spec.id }}, ") + "---\n"
                        + ResourceFixtures.createVpn(
                                "\"{{ metadata.name }}.v\"",
                                ResourceFixtures.createSite("s", "{{ spec.router }}", 5))));
        return Map.copyOf(source);
    }

    static String createPools(int size, String scope) {
        return ResourceFixtures.createResource("Pool", "pseudowire", "integers: 1-" + size + ", scope: " + scope)
                + "---\n"
                + ResourceFixtures.createResource("Pool", "vpn", "integers: 1-3") + "---\n"
                + ResourceFixtures.createResource("Pool", "vpn-link", "prefixes: 10.0.0.0/28, length: 30");
    }

    static void applyRandomChange(SortedMap<String, String> source, Map<String, String> starterFiles, Random random) {
        String name = pickServiceName(random);
        String file = "services/" + name + ".yaml";
        String node = "nodes/" + pickNodeName(random) + ".yaml";
        switch (random.nextInt(24)) {
            case 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 -> source.put(file, createRandomResource(name, random));
            case 10, 11, 12 -> source.remove(file);
            case 13, 14 -> {
                String newName = pickServiceName(random);
                Optional.ofNullable(source.remove(file))
                        .ifPresent(text -> source.put(
                                "services/" + newName + ".yaml", text.replace("{name: " + name, "{name: " + newName)));
            }
            case 15 ->
                source.computeIfPresent(
                        file,
                        (_, text) -> pickOne(
                                random, text + "[", text.replace("vlan", "vlam"), text.replace("edge02", "edge09")));
            case 16 -> source.computeIfPresent(file, (_, text) -> text.replaceFirst("edge0\\d", pickNodeName(random)));
            case 17 ->
                source.put(
                        "pools/pools.yaml",
                        pickOne(
                                random,
                                createPools(2 + random.nextInt(6), pickOne(random, "global", "router")),
                                createPools(0, "global")));
            case 18 ->
                source.compute(
                        node,
                        (path, _) -> pickOne(
                                random,
                                null,
                                starterFiles.get(path).replaceFirst("zone\\d", "zone" + random.nextInt(3))));
            case 19 ->
                source.computeIfPresent(
                        pickOne(
                                random,
                                "translators/l3vpn-site/site.peb",
                                InMemoryRepositories.TUNNEL_TEMPLATE,
                                "translators/l3vpn-site/translator.yaml"),
                        (_, text) -> pickOne(
                                random,
                                null,
                                text.replace("priority: 20", "priority: 21"),
                                text.replace("spec.vlan", "spec.oops")));
            case 20 -> source.keySet().removeIf(path -> path.startsWith("services/") && random.nextBoolean());
            default -> source.putAll(Maps.filterKeys(starterFiles, path -> !path.startsWith("pools/")));
        }
    }

    /** Services s0 to s4 are mostly tunnels, so that references to them usually resolve. */
    static String createRandomResource(String name, Random random) {
        String dependsOnField = random.nextInt(5) == 0 ? "dependsOn: L2Tunnel/s" + random.nextInt(5) + ", " : "";
        String pseudowireField = random.nextInt(3) == 0 ? "pseudowire: " + (1 + random.nextInt(6)) + ", " : "";
        String endpoints = ResourceFixtures.createEndpoints(
                pickNodeName(random), pickNodeName(random), "Gi0/0/0/" + (1 + random.nextInt(2)));
        return switch (name.compareTo("s5") < 0 && random.nextInt(8) > 0 ? 0 : random.nextInt(8)) {
            case 0 ->
                ResourceFixtures.createResource(
                        "L2Tunnel",
                        name,
                        dependsOnField + pseudowireField + "vlan: " + (1 + random.nextInt(5)) + ", " + endpoints);
            case 1 ->
                ResourceFixtures.createResource(
                        "L2Link", name, dependsOnField + pseudowireField + "bandwidth: 10, " + endpoints);
            case 2, 3 ->
                ResourceFixtures.createResource(
                        "Note",
                        name,
                        dependsOnField + pickOne(random, "", "of: s" + random.nextInt(5) + ", ") + "rate: "
                                + 100 * (1 + random.nextInt(7)));
            case 4 ->
                ResourceFixtures.createResource("Offer", name, dependsOnField + "router: " + pickNodeName(random));
            default ->
                ResourceFixtures.createVpn(
                        name,
                        Stream.of("a", "b", "c")
                                .filter(_ -> random.nextInt(3) > 0)
                                .map(site -> ResourceFixtures.createSite(
                                                site, pickNodeName(random), 3 + random.nextInt(9))
                                        .replace(
                                                "}",
                                                pickOne(
                                                        random,
                                                        "}",
                                                        "}",
                                                        "}",
                                                        ", link: 10.0.0." + 4 * random.nextInt(5) + "/30}")))
                                .toArray(String[]::new));
        };
    }

    static String pickServiceName(Random random) {
        return "s" + random.nextInt(10);
    }

    static String pickNodeName(Random random) {
        return "edge0" + (1 + random.nextInt(3));
    }

    static String pickOne(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Asserts that no value has two owners, using only the manifests. */
    static void assertNoDuplicateClaims(Map<String, String> manifests) {
        var ownersByValue = new HashMap<String, String>();
        manifests.forEach((path, text) -> {
            Matcher service = SERVICE_ANNOTATION.matcher(text);
            // A Note and a plain Config claim nothing.
            if (!text.contains("Loopback0") && service.find()) {
                CLAIMED_VALUE.matcher(text).results().forEach(match -> {
                    String scope = match.group(1) != null || match.group(2) != null
                            ? FileTree.getFileName(FileTree.getParentPath(path))
                            : "";
                    assertThat(ownersByValue.computeIfAbsent(scope + " " + match.group(), _ -> service.group(1)))
                            .as(scope + " " + match.group())
                            .isEqualTo(service.group(1));
                });
            }
        });
        ownersByValue.keySet().stream()
                .filter(key -> key.endsWith(".0]"))
                .forEach(wholePortKey -> assertThat(ownersByValue.keySet())
                        .filteredOn(key -> key.startsWith(wholePortKey.replace(".0]", ".")))
                        .hasSize(1));
    }
}
