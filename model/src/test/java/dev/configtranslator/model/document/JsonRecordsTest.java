package dev.configtranslator.model.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.format.StoredEnum;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonRecordsTest {
    enum Color implements StoredEnum {
        RED("darkRed");

        private final String storedName;

        Color(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }
    }

    record Sample(
            String text,
            int count,
            boolean enabled,
            @Nullable Color color,
            @Nullable Instant time,
            Optional<String> note,
            @Nullable Map<Color, List<String>> namesByColor,
            @Nullable DocumentNode document,
            @Nullable Mapping mapping) {
        public boolean isEmpty() {
            return text.isEmpty();
        }

        public int getLength() {
            return text.length();
        }
    }

    private static final Instant TIME = Instant.parse("2026-01-02T03:04:05.120Z");
    private static final String TEXT = "a/\"b\"\n\u0001\u00e9\uD83D\uDE00";
    private static final DocumentNode DOCUMENT = Json.read("{\"z\":[1,null,true,{},[]],\"a\":{\"version\":\"7.10\"}}");
    private static final Sample SAMPLE = new Sample(
            TEXT, 3, true, Color.RED, TIME, Optional.of("n"), Map.of(Color.RED, List.of()), DOCUMENT, Mapping.EMPTY);
    private static final Sample MINIMAL_SAMPLE =
            new Sample("", 0, false, null, null, Optional.empty(), null, null, null);

    @Test
    void writesSameBytesAsDocumentWriter() {
        Mapping expected = DocumentNodes.createMapping(
                "text",
                TEXT,
                "count",
                3,
                "enabled",
                true,
                "color",
                Color.RED,
                "time",
                TIME,
                "note",
                "n",
                "namesByColor",
                Map.of("darkRed", List.of()),
                "document",
                DOCUMENT,
                "mapping",
                Mapping.EMPTY);

        assertThat(JsonRecords.write(SAMPLE)).isEqualTo(Json.write(expected));
        assertThat(JsonRecords.writePretty(SAMPLE)).isEqualTo(Json.writePretty(expected));
        assertThat(JsonRecords.writePretty(List.of(SAMPLE)))
                .isEqualTo(Json.writePretty(Sequence.of(List.of(expected))));
    }

    @Test
    void omitsAbsentComponents() {
        assertThat(JsonRecords.write(MINIMAL_SAMPLE)).isEqualTo("{\"text\":\"\",\"count\":0,\"enabled\":false}");
    }

    @Test
    void readsWrittenRecord() {
        assertThat(JsonRecords.read(JsonRecords.writePretty(SAMPLE), Sample.class))
                .isEqualTo(SAMPLE);
    }

    @Test
    void ignoresUnknownPropertiesAndDefaultsMissingComponents() {
        assertThat(JsonRecords.read("{\"text\":\"\",\"future\":[1]}", Sample.class))
                .isEqualTo(MINIMAL_SAMPLE);
    }

    @Test
    void readsNullAsNullScalarOnlyForDocumentNode() {
        Sample sample = JsonRecords.read("{\"document\":null,\"mapping\":null}", Sample.class);

        assertThat(sample.document()).isEqualTo(Scalar.NULL);
        assertThat(sample.mapping()).isNull();
    }

    @Test
    void readsStoredNameIgnoringCase() {
        assertThat(JsonRecords.read("\"DARKRED\"", Color.class)).isEqualTo(Color.RED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "{",
                "{} {}",
                "[]",
                "{\"color\":\"RED\"}",
                "{\"color\":0}",
                "{\"count\":1.5}",
                "{\"time\":\"noon\"}",
                "{\"mapping\":[]}"
            })
    void rejectsInvalidInput(String text) {
        assertThatThrownBy(() -> JsonRecords.read(text, Sample.class))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("invalid JSON: ");
    }
}
