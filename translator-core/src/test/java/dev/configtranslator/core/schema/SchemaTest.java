package dev.configtranslator.core.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.core.testing.AbstractServiceModelTest;
import dev.configtranslator.core.testing.InMemoryRepositories;
import dev.configtranslator.core.testing.ResourceFixtures;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests type coercion, defaults and validation by a kind's spec schema. */
class SchemaTest extends AbstractServiceModelTest {
    @Test
    void ignoresQuotingCaseAndInterfaceAbbreviations() {
        putService("a", ResourceFixtures.createTunnel("a", 200, "pseudowire: 7, description: 12, "));
        translateSuccessfully();
        var initialManifests = repos.getManifests();
        putService(
                "a",
                ResourceFixtures.createTunnel("a", 200, "pseudowire: \"7\", description: \"12\", ")
                        .replace("200", "'200'")
                        .replace("Gi0/0/0/2", "gigabitethernet 0/0/0/02"));

        assertThat(translateSuccessfully().changes()).isEmpty();
        assertThat(initialManifests.get("zone0/service/edge01/service-a-edge01.yaml"))
                .contains("GigabitEthernet0/0/0/2.200", "outer-range1-low: 200");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        vlan: 5       | vlna: 5            | :6  | spec has no field "vlna"; did you mean vlan?
        pseudowire    | pseudowrie         | :7  | did you mean pseudowire?
        {deviceName   | {devicename        | :8  | spec.firstEndpoint has no field "devicename"; did you mean deviceName?
        vlan: 5       | vlan: 4095         | :6  | spec.vlan must be at most 4094, but is "4095"
        vlan: 5       | vlan: 010          | :6  | spec.vlan must be of type integer, but is "010"
        vlan: 5       | vlan: [5]          | :6  | but is a list
        vlan: 5       | 'vlan:'            | :6  | spec.vlan is missing
        Ethernet0/0/0/2 | Ethernet0/0/0/2.5 | :8 | is a subinterface
        Ethernet0/0/0/3 | Ethrnet0/0/0/3   | :9  | did you mean GigabitEthernet?
        GigabitEthernet0/0/0/3 | GigEth0/0/0/3 | :9 | did you mean GigabitEthernet?
        0/0/0/3       | 0/0//0/3           | :9  | has no port's number
        0/0/0/3       | 0-0-0-3            | :9  | has no port's number
        GigabitEthernet0/0/0/3 | T0/0/0/3  | :9  | is ambiguous
        """)
    void reportsInvalidFieldAtItsLine(String oldText, String newText, String line, String message) {
        putService(
                "a",
                InMemoryRepositories.createTunnel("a", 5, "edge01", "edge02")
                        .replaceFirst(Pattern.quote(oldText), newText));

        assertRejected("FAILED services/a.yaml" + line, message);
    }

    @Test
    void appliesNestedDefaultsAndTypesButNoDefaultOfAlternative() {
        repos.source.putAll(
                ResourceFixtures.createTranslatorFiles(
                        "Note",
                        """
            schema:
              properties:
                on: {type: boolean}
                ratio: {type: number, maximum: 1.5}
                mode: {enum: [0.5, 2]}
                labels: {additionalProperties: {type: integer}}
                items: {items: {$ref: "#/$defs/item"}}
              anyOf: [{properties: {never: {default: x}}}]
              $defs:
                item: {properties: {mtu: {type: integer, default: 1500}}}
            """,
                        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: n, labels: {config-translator.dev/targetDevice: edge01} }\ndata: {{ spec | toYaml }}"));
        putService(
                "n",
                ResourceFixtures.createResource(
                        "Note",
                        "n",
                        "on: 'True', ratio: '1.5', mode: '0.5', labels: {a: '3'}, items: [{}, {mtu: '9000'}]"));
        translateSuccessfully();

        assertThat(repos.getManifests().get("zone0/service/edge01/n.yaml"))
                .contains("\"on\": true", "mode: \"0.5\"", "a: 3", "- mtu: 1500\n  - mtu: 9000")
                .doesNotContain("never");
        repos.replaceInSource("services/n.yaml", "1.5", "1.6");
        assertRejected("spec.ratio must be at most 1.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        required:            | requierd:                           | did you mean required?
        format: interface    | format: interfce                    | format must be interface
        type: integer        | type: int                           | schema.properties.vlan.type
        '#/$defs/endpoint'   | '#/$defs/end'                       | a JSON pointer into the same schema
        '#/$defs/endpoint'   | http://127.0.0.1:1/x.json           | a JSON pointer into the same schema
        '#/$defs/endpoint'   | '#/properties/firstEndpoint'        | $ref is circular
        format: interface    | 'pattern: "(?=a)"'                  | cannot be used
        """)
    void keepsPreviousSchemaWhenNewVersionIsInvalid(String oldText, String newText, String message) {
        translateSuccessfully();
        repos.replaceInSource("translators/l2tunnel/schema.yaml", oldText, newText);
        putService("a", ResourceFixtures.createTunnel("a", 1, ""));

        assertThat(InMemoryRepositories.formatProblems(repos.runTranslation()))
                .singleElement()
                .asString()
                .contains("INVALID_FILE translators/l2tunnel/schema.yaml:", message);
        assertThat(getManifestValue("service-a", "name")).isEqualTo("service-a-edge01");
    }

    @Test
    void rendersKindAgainWhenDefaultChanges() {
        putService("v", ResourceFixtures.createVpn("v", ResourceFixtures.createSite("a", "edge01", 1)));
        translateSuccessfully();
        repos.replaceInSource("translators/l3vpn-site/translator.yaml", "65000", "4200000000");
        translateSuccessfully();

        assertThat(getManifestValue("vpn-v.a", "type")).isEqualTo("four-byte-as");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        'claims: [{port: spec.port}]'                       | a claim has router and port
        'claims: [{id: x, value: "{{ spec.x }}"}]'          | is not an expression
        'allocate: [{field: "a[0]", pool: p}]'              | a field of spec
        'policies: [{rule: "spec.a ==", message: m}]'       | not valid CEL
        'policies: [{rule: "1 + 1", message: m}]'           | not valid CEL
        'tests: nope'                                       | a directory next to this file
        'polices: []'                                       | did you mean policies?
        """)
    void reportsInvalidTranslatorSectionAtItsLine(String section, String message) {
        repos.source.putAll(ResourceFixtures.createTranslatorFiles("Note", section, ""));

        assertRejected("INVALID_FILE translators/Note/translator.yaml:4", message);
    }
}
