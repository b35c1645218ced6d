package dev.configtranslator.device.platform.iosxr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.device.platform.ErrorCategory;
import dev.configtranslator.device.platform.ReferenceKey;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.SchemaNode;
import dev.configtranslator.model.yang.YangFiles;
import dev.configtranslator.model.yang.YangParser;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IosXrProfileTest {
    private final IosXrProfile profile = new IosXrProfile();

    @ParameterizedTest
    @CsvSource({
        "gi 0/0/0/02, GigabitEthernet0/0/0/2, 1000",
        "Hu0/0/0/1, HundredGigE0/0/0/1, 100000",
        "be10, Bundle-Ether10,",
        "lo0, Loopback0,",
        "mgmt0/rp0/cpu0/0, MgmtEth0/RP0/CPU0/0,",
        "tunnel-ip1, tunnel-ip1,"
    })
    void expandsInterfaceNameAndInfersSpeed(String name, String expectedName, Integer expectedSpeedMbps) {
        assertThat(profile.canonicalizeInterfaceName(name)).isEqualTo(expectedName);
        assertThat(profile.getInterfaceSpeedMbps(name))
                .isEqualTo(expectedSpeedMbps == null ? OptionalInt.empty() : OptionalInt.of(expectedSpeedMbps));
    }

    @ParameterizedTest
    @CsvSource({
        "Gi0/0/0/2.100, is a subinterface",
        "T0/0/0/1, is ambiguous",
        "GigabitEthernt0/0/0/1, did you mean GigabitEthernet",
        "uplink, is not the name of a port"
    })
    void rejectsInvalidInterfaceName(String name, String expectedMessage) {
        assertThatThrownBy(() -> profile.canonicalizeInterfaceName(name))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expectedMessage);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            gNMI commit-request: lock-denied                                    | BUSY
            exceeded requests limit                                             | BUSY
            'YANG framework' detected the 'fatal' condition 'Operation failed'  | TRANSIENT
            gNMI: set-request update: unknown-element                           | REJECTED
            RST_STREAM closed the gNMI stream                                   | UNKNOWN
            """)
    void classifiesErrorText(String errorText, ErrorCategory expectedCategory) {
        assertThat(profile.classifyError(errorText)).isEqualTo(expectedCategory);
    }

    @ParameterizedTest
    @CsvSource({
        "/Cisco-IOS-XR-l2vpn-oper:l2vpnv2/active/state, true, false",
        "/Cisco-IOS-XR-ifmgr-cfg:interfaces/description, false, false",
        "/openconfig-system:system/config/hostname, false, false",
        "/Cisco-IOS-XR-aaa-oper:aaa/user/md5-password, true, true",
        "/Cisco-IOS-XR-snmp-agent-oper:snmp/community-name, true, true",
        "/Cisco-IOS-XR-bgp-oper:bgp/community, true, false"
    })
    void classifiesStatePath(String path, boolean isState, boolean isSecret) {
        assertThat(profile.isStatePath(UnresolvedPath.parse(path))).isEqualTo(isState);
        assertThat(profile.isSecretPath(UnresolvedPath.parse(path))).isEqualTo(isSecret);
    }

    private static SchemaNode compileContainer(String body) {
        String module =
                "module m { namespace m; prefix m; typedef Proprietary-password { type string; } typedef alias { type Proprietary-password; } container c {"
                        + body + "} }";
        return YangParser.parse(
                        YangFiles.fromTree(new MemoryTree(Map.of("m.yang", module.getBytes(UTF_8))), ""),
                        new IosXrProfile())
                .root()
                .findMember("m:c");
    }

    @Test
    void infersTraitsFromNamesTypesAndDescriptions() {
        SchemaNode container = compileContainer("""
                leaf key-string { type string; }
                leaf key { type alias; }
                leaf password { type boolean; }
                leaf enable { type empty; description "Enable. Deletion of this object also
                    causes deletion of all associated objects."; }
                """);

        assertThat(container.findMember("key-string").traits()).containsExactly(SchemaNode.Trait.SECRET);
        assertThat(container.findMember("key").traits()).containsExactly(SchemaNode.Trait.SECRET);
        assertThat(container.findMember("password").traits()).isEmpty();
        assertThat(container.findMember("enable").traits()).containsExactly(SchemaNode.Trait.DELETES_PARENT);
    }

    @Test
    void infersReferenceFromLastWordOfNodeNameAndValue() {
        SchemaNode container = compileContainer(
                "leaf class { type string; } leaf note { type string; } list pseudowire-class { key name; leaf name { type string; } }");
        ReferenceKey entryKey = profile.inferReferenceKey(container.findMember("pseudowire-class"), "gold")
                .orElseThrow();

        assertThat(profile.inferReferenceKey(container.findMember("class"), "gold"))
                .contains(entryKey);
        assertThat(profile.inferReferenceKey(container.findMember("class"), "silver"))
                .get()
                .isNotEqualTo(entryKey);
        assertThat(profile.inferReferenceKey(container.findMember("note"), "gold"))
                .get()
                .isNotEqualTo(entryKey);
    }
}
