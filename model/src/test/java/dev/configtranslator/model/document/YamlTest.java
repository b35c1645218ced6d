package dev.configtranslator.model.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.model.error.InputException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class YamlTest {
    private static final List<String> TEXT_FRAGMENTS = List.of(
            "a",
            "Z",
            " ",
            "  ",
            ":",
            ": ",
            " #",
            "#",
            "-",
            "- ",
            "\"",
            "'",
            "\\",
            "\n",
            "\r",
            "\t",
            "[",
            "]",
            "{",
            "}",
            ",",
            "&",
            "*",
            "!",
            "|",
            ">",
            "%",
            "@",
            "`",
            "?",
            "<<",
            "=",
            "~",
            ".",
            "/",
            "0",
            "1",
            "e",
            "x",
            "_",
            "no",
            "ON",
            "null",
            "true",
            "---",
            "é",
            "😀",
            "\u0085",
            "\u2028",
            "\u00a0",
            "\ufeff",
            "\0",
            "\u007f",
            "+argocd:skip-file-rendering",
            "2027-01-02");

    private static Mapping readMapping(String yaml) {
        return YamlReader.read(yaml).getFirst().asMapping("the document");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7.10",
                "64512.100",
                "010",
                "NO",
                "1e3",
                "64512:10",
                "0x1F",
                "1_000",
                "+1",
                "True",
                "12345678901234567890"
            })
    void quotesAmbiguousScalarsToPreserveText(String text) {
        String yaml = YamlWriter.write(readMapping("v: " + text));

        assertThat(yaml).isEqualTo("v: \"" + text + "\"\n");
        assertThat(new Yaml().<Map<String, Object>>load(yaml)).containsEntry("v", text);
    }

    @Test
    void roundTripsRandomTextThroughYaml11AndYaml12Parsers() {
        var random = new Random(1);
        for (int iteration = 0; iteration < 5000; iteration++) {
            String text = random.ints(random.nextInt(5), 0, TEXT_FRAGMENTS.size())
                    .mapToObj(TEXT_FRAGMENTS::get)
                    .collect(Collectors.joining());
            Map<String, Object> value = Map.of(text, List.of(text, Map.of("k", text), List.of(text)));

            String yaml = YamlWriter.write(DocumentNodes.of(value));

            assertThat(yaml).doesNotContain("+argocd:skip");
            assertThat(new Yaml().<Object>load(yaml)).as(yaml).isEqualTo(value);
            assertThat(Json.write(readMapping(yaml))).as(yaml).isEqualTo(Json.write(DocumentNodes.of(value)));
        }
    }

    @Test
    void roundTripsVeryLongKeysAndValues() {
        String text = "a😀".repeat(600_000);
        DocumentNode doc = DocumentNodes.createMapping("k".repeat(2000), DocumentNodes.createMapping("v", text));

        assertThat(Json.write(readMapping(YamlWriter.write(doc))).equals(Json.write(doc)))
                .isTrue();
    }

    @Test
    void prefersExplicitKeysOverMergedKeysAtAnyPosition() {
        Mapping doc = readMapping("""
                a: &a {x: 1, y: 1, z: 1}
                b: &b {y: 2, w: 2}
                c: {x: 9, <<: [*b, *a], z: 9}
                d: {"<<": text}
                """);

        assertThat(Json.write(doc.getMapping("c"))).isEqualTo("{\"x\":9,\"y\":2,\"w\":2,\"z\":9}");
        assertThat(doc.getMapping("d").getText("<<")).isEqualTo("text");
    }

    @Test
    void acceptsStandardTags() {
        assertThat(Json.write(readMapping("a: !!seq [!!str 1, !!int '2']\nb: !!map {}")))
                .isEqualTo("{\"a\":[\"1\",2],\"b\":{}}");
    }

    @Test
    void skipsEmptyDocuments() {
        assertThat(YamlReader.read("---\n# nothing\n---\na: 1\n---\n")).hasSize(1);
    }

    static Stream<Arguments> provideInvalidDocuments() {
        String aliasBomb = IntStream.range(1, 12)
                .mapToObj(i -> "a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)))
                .collect(Collectors.joining("", "a0: &a0 x\n", ""));
        return Stream.of(
                Arguments.of("a: 1\nb: 2\na: 3\n", 3, "duplicate key \"a\""),
                Arguments.of("a: 1\nb: *x\n", 2, "undefined or enclosing anchor"),
                Arguments.of("a: &x [*x]\n", 1, "undefined or enclosing anchor"),
                Arguments.of("a: 1\nb: !urgent now\n", 2, "as a tag"),
                Arguments.of("a: 1\nb: !x [1]\n", 2, "\"!x\" as a tag"),
                Arguments.of("a: 1\nb: !x\n  c: 1\n", 2, "\"!x\" as a tag"),
                Arguments.of("--- !x\na: 1\n", 1, "\"!x\" as a tag"),
                Arguments.of("a: 1\nb: \u0007\n", 2, "U+0007"),
                Arguments.of("a: 1\n\tb: 2\n", 2, "invalid YAML"),
                Arguments.of("a:\u00a0x\nb: 1\n", 2, "no-break space"),
                Arguments.of("[".repeat(500), 1, "nested deeper"),
                Arguments.of(aliasBomb, 8, "aliases expanded"));
    }

    @ParameterizedTest
    @MethodSource("provideInvalidDocuments")
    void reportsErrorWithLineNumber(String yaml, int expectedLine, String expectedMessage) {
        assertThatThrownBy(() -> YamlReader.read(yaml))
                .hasMessageContaining(expectedMessage)
                .isInstanceOfSatisfying(
                        InputException.class,
                        failure -> assertThat(failure.getLine()).isEqualTo(expectedLine));
    }

    @Test
    void preservesNumberTextAndRejectsDuplicateKeysInJson() {
        assertThat(YamlWriter.write(Json.readFile("{\n\t\"v\": 7.10, \"n\": 5}").getFirst()))
                .isEqualTo("v: \"7.10\"\n\"n\": 5\n");
        assertThatThrownBy(() -> Json.readFile("{\"a\": 1, \"a\": 2}")).hasMessageContaining("duplicate key");
    }
}
