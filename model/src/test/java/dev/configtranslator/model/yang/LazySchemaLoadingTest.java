package dev.configtranslator.model.yang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.configtranslator.model.file.MemoryTree;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LazySchemaLoadingTest {
    @TempDir
    Path cacheDirectory;

    private static String createModuleSource(String name, String body) {
        return "module " + name + " { namespace \"urn:" + name + "\"; prefix p; " + body + " }";
    }

    @Test
    void parsesOnlyModulesRequiredByAccessedNodes() {
        var sourcesByPath = new HashMap<String, String>();
        // These modules are invalid, so parsing any of them causes a visible error.
        IntStream.range(0, 2000)
                .forEach(i -> sourcesByPath.put(
                        "m" + i + ".yang",
                        createModuleSource("m" + i, "container top" + i + " { leaf a { type undefined; } }")));
        sourcesByPath.put("base.yang", createModuleSource("base", """
                import shapes { prefix s; } // import m1 { prefix x; }
                description "An example: import m2 { prefix y; } \\" container fake {";
                identity medium;
                uses s:top;
                """));
        sourcesByPath.put(
                "shapes.yang",
                createModuleSource("shapes", "grouping top { container accessed { leaf a { type string; } } }"));
        sourcesByPath.put(
                "more.yang",
                createModuleSource(
                        "more",
                        "import base { prefix b; } augment '/b:' + 'accessed' { leaf kind { type identityref { base b:medium; } } }"));
        sourcesByPath.put(
                "kinds.yang",
                createModuleSource("kinds", "import base { prefix b; } identity fibre { base b:medium; }"));
        var yangFiles = YangFiles.fromTree(
                new MemoryTree(Maps.transformValues(sourcesByPath, text -> text.getBytes(UTF_8))), "");

        Schema schema = new SchemaCache(cacheDirectory, new TestSchemaRules("lab")).loadSchemaStrictly(yangFiles);

        assertThat(schema.root().children().keySet())
                .hasSize(2001)
                .contains("accessed")
                .doesNotContain("fake");
        assertThat(schema.root()
                        .findMember("base:accessed")
                        .findMember("more:kind")
                        .type()
                        .parse("fibre")
                        .text())
                .isEqualTo("kinds:fibre");
        assertThatThrownBy(() -> schema.root().getChildrenNamed("top7")).hasMessageContaining("m7.yang");
    }

    /** Adds enough empty modules to {@code sources} for the set to be loaded lazily. */
    private Schema loadLazily(String... sources) {
        var contentsByPath = new HashMap<String, byte[]>();
        Stream.concat(Stream.of(sources), IntStream.range(0, 64).mapToObj(i -> createModuleSource("empty" + i, "")))
                .forEach(source -> contentsByPath.put(contentsByPath.size() + ".yang", source.getBytes(UTF_8)));
        return new SchemaCache(cacheDirectory, new TestSchemaRules("lab"))
                .loadSchemaStrictly(YangFiles.fromTree(new MemoryTree(contentsByPath), ""));
    }

    @Test
    void findsTopLevelNodeThroughGroupingsWithSameName() {
        Schema schema = loadLazily(
                createModuleSource("outer", "import middle { prefix m; } uses m:top;"),
                createModuleSource(
                        "middle", "import inner { prefix i; } grouping top { container first; uses i:top; }"),
                createModuleSource("inner", "grouping top { container second; }"));

        assertThat(schema.root().children().keySet()).containsExactly("first", "second");
        assertThat(schema.root().findMember("outer:second")).isNotNull();
    }

    @Test
    void findsTopLevelNodeThroughGroupingOfImportedSubmodule() {
        Schema schema = loadLazily(
                createModuleSource("outer", "import types { prefix t; } uses t:top;"),
                createModuleSource("types", "include types-part;"),
                "submodule types-part { belongs-to types { prefix p; } grouping top { container nested; } }");

        assertThat(schema.root().findMember("outer:nested")).isNotNull();
    }

    @Test
    void terminatesOnRecursiveGrouping() {
        Schema schema =
                loadLazily(createModuleSource("recursive", "grouping top { container first; uses top; } uses top;"));

        assertThat(schema.root().children().keySet()).containsExactly("first");
    }
}
