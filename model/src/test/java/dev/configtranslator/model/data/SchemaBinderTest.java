package dev.configtranslator.model.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.TestSchemaRules;
import dev.configtranslator.model.yang.YangFiles;
import dev.configtranslator.model.yang.YangParser;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaBinderTest {
    private static final Schema SCHEMA = YangParser.parse(
            YangFiles.fromDirectory(Path.of(System.getProperty("project.root"), "test-fixtures/yang")),
            new TestSchemaRules("lab"));

    private static SchemaBinder bindYaml(String path, String value) {
        var binder = new SchemaBinder(SCHEMA);
        binder.addItem(
                UnresolvedPath.parse(path),
                YamlReader.read("v: " + value)
                        .getFirst()
                        .asMapping("the document")
                        .entries()
                        .get("v"));
        return binder;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {note: 010}                 | "note":"010"
            {note: 5}                   | "note":"5"
            {vlan: "200"}               | "vlan":200
            {vlan: any}                 | "vlan":"any"
            {up: "True"}                | "up":true
            {shut: [null]}              | "shut":[null]
            {octets: 7}                 | "octets":"7"
            {peer: 007}                 | "peer":"7"
            {gain: 1.50}                | "gain":"1.5"
            {medium: fibre}             | "medium":"lab:fibre"
            {tags: [b, a]}              | "tags":["a","b"]
            {hops: [2, 1]}              | "hops":[2,1]
            {monitor: {}}               | "monitor":{}
            {optics: {wavelength: 850}} | "lab-extra:optics":{"wavelength":850}
            {unit: {id: "1", medium: copper}} | "unit":[{"id":1,"medium":"lab:copper"}]
            """)
    void resolvesNamesAndTypesFromSchema(String value, String expectedJson) {
        SchemaBinder binder = bindYaml("/ports/port[name=p]", value);

        assertThat(binder.getErrors()).isEmpty();
        assertThat(JsonIetfEncoder.encodeSubtrees(binder.getValuesByPath()).values().stream()
                        .map(Json::write))
                .containsExactly("{\"name\":\"p\"," + expectedJson + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /ports/port[name=p]      | {vlan: 5000}             | 1..4094
            /ports/port[name=p]      | {shut: false}            | omit it
            /ports/port[name=p]      | {version: 300.1}         | matching [0-9]{1,2}
            /ports/port[name=p]      | {gain: 1.234}            | at most 2 decimals
            /ports/port[name=p]      | {note: null}             | found empty
            /ports/port[name=p]      | {nots: x}                | did you mean note?
            /ports/port[name=p]      | {speed: 1}               | is state
            /ports/port[name=p]      | {name: q}                | differs from the path
            /ports/port[name=p]      | {tags: [a, a]}           | listed twice
            /ports/port[name=p]      | {dhcp: [null], static: {address: a}} | mutually exclusive
            /ports/port[id=p]        | {}                       | its keys are name
            /ports/port              | [{note: x}]              | lacks its key name
            /ports/port              | [{name: a}, {name: a}]   | listed twice
            /ports[name=p]           | {}                       | is not a list
            /ports/port[name=p]/up/x | true                     | is a leaf
            /router/id               | a                        | one of lab:router, lab-extra:router
            /bgp-settings            | {}                       | github.com/YangModels/yang
            """)
    void reportsReasonForSchemaViolation(String path, String value, String expectedMessage) {
        assertThat(bindYaml(path, value).getErrors())
                .singleElement()
                .extracting(SchemaBinder.BindingError::formatMessage)
                .asString()
                .contains(expectedMessage);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /router/ospf/area   | 1                       | /lab:router/ospf/area
            /router             | {static: {distance: 1}} | /lab-extra:router/static/distance
            /lab:router/id      | a                       | /lab:router/id
            lab-extra:/router   | {id: a}                 | /lab-extra:router/id
            """)
    void resolvesAmbiguousNameFromRemainingPathAndValue(String path, String value, String expectedPath) {
        assertThat(bindYaml(path, value).getValuesByPath().keySet())
                .singleElement()
                .hasToString(expectedPath);
    }

    @Test
    void ignoresKeyOrderInPath() {
        assertThat(bindYaml("/ports/port[name=p]/unit[id=1][medium=fibre]", "{}")
                        .getValuesByPath())
                .isEqualTo(bindYaml("/ports/port[name=p]/unit[medium=lab:fibre][id=01]", "{}")
                        .getValuesByPath())
                .hasSize(2);
    }
}
