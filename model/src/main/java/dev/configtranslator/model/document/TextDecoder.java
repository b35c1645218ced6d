package dev.configtranslator.model.document;

import com.google.common.io.CharStreams;
import dev.configtranslator.model.error.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Decodes bytes as YAML specifies: UTF-8 unless a byte order mark indicates another encoding. */
public final class TextDecoder {
    private TextDecoder() {}

    public static String decode(byte[] bytes) {
        try {
            return CharStreams.toString(new YamlUnicodeReader(new ByteArrayInputStream(bytes)));
        } catch (IOException _) {
            throw new InputException("not valid UTF-8, or UTF-16 with a byte order mark; save the file as UTF-8");
        }
    }
}
