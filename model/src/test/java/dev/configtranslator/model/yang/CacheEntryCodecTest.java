package dev.configtranslator.model.yang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.yang.proto.CacheEntry;
import dev.configtranslator.model.yang.proto.NodeMessage;
import dev.configtranslator.model.yang.proto.SchemaMessage;
import dev.configtranslator.model.yang.proto.TypeMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CacheEntryCodecTest {
    private static final YangFiles YANG_FILES = YangFiles.fromTree(
            new MemoryTree(Map.of(
                    "all.yang", """
                    module all {
                      yang-version 1.1; namespace urn:all; prefix a; revision 2024-01-02;
                      identity medium; identity fibre { base medium; }
                      grouping named { leaf name { type string { length 1..8; pattern 'x+'; pattern 'xx' { modifier invert-match; } } } }
                      container top {
                        presence enabled;
                        list entry {
                          key name; ordered-by user; uses named;
                          leaf password { type string; mandatory true; }
                          leaf note { type string; default ""; }
                          leaf ratio { type decimal64 { fraction-digits 2; range "-1.5..2.25 | 7"; } }
                          leaf counter { type uint64; config false; }
                          leaf flags { type bits { bit second; bit first; } }
                          leaf medium { type identityref { base medium; } }
                          leaf blob { type binary; }
                          leaf create { type empty; description "Deletion of this object also causes deletion of all"; }
                          leaf-list modes { type union { type int8; type enumeration { enum auto; } } }
                          choice outer { case left { choice inner { leaf up { type boolean; default true; } } } }
                        }
                      }
                    }""".getBytes(UTF_8),
                    "more.yang", """
                    module more {
                      namespace urn:more; prefix m; import all { prefix a; }
                      augment /a:top/a:entry { leaf note { type string; } }
                    }""".getBytes(UTF_8),
                    "invalid.yang", "module invalid {".getBytes(UTF_8))),
            "");
    private static final Schema SCHEMA = YangParser.parse(YANG_FILES, new TestSchemaRules("lab"));

    /** Lists every component of every node, because nodes and patterns are compared by identity. */
    private static Stream<String> describeNodes(SchemaNode node) {
        String description = Arrays.asList(
                        node,
                        node.kind(),
                        new TreeSet<>(node.traits()),
                        node.keys(),
                        node.children().keySet(),
                        new TreeMap<>(node.cases()),
                        node.type(),
                        node.defaultValue())
                .toString();
        return Stream.concat(
                Stream.of(description),
                node.children().values().stream().flatMap(List::stream).flatMap(CacheEntryCodecTest::describeNodes));
    }

    private static void assertDecodesToEqualSchema(Schema compiled) {
        Schema decoded = CacheEntryCodec.decodeSchema(CacheEntryCodec.encodeSchema(compiled))
                .orElseThrow();

        assertThat(describeNodes(decoded.root()).toList())
                .isEqualTo(describeNodes(compiled.root()).toList());
        assertThat(decoded.revisions()).isEqualTo(compiled.revisions());
        assertThat(decoded.rejectedFiles()).isEqualTo(compiled.rejectedFiles());
    }

    private static byte[] compress(byte[] content) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var gzipStream = new GZIPOutputStream(bytes)) {
            gzipStream.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] createEntry(NodeMessage.Builder node, TypeMessage.Builder type) throws IOException {
        return compress(CacheEntry.newBuilder()
                .setSchema(SchemaMessage.newBuilder()
                        .addModules("m")
                        .addTypes(type)
                        .addTopLevelNodes(node))
                .build()
                .toByteArray());
    }

    @Test
    void decodesEveryKindOfNodeAndType() {
        assertThat(SCHEMA.revisions()).containsOnlyKeys("all", "more");
        assertThat(SCHEMA.rejectedFiles()).hasSize(1);

        assertDecodesToEqualSchema(SCHEMA);
    }

    @Test
    void encodesSameFilesToSameBytes() {
        byte[] bytes = CacheEntryCodec.encodeSchema(SCHEMA);

        assertThat(List.copyOf(SCHEMA.root()
                        .findMember("all:top")
                        .findMember("entry")
                        .children()
                        .keySet()))
                .isSorted();
        assertThat(CacheEntryCodec.encodeSchema(YangParser.parse(YANG_FILES, new TestSchemaRules("lab"))))
                .isEqualTo(bytes);
        assertThat(CacheEntryCodec.decodeSchema(bytes).map(CacheEntryCodec::encodeSchema))
                .hasValue(bytes);
    }

    @Test
    void decodesModuleIndex() {
        ModuleIndex index = ModuleIndex.of(YANG_FILES);

        assertThat(CacheEntryCodec.decodeIndex(CacheEntryCodec.encodeIndex(index)))
                .hasValue(index);
    }

    @Test
    void rejectsEntryOfOtherKind() {
        assertThat(CacheEntryCodec.decodeIndex(CacheEntryCodec.encodeSchema(SCHEMA)))
                .isEmpty();
        assertThat(CacheEntryCodec.decodeSchema(CacheEntryCodec.encodeIndex(ModuleIndex.of(YANG_FILES))))
                .isEmpty();
    }

    @Test
    void rejectsTruncationAndWrongChecksum() {
        byte[] bytes = CacheEntryCodec.encodeSchema(SCHEMA);
        for (int length = 0; length < bytes.length; length++) {
            assertThat(CacheEntryCodec.decodeSchema(Arrays.copyOf(bytes, length)))
                    .isEmpty();
        }
        // The gzip trailer is the CRC-32 and the length, of four bytes each.
        bytes[bytes.length - 8] ^= 1;
        assertThat(CacheEntryCodec.decodeSchema(bytes)).isEmpty();
    }

    @Test
    void rejectsMessageAboveSizeLimit() throws IOException {
        assertThat(CacheEntryCodec.decodeSchema(
                        createEntry(NodeMessage.newBuilder().setName("x"), TypeMessage.newBuilder())))
                .isPresent();
        assertThat(CacheEntryCodec.decodeSchema(createEntry(
                        NodeMessage.newBuilder().setName("x".repeat(CacheEntryCodec.MAX_MESSAGE_BYTES)),
                        TypeMessage.newBuilder())))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource
    void rejectsInconsistentNode(NodeMessage.Builder node) throws IOException {
        assertThat(CacheEntryCodec.decodeSchema(createEntry(node, TypeMessage.newBuilder())))
                .isEmpty();
    }

    static Stream<Named<NodeMessage.Builder>> rejectsInconsistentNode() {
        var deepNode = NodeMessage.newBuilder();
        for (int depth = 0; depth < 101; depth++) {
            deepNode = NodeMessage.newBuilder().addChildren(deepNode);
        }
        return Stream.of(
                named("module index", NodeMessage.newBuilder().setModuleIndex(1)),
                named("type index", NodeMessage.newBuilder().setTypeIndex(-1)),
                named("kind", NodeMessage.newBuilder().setKindValue(99)),
                named("trait", NodeMessage.newBuilder().addTraitsValue(99)),
                named("key", NodeMessage.newBuilder().addKeys("missing")),
                named("depth", deepNode));
    }

    @ParameterizedTest
    @MethodSource
    void rejectsInconsistentType(TypeMessage.Builder type) throws IOException {
        assertThat(CacheEntryCodec.decodeSchema(createEntry(NodeMessage.newBuilder(), type)))
                .isEmpty();
    }

    static Stream<Named<TypeMessage.Builder>> rejectsInconsistentType() {
        var numeric = TypeMessage.newBuilder().setKind(TypeMessage.Kind.NUMERIC).build();
        var interval = TypeMessage.Interval.newBuilder().setMin("0");
        return Stream.of(
                named("kind", TypeMessage.newBuilder().setKindValue(99)),
                named("fraction digits", numeric.toBuilder().setFractionDigits(19)),
                named("number", numeric.toBuilder().addIntervals(interval.setMax("x"))),
                named("exponent", numeric.toBuilder().addIntervals(interval.setMax("1e999999999"))),
                named(
                        "pattern",
                        TypeMessage.newBuilder()
                                .setKind(TypeMessage.Kind.STRING)
                                .addPatterns(TypeMessage.Pattern.newBuilder().setJavaRegex("("))));
    }
}
