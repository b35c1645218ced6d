package dev.configtranslator.core.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.path.UnresolvedPath;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TemplateEngineTest {
    private static final TemplateLookups STUB_LOOKUPS = new TemplateLookups() {
        @Override
        public Mapping getNode(String name) {
            return DocumentNodes.createMapping(
                    "metadata",
                    DocumentNodes.createMapping("name", name),
                    "spec",
                    DocumentNodes.createMapping("zone", "z", "loopbackIP", "10.0.0.1", "site", "north"));
        }

        @Override
        public Mapping getResource(String kind, String name) {
            throw new InputException("unknown " + kind);
        }

        @Override
        public String canonicalizeInterfaceName(String name) {
            return new IosXrProfile().canonicalizeInterfaceName(name);
        }

        @Override
        public void recordTemplateRead(String path) {}
    };

    private static final Mapping SPEC = YamlReader.read("""
            {n: 200, q: "200", off: "False", country: NO, none: null, blank: "", list: [b, a], map: {k: "v: w", l: [1, 010]}}
            """).getFirst().asMapping("spec");

    private static String renderToJson(String name, String template, Mapping spec) {
        var tree = new MemoryTree(Maps.transformValues(
                Map.of(
                        "t/x/" + name,
                        template,
                        "t/x/part.peb",
                        "p: {{ spec.n }}\nbad: {{ spec.missing }}\n",
                        "t/lib/macros.peb",
                        "{% macro pair(v) %}a: {{ v }}\nb: [{{ v }}]\n{% endmacro %}",
                        "t/lib/base.peb",
                        "base: {% block b %}{{ spec.n }}{% endblock %}",
                        "secret.peb",
                        "secret: 1"),
                text -> text.getBytes(UTF_8)));
        return new TemplateEngine(tree, "t")
                        .renderTemplate("t/x/" + name, DocumentNodes.createMapping("spec", spec), STUB_LOOKUPS)
                        .documents()
                        .stream()
                        .map(Json::write)
                        .collect(Collectors.joining(" "));
    }

    static Stream<String> provideValuesWithSpecialCharacters() {
        return Stream.of(
                "a: b",
                "a #b",
                "\"",
                "'",
                "a\nb: c",
                "\n---\nkind: Other",
                "{{ 1 + 1 }}",
                "[x]",
                "a, b",
                "*x",
                "- x",
                "\\",
                "",
                " x ",
                "null",
                "<<",
                "A&B <c>",
                "$1",
                "+argocd:skip-file-rendering",
                "7.10");
    }

    @ParameterizedTest
    @MethodSource("provideValuesWithSpecialCharacters")
    void preservesPrintedValueInEveryQuotingStyle(String value) {
        String json = renderToJson("m.peb", """
                {% import "../lib/macros.peb" %}
                plain: {{ spec.v }}
                double: "{{ spec.v }}"
                single: '{{ spec.v | raw }}'
                mixed: <{{ spec.v }}>
                flow: [{{ spec.v }}, {k: {{ spec.v | toYaml }} }]
                block: |-
                  {{ spec.v | indent(2) }}
                macro:
                {{ pair(spec.v) | indent(2) }}
                keyed: { {{ spec.v }}: 1 }
                # {{ spec.v }}
                """, DocumentNodes.createMapping("v", value));

        assertThat(json)
                .isEqualTo(Json.write(DocumentNodes.createMapping(
                        "plain",
                        value,
                        "double",
                        value,
                        "single",
                        value,
                        "mixed",
                        "<" + value + ">",
                        "flow",
                        List.of(value, Map.of("k", value)),
                        "block",
                        value,
                        "macro",
                        DocumentNodes.createMapping("a", value, "b", List.of(value)),
                        "keyed",
                        Map.of(value, 1))));
    }

    @Test
    void escapesValueInPathAsSingleKey() {
        String template =
                "apiVersion: config.sdcio.dev/v1alpha1\nspec:\n  config:\n  - path: /a[k={{ spec.key }}]/{{ spec.leaf }}\n";
        String json = renderToJson("m.peb", template, DocumentNodes.createMapping("key", "x]/evil[k=y", "leaf", "b"));
        String path = Json.read(json)
                .asMapping("it")
                .getMapping("spec")
                .getMappings("config")
                .getFirst()
                .getText("path");

        assertThat(UnresolvedPath.parse(path).steps())
                .containsExactly(
                        new UnresolvedPath.Step("a", Map.of("k", "x]/evil[k=y")),
                        new UnresolvedPath.Step("b", Map.of()));
        assertThatThrownBy(
                        () -> renderToJson("m.peb", template, DocumentNodes.createMapping("key", "x", "leaf", "b/c")))
                .hasMessageContaining("m.peb:4")
                .hasMessageContaining("one path element");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            v: {{ spec.n }}↵w: "{{ spec.n }}"↵x: {{ spec.q }}                   ¦ {"v":200,"w":"200","x":"200"}
            v: {{ spec.q + 1 }}↵w: {{ spec.q == spec.n }}                       ¦ {"v":201,"w":true}
            v: {% if spec.off %}1{% else %}2{% endif %}↵w: {{ spec.off ? 1 : 2 }} ¦ {"v":2,"w":2}
            v: {% if spec.list and not spec.blank %}1{% endif %}                ¦ {"v":1}
            v: {{ spec.none | default(1) }}↵w: {{ spec.absent is null }}        ¦ {"v":1,"w":true}
            v: {{ spec.list | sort | join("-") }}↵w: {{ spec.list[0] }}         ¦ {"v":"a-b","w":"b"}
            v: {{ (spec.list + ["c"]) | length }}↵w: {{ spec.list | length }}     ¦ {"v":3,"w":2}
            {% for e in spec.map %}{{ e.key }}: {{ loop.index }}↵{% endfor %}   ¦ {"k":0,"l":1}
            v: {{ spec.q + spec.q }}↵w: {{ spec.q > "99" }}↵x: {{ "1.2" | split(".") | last }} ¦ {"v":400,"w":true,"x":"2"}
            v: {{ spec.map | toYaml }}                                          ¦ {"v":{"k":"v: w","l":[1,"010"]}}
            v:↵  a: 1↵{{ spec.map | toYaml | indent(2) }}                       ¦ {"v":{"a":1,"k":"v: w","l":[1,"010"]}}
            v:↵  {{ spec.list | toYaml | indent(2) }}↵  - c                     ¦ {"v":["b","a","c"]}
            v: {{ "e" | nodeLoopback }} {{ "e" | nodeZone }} {{ ("e" | node).site }} {{ ("e" | node).spec.site }} ¦ {"v":"10.0.0.1 z north north"}
            {% extends "/lib/base.peb" %}{% block b %}[{{ parent() }}, {{ spec.map.k }}]{% endblock %} ¦ {"base":[200,"v: w"]}
            {% import "../lib/macros.peb" as m %}{{ m.pair(1) | trim }}↵---↵z: 1 ¦ {"a":1,"b":[1]} {"z":1}
            {% macro id(x) %}{{ x }}{% endmacro %}v: {{ id("a: b") | upper }}   ¦ {"v":"A: B"}
            """)
    void rendersTemplateToExpectedJson(String template, String expectedJson) {
        assertThat(renderToJson("m.peb", template.replace('↵', '\n'), SPEC)).isEqualTo(expectedJson);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            a: 1↵v: {{ spec.vlan }}                      ¦ m.peb:2    ¦ "vlan" is missing
            v: {{ spec.none }}                           ¦ m.peb:1    ¦ "none" has no value
            v: {{ "x" ~ spec.none }}                     ¦ m.peb:1    ¦ "none" has no value
            v: {{ 9 * 9999999999 * 9999999999 }}         ¦ m.peb:1    ¦ overflow
            v: {{ "%999999999s" | format("x") }}         ¦ m.peb:1    ¦ four digits
            v: {{ device }}                              ¦ m.peb:1    ¦ "device" is missing
            v: {{ spec.map }}                            ¦ m.peb:1    ¦ toYaml
            v: {{ spec.country + 1 }}                    ¦ m.peb:1    ¦ join text with ~
            {% if spec.country %}{% endif %}             ¦ m.peb:1    ¦ ambiguous
            ↵↵{% include "part.peb" %}                   ¦ part.peb:2 ¦ "missing" is missing
            {% if true %}↵a: 1↵{% endif %}↵a: 2↵         ¦ m.peb:4    ¦ duplicate key
            {% for i in 1..3 %}↵- 1↵{% endfor %}↵a: 2↵   ¦ m.peb:4    ¦ invalid YAML
            a: 1↵{% include "../../secret.peb" %}        ¦ m.peb:2    ¦ outside t/
            a: 1↵{% include "/etc/passwd" %}             ¦ m.peb:2    ¦ does not exist
            v: {{ spec.list.clear() }}                   ¦ m.peb:1    ¦ cannot call methods
            v: {{ spec.q.class }}                        ¦ m.peb:1    ¦ "class" is missing
            v: {{ _self.name }}                          ¦ m.peb:1    ¦ missing
            v: {{ "now" | date("y") }}                   ¦ m.peb:1    ¦ does not exist
            {% include "m.peb" %}                        ¦ m.peb      ¦ recursive include or macro
            v: {{ range(1, 999999999) | length }}        ¦ m.peb:1    ¦ limit
            {% set l = 1..9999 %}{% for a in l %}{% for b in l %}{% endfor %}{% endfor %} ¦ m.peb:1 ¦ steps
            {% set s = "x" %}{% for a in 1..99 %}{% set s = s ~ s %}{% endfor %}          ¦ m.peb:1 ¦ limit
            {% for a in 1..999999 %}twenty-five bytes of text{% endfor %}                 ¦ m.peb   ¦ limit of 16 MB
            """)
    void reportsTemplateLineAndMessageOnFailure(String template, String expectedLocation, String expectedMessage) {
        assertThatThrownBy(() -> renderToJson("m.peb", template.replace('↵', '\n'), SPEC))
                .isInstanceOf(TemplateException.class)
                .hasMessageContaining(expectedLocation)
                .hasMessageContaining(expectedMessage);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            [{% for x in spec.list %}{{ loop.index }},{% endfor %}]        ¦ loop.index + 1
            [{% for x in range(1, 3) %}{{ x }},{% endfor %}]               ¦ range(from, to - 1)
            {{ 7 / 2 }}                                                    ¦ 7.0 / 2
            {{ spec.blank or "x" }}                                        ¦ default(b)
            {{ "a" ~ "b" | upper }}                                        ¦ a ~ (b | filter)
            {% if not spec.n == 1 %}1{% endif %}                           ¦ not (a == b)
            {{ "aB" | capitalize }}                                        ¦ lower | capitalize
            {{ "#{spec.n}" }}                                              ¦ single quotes
            {% set c = 0 %}{% for x in spec.list %}{% set c = 1 %}{% endfor %}1 ¦ changes the outer c
            """)
    void rejectsIncompatibleConstructsOnlyInJinjaFiles(String value, String expectedHint) {
        assertThat(renderToJson("m.peb", "v: " + value, SPEC)).startsWith("{\"v\":");
        assertThatThrownBy(() -> renderToJson("m.j2", "\nv: " + value, SPEC))
                .hasMessageContaining("m.j2:2")
                .hasMessageContaining(expectedHint);
    }

    @Test
    void rendersCompatibleConstructsInJinjaFile() {
        String template = """
                {% for x in spec.list %}{% if not loop.first and not (x == "z") %}i: {{ loop.index0 }}{% endif %}{% endfor %}
                d: {{ spec.blank | default("x") }}
                p: {{ "a/b" ~ (spec.q | upper) }}
                """;

        assertThat(renderToJson("m.jinja2", template, SPEC)).isEqualTo("{\"i\":1,\"d\":\"\",\"p\":\"a/b200\"}");
    }
}
