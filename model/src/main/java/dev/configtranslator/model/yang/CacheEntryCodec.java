package dev.configtranslator.model.yang;

import dev.configtranslator.model.yang.proto.CacheEntry;
import dev.configtranslator.model.yang.proto.ModuleIndexMessage;
import dev.configtranslator.model.yang.proto.ModuleSummaryMessage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The bytes of a {@link SchemaCache} entry: a {@code CacheEntry} of {@code schema.proto}, compressed with gzip.
 * Encoding is deterministic. Decoding returns empty if the checksum is wrong, the content is of another kind or
 * inconsistent, or it exceeds {@link #MAX_MESSAGE_BYTES} or protobuf's limit of 100 nested messages.
 */
final class CacheEntryCodec {
    static final int MAX_MESSAGE_BYTES = 64 << 20;

    private CacheEntryCodec() {}

    static byte[] encodeSchema(Schema schema) {
        return compressEntry(CacheEntry.newBuilder()
                .setSchema(SchemaEncoder.encodeSchema(schema))
                .build());
    }

    static Optional<Schema> decodeSchema(byte[] bytes) {
        try {
            CacheEntry entry = decompressEntry(bytes);
            return entry.hasSchema() ? Optional.of(SchemaDecoder.decodeSchema(entry.getSchema())) : Optional.empty();
        } catch (IOException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    static byte[] encodeIndex(ModuleIndex index) {
        var message = ModuleIndexMessage.newBuilder();
        index.summariesByPath().forEach((path, summary) -> message.addSummaries(encodeSummary(path, summary)));
        return compressEntry(CacheEntry.newBuilder().setModuleIndex(message).build());
    }

    static Optional<ModuleIndex> decodeIndex(byte[] bytes) {
        try {
            CacheEntry entry = decompressEntry(bytes);
            var summariesByPath = new TreeMap<String, ModuleSummary>();
            for (ModuleSummaryMessage summary : entry.getModuleIndex().getSummariesList()) {
                summariesByPath.put(summary.getPath(), decodeSummary(summary));
            }
            return entry.hasModuleIndex() ? Optional.of(new ModuleIndex(summariesByPath)) : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private static ModuleSummaryMessage encodeSummary(String path, ModuleSummary summary) {
        var message = ModuleSummaryMessage.newBuilder()
                .setPath(path)
                .setName(summary.name())
                .setModule(summary.module())
                .setRevision(summary.revision())
                .addAllDependencies(new TreeSet<>(summary.dependencies()))
                .addAllNodes(new TreeSet<>(summary.nodes()))
                .addAllModifiedNodes(new TreeSet<>(summary.modifiedNodes()))
                .setHasIdentities(summary.hasIdentities());
        new TreeMap<>(summary.groupings())
                .forEach((name, nodes) -> message.addGroupings(
                        ModuleSummaryMessage.Grouping.newBuilder().setName(name).addAllNodes(new TreeSet<>(nodes))));
        return message.build();
    }

    private static ModuleSummary decodeSummary(ModuleSummaryMessage message) {
        var groupings = new HashMap<String, Set<String>>();
        for (ModuleSummaryMessage.Grouping grouping : message.getGroupingsList()) {
            groupings.put(grouping.getName(), new HashSet<>(grouping.getNodesList()));
        }
        return new ModuleSummary(
                message.getName(),
                message.getModule(),
                message.getRevision(),
                new HashSet<>(message.getDependenciesList()),
                new HashSet<>(message.getNodesList()),
                groupings,
                new HashSet<>(message.getModifiedNodesList()),
                message.getHasIdentities());
    }

    private static byte[] compressEntry(CacheEntry entry) {
        var bytes = new ByteArrayOutputStream();
        try (var gzipStream = new GZIPOutputStream(bytes)) {
            gzipStream.write(entry.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static CacheEntry decompressEntry(byte[] bytes) throws IOException {
        try (var gzipStream = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            byte[] message = gzipStream.readNBytes(MAX_MESSAGE_BYTES);
            // The checksum is verified at the end of the stream.
            if (gzipStream.read() >= 0) {
                throw new IOException("the message exceeds " + MAX_MESSAGE_BYTES + " bytes");
            }
            return CacheEntry.parseFrom(message);
        }
    }
}
