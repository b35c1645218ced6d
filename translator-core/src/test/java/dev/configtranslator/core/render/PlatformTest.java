package dev.configtranslator.core.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import org.junit.jupiter.api.Test;

class PlatformTest extends AbstractServiceModelTest {
    private static final String NODE_TEMPLATE = "translators/node/connection.peb";

    /** Returns a platform that equals IOS XR except that it accepts interface names as written. */
    private static PlatformProfile createVerbatimPlatform() {
        return Reflection.newProxy(
                PlatformProfile.class,
                (_, method, arguments) -> method.getName().equals("canonicalizeInterfaceName")
                        ? arguments[0]
                        : method.invoke(new IosXrProfile(), arguments));
    }

    /** Returns all output lines for a tunnel that has the port lo0 in its spec, and mgmt0 in a template filter. */
    private String translateTunnelOnLoopback() {

        repos.source.keySet().removeIf(path -> path.startsWith("yang/"));
        putService(
                "t",
                InMemoryRepositories.createTunnel("t", 7, "edge01", "edge02").replace("GigabitEthernet0/0/0/2", "lo0"));
        repos.replaceInSource("translators/l2tunnel/translator.yaml", "- tunnel.peb", "- tunnel.peb\n    - filter.peb");
        repos.source.put("translators/l2tunnel/filter.peb", """
        apiVersion: config.sdcio.dev/v1alpha1
        kind: Config
        metadata:
          name: filter-{{ metadata.name }}
          labels:
            config.sdcio.dev/targetName: edge01
        spec:
          priority: 10
          config:
            - path: /port-{{ metadata.name }}
              value: {{ "mgmt0" | interface }}
        """);
        translateSuccessfully();
        return String.join("\n", repos.getOutputLines(""));
    }

    @Test
    void expandsInterfaceNamesOnIosXr() {
        assertThat(translateTunnelOnLoopback())
                .contains("Loopback0.7", "port edge01 Loopback0 vlan 7", "MgmtEth0")
                .doesNotContain("lo0.7", "mgmt0");
    }

    @Test
    void keepsInterfaceNamesOnAnotherPlatform() {
        repos.platform = createVerbatimPlatform();

        assertThat(translateTunnelOnLoopback())
                .contains("lo0.7", "port edge01 lo0 vlan 7", "mgmt0")
                .doesNotContain("Loopback0.7", "MgmtEth0");
    }

    @Test
    void rejectsDiscoveryRuleOfUnknownPlatform() {
        repos.replaceInSource(
                NODE_TEMPLATE, "  name: dr-", "  annotations: {config-translator.dev/platform: junos}\n  name: dr-");

        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .anySatisfy(problem ->
                        assertThat(problem).contains("config-translator.dev/platform must be iosxr", "junos"));
    }

    @Test
    void acceptsDiscoveryRuleThatNamesItsPlatform() {
        repos.replaceInSource(
                NODE_TEMPLATE, "  name: dr-", "  annotations: {config-translator.dev/platform: iosxr}\n  name: dr-");

        translateSuccessfully();

        assertThat(repos.getManifests().values()).anyMatch(manifest -> manifest.contains("platform: iosxr"));
    }
}
