package dev.configtranslator.model.yang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.model.file.MemoryTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaCacheTest {
    private static final String VALID_MODULE =
            "module valid { namespace urn:g; prefix g; container top { leaf a { type string { pattern 'x+'; } } } }";

    @TempDir
    Path cacheDirectory;

    private static YangFiles createYangFiles(Map<String, String> sourcesByPath) {
        return YangFiles.fromTree(
                new MemoryTree(Maps.transformValues(sourcesByPath, text -> text.getBytes(UTF_8))), "");
    }

    @Test
    void validatesWithCachedSchemaAndRebuildsCorruptEntry() throws IOException {
        YangFiles yangFiles = createYangFiles(Map.of("valid.yang", VALID_MODULE));
        new SchemaCache(cacheDirectory, new TestSchemaRules("lab")).loadSchema(yangFiles);
        Path cacheFile;
        try (Stream<Path> listing = Files.list(cacheDirectory.resolve("yang"))) {
            cacheFile = listing.findFirst().orElseThrow();
        }
        var unreadableFiles = new YangFiles(new MemoryTree(Map.of()), yangFiles.files());

        LeafType type = new SchemaCache(cacheDirectory, new TestSchemaRules("lab"))
                .loadSchema(unreadableFiles)
                .root()
                .findMember("valid:top")
                .findMember("a")
                .type();
        assertThat(type.parse("xx")).isNotNull();
        assertThat(type.parse("y")).isNull();

        Files.write(cacheFile, Arrays.copyOf(Files.readAllBytes(cacheFile), 50));
        assertThat(new SchemaCache(cacheDirectory, new TestSchemaRules("lab"))
                        .loadSchema(yangFiles)
                        .revisions())
                .containsOnlyKeys("valid");
    }

    @Test
    void storesSeparateEntryForEachPlatform() throws IOException {
        YangFiles yangFiles = createYangFiles(Map.of("valid.yang", VALID_MODULE));

        Stream.of("first", "second", "first")
                .forEach(platformName ->
                        new SchemaCache(cacheDirectory, new TestSchemaRules(platformName)).loadSchema(yangFiles));

        try (Stream<Path> listing = Files.list(cacheDirectory.resolve("yang"))) {
            assertThat(listing).hasSize(2);
        }
    }

    @Test
    void rejectsOnlyInvalidModulesAndTheirImporters() {
        Schema schema = new SchemaCache(cacheDirectory, new TestSchemaRules("lab"))
                .loadSchema(createYangFiles(Map.of(
                        "valid.yang", VALID_MODULE,
                        "copy/valid.yang", VALID_MODULE,
                        "syntax.yang", "module syntax {\n namespace urn:s;\n prefix s;\n container {{",
                        "user.yang", "module user { namespace urn:u; prefix u; import syntax { prefix s; } }",
                        "type.yang", "module type { namespace urn:t; prefix t;\n leaf a { type nothing; } }")));

        assertThat(schema.revisions()).containsOnlyKeys("valid");
        assertThat(schema.rejectedFiles())
                .extracting(rejectedFile -> rejectedFile.file() + ":" + rejectedFile.line())
                .containsExactlyInAnyOrder("syntax.yang:4", "user.yang:1", "type.yang:2");
    }
}
