package dev.configtranslator.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.manifest.Manifest;
import dev.configtranslator.model.manifest.ResourceId;
import java.util.stream.Stream;

/**
 * One document of the services repository.
 *
 * @param digest a hash of its content, independent of its file, comments and formatting
 */
public record Resource(ResourceId id, Manifest manifest, String file, String digest) {
    private static final int DIGEST_LENGTH = 32;

    public static Resource of(DocumentNode document, String file) {
        Manifest manifest = Manifest.of(document);
        return new Resource(ResourceId.of(manifest), manifest, file, computeDigest(Json.write(document)));
    }

    public static String computeDigest(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, DIGEST_LENGTH);
    }

    public int getLine() {
        return manifest.body().line();
    }

    /**
     * Returns the line of the scalar equal to {@code text} if there is exactly one, otherwise the resource's first
     * line.
     */
    public int getLineOfValue(String text) {
        int[] lines = streamScalars(manifest.body())
                .filter(value -> value.text().equals(text))
                .mapToInt(Scalar::line)
                .limit(2)
                .toArray();
        return lines.length == 1 ? lines[0] : getLine();
    }

    private static Stream<Scalar> streamScalars(DocumentNode document) {
        return switch (document) {
            case Scalar scalar -> Stream.of(scalar);
            case Sequence sequence -> sequence.items().stream().flatMap(Resource::streamScalars);
            case Mapping mapping -> mapping.entries().values().stream().flatMap(Resource::streamScalars);
        };
    }
}
